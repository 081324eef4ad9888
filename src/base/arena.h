// Memory that is handed out piece by piece and released all at once. A zeroed Arena is empty and
// ready. One arena belongs to one thread at a time.
#pragma once

#include "base/memory.h"
#include "base/slice.h"

#include <stdarg.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left;
} Arena;

#define SCOPED_ARENA __attribute__((cleanup(arena_free)))

// `count` zeroed items of a type.
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

// Appends a zeroed item to an array that only this macro has filled, and yields its address.
// Earlier items may move.
#define ARENA_PUSH(arena, items, count)                                                            \
    ((items) = arena_grow((arena), (items), (count), sizeof *(items)), &(items)[(count)++])

// Zeroed memory for `count` items, aligned to 16 bytes.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
// The same without zeroing, for large arrays that are about to be filled.
void *arena_alloc_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
// The same as arena_alloc, on a larger alignment.
void *arena_alloc_aligned(Arena *arena, size_t count, size_t size, size_t alignment);
// Room for one more item; the work behind ARENA_PUSH.
void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
// A copy with a NUL after it.
char *arena_copy(Arena *arena, Slice bytes);
char *arena_string(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
// Forgets every allocation but keeps the largest block, whose pages are already mapped.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
