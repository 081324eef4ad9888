#include "base/wire.h"

#include <endian.h>
#include <string.h>

void wire_put_number(Buffer *out, int64_t number) {
    uint64_t word = htole64((uint64_t)number);
    buffer_add(out, (Slice){(const char *)&word, sizeof word});
}

void wire_put_real(Buffer *out, double number) {
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    wire_put_number(out, bits);
}

void wire_put_digest(Buffer *out, Digest digest) {
    wire_put_number(out, (int64_t)digest.high);
    wire_put_number(out, (int64_t)digest.low);
}

void wire_put_bytes(Buffer *out, Slice bytes) {
    wire_put_number(out, (int64_t)bytes.size);
    buffer_add(out, bytes);
}

void wire_put_text(Buffer *out, const char *text) {
    // The NUL travels too, which tells "" from null.
    wire_put_bytes(out, (Slice){text, text ? strlen(text) + 1 : 0});
}

static Slice take(Wire *wire, size_t size) {
    wire->broken |= size > wire->rest.size;
    Slice taken = slice_part(wire->rest, 0, wire->broken ? 0 : size);
    wire->rest = slice_part(wire->rest, taken.size, wire->rest.size);
    return taken;
}

int64_t wire_number(Wire *wire) {
    uint64_t word = 0;
    Slice bytes = take(wire, sizeof word);
    memcpy(&word, bytes.data, bytes.size);
    return (int64_t)le64toh(word);
}

size_t wire_count(Wire *wire) {
    size_t count = (size_t)wire_number(wire);
    wire->broken |= count > wire->rest.size;
    return wire->broken ? 0 : count;
}

double wire_real(Wire *wire) {
    int64_t bits = wire_number(wire);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

Digest wire_digest(Wire *wire) {
    uint64_t high = (uint64_t)wire_number(wire);
    return (Digest){high, (uint64_t)wire_number(wire)};
}

Slice wire_bytes(Wire *wire) {
    return take(wire, wire_count(wire));
}

const char *wire_text(Wire *wire, Arena *arena) {
    Slice bytes = wire_bytes(wire);
    return bytes.size ? arena_copy(arena, slice_part(bytes, 0, bytes.size - 1)) : NULL;
}
