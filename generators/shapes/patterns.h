// Shapes that follow a pattern, for numbers and for strings. The table in generators/shape.h names
// these.
#pragma once

#include "generators/shapes/number_shapes.h"
#include "generators/shapes/string_shapes.h"

// A value within the bounds other than `value`, if there is one.
int64_t number_other(Random *random, int64_t low, int64_t high, int64_t value);
// A letter of the alphabet other than `letter`, if there is one.
char letter_other(Random *random, Slice alphabet, char letter);
// A prime that hash tables use as their number of buckets, or a small one. It is no greater than
// `most`, or else it is 1.
int64_t number_prime_step(Random *random, uint64_t most);

// Within 2 of either bound.
DrawNumber number_end;
// A power of two, or of ten, or a neighbour of one.
DrawNumber number_power;
DrawNumber number_round;
// The upper bound, but for 30% or 5% of the values.
DrawNumber number_skewed;
DrawNumber number_rare;

// In a band of a few neighbouring values, anywhere in the range.
FillNumbers array_narrow;
// Stretches of equal values, of all lengths.
FillNumbers array_runs;
// The least, the greatest, the second least and so on.
FillNumbers array_zigzag;
// Rising to the middle, and then falling.
FillNumbers array_organ_pipe;
// Rising by a prime.
FillNumbers array_prime_steps;
// All equal but one.
FillNumbers array_nearly_equal;
// The two bounds, in the order of the Thue-Morse word or of the Fibonacci word.
FillNumbers array_thue_morse;
FillNumbers array_fibonacci;

// The same, over the positions of the letters in the alphabet.
FillString string_ends, string_powers, string_round, string_skewed, string_rare, string_narrow,
    string_runs, string_zigzag, string_organ_pipe, string_prime_steps, string_nearly_equal,
    string_thue_morse, string_fibonacci;
