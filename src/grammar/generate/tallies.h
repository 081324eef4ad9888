// Keeps each count(a, 5) within its bounds while the rows of a group are drawn. A value that is
// still owed is planted in rows at random, and one that has reached its most is drawn again.
#pragma once

#include "grammar/generate/generator.h"

typedef struct {
    int slot;
    int variable;
    const Expr *counted; // the 5 of count(a, 5)
    // In the present group:
    Wide value;
    Range wanted;
    Wide seen;
    bool is_rationed; // chance would give too many, so only the planted ones are wanted
} Tally;

typedef struct {
    Tally *items;
    size_t count;
    Wide rows_left;
} Tallies;

// The tallies of the variables in `filling`.
Tallies tallies_new(Generator *generator, Set filling);
// Decides how often each value is wanted in the group that the generator has just entered.
void tallies_start_group(Tallies *tallies, Generator *generator, Random *random, Group group);
// The value to give the variable in this row: `drawn`, unless a count calls for another.
Wide tallies_steer(const Tallies *tallies, Generator *generator, Random *random, int variable,
                   Wide drawn);
// Counts the finished row at the cursor.
void tallies_add_row(Tallies *tallies, const Cursor *cursor);
