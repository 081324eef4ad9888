#include "base/slice.h"

#include "base/memory.h"

#include <string.h>

Slice slice_of(const char *text) {
    return (Slice){text ? text : "", text ? strlen(text) : 0};
}

Slice slice_part(Slice slice, size_t start, size_t end) {
    end = MIN(end, slice.size);
    start = MIN(start, end);
    return (Slice){slice.data ? slice.data + start : "", end - start};
}

bool slice_equal(Slice a, Slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool slice_starts_with(Slice slice, const char *prefix) {
    Slice wanted = slice_of(prefix);
    return slice_equal(slice_part(slice, 0, wanted.size), wanted);
}

bool slice_contains(Slice slice, const char *needle) {
    return slice.size > 0 && memmem(slice.data, slice.size, needle, strlen(needle));
}

Slice slice_trim(Slice slice) {
    size_t start = 0;
    size_t end = slice.size;
    while (start < end && char_is_space(slice.data[start])) {
        start++;
    }
    while (end > start && char_is_space(slice.data[end - 1])) {
        end--;
    }
    return slice_part(slice, start, end);
}

Slice slice_cut(Slice *rest, char separator) {
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    size_t length = found ? (size_t)(found - rest->data) : rest->size;
    Slice head = slice_part(*rest, 0, length);
    *rest = slice_part(*rest, length + 1, rest->size);
    return head;
}
