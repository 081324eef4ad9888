#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->size + extra + 1;
    if (needed > buffer->capacity || !buffer->data) {
        buffer->capacity = MAX(needed, buffer->capacity + buffer->capacity / 2 + 64);
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    return buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, Slice bytes) {
    if (bytes.size) {
        memcpy(buffer_reserve(buffer, bytes.size), bytes.data, bytes.size);
        buffer->size += bytes.size;
    }
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, slice_of(text));
}

void buffer_add_char(Buffer *buffer, char c) {
    *buffer_reserve(buffer, 1) = c;
    buffer->size++;
}

void buffer_repeat(Buffer *buffer, const char *text, size_t times) {
    for (size_t i = 0; i < times; i++) {
        buffer_add_text(buffer, text);
    }
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(buffer, 128);
    size_t room = buffer->capacity - buffer->size;
    int written = vsnprintf(end, room, format, arguments);
    size_t length = (size_t)MAX(written, 0);
    if (length >= room) {
        vsnprintf(buffer_reserve(buffer, length), length + 1, format, again);
    }
    va_end(again);
    buffer->size += length;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->data ? buffer->data : "", buffer->size};
}

const char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
