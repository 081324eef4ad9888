// Heap allocation that never returns null, and arrays that grow.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define KIB 1024LL
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

// Zeroed memory for `count` items. When there is none, both of these call fatal_exit.
void *memory_new(size_t count, size_t size);
// Like realloc, for `count` items.
void *memory_resize(void *block, size_t count, size_t size);
