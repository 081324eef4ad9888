// Large arrays in huge pages. Filling fresh memory costs more in page faults than in work, and a
// huge page takes one fault in place of 512. Where the kernel has none, this changes nothing.
#pragma once

#include "base/arena.h"

// Asks for huge pages within a block that is about to be filled.
void pages_prefer_huge(void *block, size_t bytes);
// Like arena_alloc_raw. A large array is placed so that all of it can have huge pages.
void *pages_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
