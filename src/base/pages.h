// Large arrays in huge pages. Filling fresh memory costs more in page faults than in work, and a
// huge page takes one fault in place of 512. Where the kernel has none, this changes nothing.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Like buffer_reserve. An empty buffer that must grow large gets huge pages.
void pages_reserve(Buffer *buffer, size_t extra);
// Like arena_alloc_raw. A large array is placed so that all of it can have huge pages.
void *pages_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
