// Inputs near a given one, for searches. Every result is valid, lies within the region, and shares
// no memory with what it was made from.
#pragma once

#include "grammar/recipes.h"

// Changes a value or a character; inserts, duplicates, drops or swaps rows or characters; puts in
// one of the literals; or takes a part from `other`, an input of the same grammar. `other` and
// `literals` may be null. The result differs from `input`, and is the same for the same arguments.
// Null if a few tries gave nothing valid.
const Input *input_mutate(Arena *arena, const Region *region, const Input *input,
                          const Input *other, const Literals *literals, uint64_t seed);

// How many numbers can be changed alone: all but counts, tags and those past 64 bits.
size_t input_number_count(const Input *input);
// The k-th of them, from 0; a decimal is given in units of its last place. `low` and `high` get the
// range that the grammar's comparisons leave it, while all else stays as it is.
int64_t input_number_at(const Input *input, size_t k, int64_t *low, int64_t *high);
// The index of its variable.
int input_number_variable(const Input *input, size_t k);
// The input with that one number changed, or null if it would be invalid or outside the region.
const Input *input_with_number(Arena *arena, const Region *region, const Input *input, size_t k,
                               int64_t value);
