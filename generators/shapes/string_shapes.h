// How each shape fills a string. The table in generators/shape.h names these.
#pragma once

#include "base/slice.h"
#include "generators/random.h"

// The alphabet is in ascending order, and not empty.
typedef void FillString(Random *random, Slice alphabet, char *text, size_t length);

FillString string_uniform;
// Early letters of the alphabet are the likeliest.
FillString string_log;
// Only the first letter, or only the last.
FillString string_min;
FillString string_max;
// The first and the last letter, at random.
FillString string_extremes;
FillString string_equal;
// The first two letters, at random.
FillString string_few;
FillString string_sorted;
FillString string_reversed;
// Mostly the first letter, or mostly the last.
FillString string_low;
FillString string_high;
FillString string_periodic;
FillString string_palindrome;
