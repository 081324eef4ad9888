// Comparisons that tie a row to the rows before it, such as `r[i-1] < l[i]`. A row that meets them
// may still leave no room for the rows after it, so a chain also looks ahead: it has a copy of each
// such comparison for each of the next few rows, whose values have slots of their own.
#pragma once

#include "grammar/generate/generator.h"

enum { REACH_LIMIT = 4, CHAIN_SLOT_LIMIT = SLOT_LIMIT + REACH_LIMIT * VARIABLE_LIMIT };

typedef struct {
    int scope;
    Set variables; // of the scope, tied to each other
    int reach;     // how many rows the comparisons reach back
    FactList facts;
    size_t ends[REACH_LIMIT + 1]; // how many of them apply when that many rows follow
} Chain;

// The slot of a variable in the row that lies `ahead` rows after the present one.
static inline int chain_slot(int variable, int ahead) {
    return ahead ? SLOT_LIMIT + (ahead - 1) * VARIABLE_LIMIT + variable : variable;
}

// The chain that a variable is in. False if there is none, or if it has other than plain numbers.
bool chain_find(Arena *arena, const Rules *rules, int variable, Chain *chain);
// A solver for the chain alone, in a row that `following` more rows follow. It starts from a copy
// of the ranges of `outer`; the caller sets the slots of the rows ahead.
Solver chain_solver(const Chain *chain, const Solver *outer, size_t following,
                    Range ranges[CHAIN_SLOT_LIMIT]);
// Bounds each count by the rows that its chains have room for: with `a[i] >= 2*a[i-1]` and
// `1 <= a <= 1000` there are at most 10.
// It takes a step for each row, and so looks no further than `most_wanted` rows.
const Rules *chains_bound_counts(Arena *arena, const Rules *rules, size_t most_wanted);
// fill_chain.c: fills those of the chain's variables that are not known. Returns which.
Set fill_chain(Generator *generator, const Chain *chain);
