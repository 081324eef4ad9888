#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

static size_t gap_to_huge_page(size_t address) {
    return -address % HUGE_PAGE;
}

static bool is_worth_it(size_t bytes) {
    return bytes >= HUGE_PAGE / 2 && bytes <= SIZE_MAX / 4;
}

void pages_reserve(Buffer *buffer, size_t extra) {
    size_t bytes = buffer->size + extra + 1;
    size_t whole = bytes + gap_to_huge_page(bytes);
    char *block = buffer->size == 0 && bytes > buffer->capacity && is_worth_it(bytes)
                      ? aligned_alloc(HUGE_PAGE, whole)
                      : NULL;
    if (block) {
        madvise(block, whole, MADV_HUGEPAGE);
        buffer_free(buffer);
        *buffer = (Buffer){block, 0, whole};
    }
    buffer_reserve(buffer, extra);
}

void *pages_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || !is_worth_it(bytes)) {
        return arena_alloc_raw(arena, count, size);
    }
    bytes += gap_to_huge_page(bytes);
    char *block = arena_alloc_raw(arena, bytes + HUGE_PAGE, 1);
    block += gap_to_huge_page((uintptr_t)block);
    madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}
