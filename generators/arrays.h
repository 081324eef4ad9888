// Sorting, searching and rearranging arrays of numbers.
#pragma once

#include "generators/random.h"

// An array to be filled, and the bounds of its values. Both ends are included, and low <= high.
typedef struct {
    int64_t *values;
    size_t count;
    int64_t low;
    int64_t high;
} Numbers;

// high - low, which may not fit a signed number.
static inline uint64_t numbers_width(int64_t low, int64_t high) {
    return (uint64_t)high - (uint64_t)low;
}

__int128 numbers_total(const int64_t *values, size_t count);
// Sorts in linear time.
void numbers_sort(int64_t *values, size_t count);
// How many of the sorted values are less than `value`.
size_t numbers_rank(const int64_t *sorted, size_t count, __int128 value);
void numbers_reverse(int64_t *values, size_t count);
void numbers_shuffle(Random *random, int64_t *values, size_t count);
// Makes the values distinct, moving each as little as keeps their order. The bounds must hold that
// many values.
void numbers_separate(Numbers numbers);
// The square root, rounded down, but at least 1.
size_t count_root(size_t count);
