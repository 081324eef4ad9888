#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_BLOCK = 4096, LARGEST_SHARED_BLOCK = 1 << 20, FIRST_CAPACITY = 4 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    alignas(ALIGNMENT) char data[];
};

// Returns `needed` bytes from a new block. Later allocations use the rest of whichever block, the
// new or the current one, has more room.
static char *add_block(Arena *arena, size_t needed) {
    size_t usual = arena->blocks ? MIN(2 * arena->blocks->size, LARGEST_SHARED_BLOCK) : FIRST_BLOCK;
    size_t size = MAX(usual, needed);
    ArenaBlock *block = memory_resize(NULL, 1, sizeof *block + size);
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    if (size - needed >= arena->left) {
        arena->next = block->data + needed;
        arena->left = size - needed;
    }
    return block->data;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) {
        bytes = SIZE_MAX / 4; // more than any machine has, so that the allocation reports it
    }
    bytes = (MAX(bytes, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (bytes > arena->left) {
        return add_block(arena, bytes);
    }
    char *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(arena_alloc_raw(arena, count, size), 0, count * size);
}

void *arena_alloc_aligned(Arena *arena, size_t count, size_t size, size_t alignment) {
    char *room = arena_alloc(arena, count + (alignment + size - 1) / size, size);
    return room + -(uintptr_t)room % alignment;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t size) {
    // The capacity is not stored: it doubles whenever the count reaches a power of two.
    bool full = count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0);
    if (full) {
        void *larger = arena_alloc_raw(arena, MAX(2 * count, FIRST_CAPACITY), size);
        items = count ? memcpy(larger, items, count * size) : larger;
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

char *arena_copy(Arena *arena, Slice bytes) {
    char *copy = arena_alloc_raw(arena, bytes.size + 1, 1);
    if (bytes.size) {
        memcpy(copy, bytes.data, bytes.size);
    }
    copy[bytes.size] = '\0';
    return copy;
}

char *arena_string(Arena *arena, const char *text) {
    return arena_copy(arena, slice_of(text));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc_raw(arena, size, 1);
    if (size <= sizeof small) {
        memcpy(text, small, size);
    } else {
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_reset(Arena *arena) {
    ArenaBlock *largest = NULL;
    for (ArenaBlock *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        if (!largest || block->size > largest->size) {
            free(largest);
            largest = block;
        } else {
            free(block);
        }
    }
    *arena = (Arena){0};
    if (largest) {
        largest->older = NULL;
        *arena = (Arena){largest, largest->data, largest->size};
    }
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    free(arena->blocks);
    *arena = (Arena){0};
}
