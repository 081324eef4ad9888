// Numbers and arrays of them in each shape. Bounds include both ends, and low <= high.
#pragma once

#include "generators/random.h"
#include "generators/shape.h"

typedef struct {
    int64_t *values;
    size_t count;
    int64_t low;
    int64_t high;
} Numbers;

// Whether the shape says how values relate to each other, so that they are drawn together.
bool numbers_are_related(Shape shape);
// One number. A shape that relates values gives a uniform one.
int64_t numbers_draw(Random *random, Shape shape, int64_t low, int64_t high);
void numbers_fill(Random *random, Shape shape, Numbers numbers);
// The nearest thing to the shape without a repeat. The bounds must hold that many values.
void numbers_fill_distinct(Random *random, Shape shape, Numbers numbers);
// Moves the values within their bounds, in proportion, so that they add up to `total` or come as
// near to it as the bounds allow.
void numbers_fit_total(Random *random, Numbers numbers, __int128 total);
__int128 numbers_total(const int64_t *values, size_t count);

// Sorts in linear time.
void numbers_sort(int64_t *values, size_t count);
// How many of the sorted values are less than `value`.
size_t numbers_rank(const int64_t *sorted, size_t count, __int128 value);
void numbers_reverse(int64_t *values, size_t count);
void numbers_shuffle(Random *random, int64_t *values, size_t count);
