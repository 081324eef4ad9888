// The least and the greatest value of each big variable, by all the comparisons together.
#pragma once

#include "grammar/facts/big/relations.h"

// The longest prime: the search for one takes about a tenth of a second.
enum { BIG_PRIME_DIGIT_LIMIT = 310 };

typedef struct {
    mpz_t ends[VARIABLE_LIMIT][2];          // by LESSER and GREATER
    const Fact *sources[VARIABLE_LIMIT][2]; // the fact that set each end; null if it has none
} BigBounds;

#define SCOPED_BIG_BOUNDS __attribute__((cleanup(big_bounds_free)))

// `ranges` are those of the ordinary variables, and of the big ones' lengths. With `for_drawing`,
// the bounds also leave room for the values of arrays that might have been empty.
void big_bounds_find(BigBounds *bounds, const Grammar *grammar, FactList facts, const Range *ranges,
                     bool for_drawing);
void big_bounds_free(BigBounds *bounds);
// The end, on one side, of the numbers that are written in at most `length` characters.
void big_end_of_length(mpz_t end, int side, size_t length);
// Moves an end inwards to `gap` short of the limit, unless it is there already. Changes `limit`.
bool big_tighten(mpz_t end, int side, mpz_t limit, int gap);
Set big_variables(const Grammar *grammar);
