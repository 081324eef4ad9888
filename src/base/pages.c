#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

static size_t gap_to_huge_page(size_t address) {
    return -address % HUGE_PAGE;
}

void pages_prefer_huge(void *block, size_t bytes) {
    size_t gap = gap_to_huge_page((uintptr_t)block);
    if (bytes >= gap + HUGE_PAGE) {
        madvise((char *)block + gap, (bytes - gap) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
}

void *pages_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes < HUGE_PAGE / 2 ||
        bytes > SIZE_MAX / 4) {
        return arena_alloc_raw(arena, count, size);
    }
    bytes += gap_to_huge_page(bytes);
    char *block = arena_alloc_raw(arena, bytes + HUGE_PAGE, 1);
    block += gap_to_huge_page((uintptr_t)block);
    pages_prefer_huge(block, bytes);
    return block;
}
