#include "base/digest.h"

#include <endian.h>
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

Digest digest_of(Slice bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    return (Digest){hash.high64, hash.low64};
}

void digest_add(Digest *key, Digest more) {
    uint64_t words[] = {htole64(key->high), htole64(key->low), htole64(more.high),
                        htole64(more.low)};
    *key = digest_of((Slice){(const char *)words, sizeof words});
}

void digest_add_bytes(Digest *key, Slice bytes) {
    digest_add(key, digest_of(bytes));
}

void digest_add_text(Digest *key, const char *text) {
    digest_add_bytes(key, slice_of(text));
}

void digest_add_number(Digest *key, int64_t number) {
    digest_add(key, (Digest){0, (uint64_t)number});
}

void digest_add_list(Digest *key, const char *const *list) {
    for (; list && *list; list++) {
        digest_add_text(key, *list);
    }
    digest_add_number(key, 0);
}

bool digest_equal(Digest a, Digest b) {
    return a.high == b.high && a.low == b.low;
}

int digest_compare(Digest a, Digest b) {
    if (a.high != b.high) {
        return a.high < b.high ? -1 : 1;
    }
    return (a.low > b.low) - (a.low < b.low);
}

DigestHex digest_hex(Digest digest) {
    DigestHex hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
    return hex;
}
