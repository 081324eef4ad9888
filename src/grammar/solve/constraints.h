// The constraints of a variable: the facts, other than comparisons, that its values must meet.
// Whatever builds or edits a variable consults this list, through the questions below or by
// calling each fact's operations.
#pragma once

#include "grammar/model/fact.h"

typedef struct {
    FactList facts; // in the order in which they were written
    // What the facts come to together.
    const Fact *structure; // the tree or graph that the variable is built as, or null
    const Fact *listed;    // the last fact that lists the allowed values, as `x in {1, 2}` does
    Slice alphabet;        // of a string: the characters that all the facts allow, ascending
} Constraints;

// False if the fact leaves a string no character.
bool constraints_add(Arena *arena, Constraints *constraints, const Fact *fact);
// The order to draw values in: the first strict one, or else the last. Null if there is none.
const Fact *constraints_order(const Constraints *constraints);
// The strongest `distinct`: the first on this variable alone, or else the last on a tuple.
const Fact *constraints_distinct(const Constraints *constraints);
// Whether the variable's values must differ, whatever the other variables are.
bool constraints_forbid_repeats(const Constraints *constraints);
// Whether some fact allows only some of the values in the variable's range.
bool constraints_skip_values(const Constraints *constraints);
// The least value in the range that all the facts allow or, going DESCENDING, the greatest. False
// if there is none.
bool constraints_first_value(const Constraints *constraints, Range range, Direction direction,
                             Wide *value);
// The characters of the alphabet that are among `letters`. A null alphabet has all characters.
Slice alphabet_with(Arena *arena, Slice alphabet, const Letters *letters);
