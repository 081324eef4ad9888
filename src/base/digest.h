// 128-bit content hashes (XXH128), which name everything that is cached.
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef struct {
    uint64_t high;
    uint64_t low;
} Digest;

typedef struct {
    char text[33];
} DigestHex;

Digest digest_of(Slice bytes);
// These fold one more field into a key. Order matters, and "ab", "c" differs from "a", "bc".
void digest_add(Digest *key, Digest more);
void digest_add_bytes(Digest *key, Slice bytes);
void digest_add_text(Digest *key, const char *text);
// `list` ends with a null, or is null.
void digest_add_list(Digest *key, const char *const *list);
void digest_add_number(Digest *key, int64_t number);
bool digest_equal(Digest a, Digest b);
// An order for sorting.
int digest_compare(Digest a, Digest b);
// As `xxhsum -H2` prints it.
DigestHex digest_hex(Digest digest);
