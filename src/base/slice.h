// A view of bytes that someone else owns.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *data;
    size_t size;
} Slice;

// The arguments for a "%.*s".
#define SLICE_ARGS(slice) (int)(slice).size, (slice).data ? (slice).data : ""

// The bytes of a C string; null gives the empty slice.
Slice slice_of(const char *text);
// The part from `start` to before `end`, both clamped to the size.
Slice slice_part(Slice slice, size_t start, size_t end);
bool slice_equal(Slice a, Slice b);
bool slice_starts_with(Slice slice, const char *prefix);
bool slice_contains(Slice slice, const char *needle);
// Without ASCII white space at either end.
Slice slice_trim(Slice slice);
// Removes and returns what precedes the first `separator`, or everything if there is none.
Slice slice_cut(Slice *rest, char separator);

static inline bool char_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool char_is_digit(char c) {
    return c >= '0' && c <= '9';
}
