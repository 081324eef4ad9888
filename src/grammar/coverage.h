// Which bounds a set of tests reaches. A measure is something that the facts bound: a variable, a
// length, a sum, a joint bound such as `h*w`.
#pragma once

#include "grammar/input.h"

// Values of a measure, scaled by 10^decimals. Empty when low > high.
typedef struct {
    int64_t low;
    int64_t high;
} Span;

typedef struct {
    const char *name;
    int decimals;
    Span allowed;    // the ends that an input in the region can reach
    bool wants_low;  // whether a test should reach that end
    bool wants_high; // (false where it is not a stated bound, or not known to be reachable)
} Measure;

// What a region's inputs are measured by.
typedef struct BoundsCoverage BoundsCoverage;

const BoundsCoverage *coverage_new(Arena *arena, const Region *region);
const Measure *coverage_measures(const BoundsCoverage *coverage, size_t *count);
// Fills in one span per measure: the smallest and largest value in this input.
void coverage_read(const BoundsCoverage *coverage, const Input *input, Span *seen);
