// How each shape draws one number, or fills an array. The table in generators/shape.h names these.
#pragma once

#include "generators/arrays.h"

typedef int64_t DrawNumber(Random *random, int64_t low, int64_t high);
typedef void FillNumbers(Random *random, Numbers numbers);

// The longest period of a `periodic` array or string.
enum { LONGEST_PERIOD = 7 };

DrawNumber number_uniform;
// Each order of magnitude is as likely as any other, counted from the allowed value nearest to 0.
DrawNumber number_log;
DrawNumber number_min;
DrawNumber number_max;
// One of the two bounds.
DrawNumber number_extreme;
// Within a few of the lower bound, or of the upper one.
DrawNumber number_low;
DrawNumber number_high;

FillNumbers array_uniform;
// Only the two bounds, and each of them at least once.
FillNumbers array_extremes;
FillNumbers array_equal;
// Two to five values, repeated at random.
FillNumbers array_few;
FillNumbers array_sorted;
FillNumbers array_reversed;
FillNumbers array_periodic;
FillNumbers array_palindrome;
