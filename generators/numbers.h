// Numbers and arrays of them in a given shape. Bounds include both ends, and low <= high.
#pragma once

#include "generators/arrays.h"
#include "generators/shape.h"

// Whether the shape says how values relate to each other, as `sorted` does, so that a whole array
// must be drawn at once.
bool numbers_are_related(Shape shape);
// One number. A shape that relates values gives a uniform one.
int64_t numbers_draw(Random *random, Shape shape, int64_t low, int64_t high);
void numbers_fill(Random *random, Shape shape, Numbers numbers);
// The nearest thing to the shape without a repeat. The bounds must hold that many values.
void numbers_fill_distinct(Random *random, Shape shape, Numbers numbers);
// Moves the values within their bounds, in proportion, so that they add up to `total` or come as
// near to it as the bounds allow.
void numbers_fit_total(Random *random, Numbers numbers, __int128 total);
