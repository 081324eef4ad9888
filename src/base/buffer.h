// Bytes that grow at the end. A zeroed Buffer is empty and ready; set `size` to 0 to reuse one.
#pragma once

#include "base/slice.h"

#include <stdarg.h>

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

#define SCOPED_BUFFER __attribute__((cleanup(buffer_free)))

// Room for `extra` more bytes and a NUL. Returns where they go; the caller advances `size`.
char *buffer_reserve(Buffer *buffer, size_t extra) __attribute__((returns_nonnull));
void buffer_add(Buffer *buffer, Slice bytes);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char c);
void buffer_repeat(Buffer *buffer, const char *text, size_t times);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
Slice buffer_slice(const Buffer *buffer);
// The contents as a C string, valid until the buffer changes.
const char *buffer_string(Buffer *buffer);
void buffer_free(Buffer *buffer);
