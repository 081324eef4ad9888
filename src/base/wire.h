// Values as bytes, for the cache and for other machines. Numbers are little-endian.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/digest.h"

// Reading past the end gives zeros and sets `broken`, so one check after the last field is enough.
typedef struct {
    Slice rest;
    bool broken;
} Wire;

void wire_put_number(Buffer *out, int64_t number);
void wire_put_real(Buffer *out, double number);
void wire_put_digest(Buffer *out, Digest digest);
void wire_put_bytes(Buffer *out, Slice bytes);
// A C string, or null.
void wire_put_text(Buffer *out, const char *text);

int64_t wire_number(Wire *wire);
// A count of items. One that is larger than the bytes left breaks the wire, so it is safe to
// allocate.
size_t wire_count(Wire *wire);
double wire_real(Wire *wire);
Digest wire_digest(Wire *wire);
// A view into the wire's bytes.
Slice wire_bytes(Wire *wire);
const char *wire_text(Wire *wire, Arena *arena);
