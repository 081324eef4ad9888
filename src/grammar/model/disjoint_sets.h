// Disjoint sets (union-find) of the numbers from 0, kept as an array of each number's parent.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// Each of `count` numbers in a set of its own.
uint32_t *disjoint_sets_new(Arena *arena, size_t count);
// The number that stands for the set of `vertex`.
uint32_t disjoint_sets_find(uint32_t *forest, size_t vertex);
// Merges the sets of the two. False if they were in one set already.
bool disjoint_sets_join(uint32_t *forest, int64_t a, int64_t b);
