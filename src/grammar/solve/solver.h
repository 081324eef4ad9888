// Narrows the ranges of variables by the facts, so that a value drawn from its range leaves the
// others possible. A slot's range holds all of its values within the fixed passes.
#pragma once

#include "grammar/solve/rules.h"

enum { SLOT_LIMIT = VARIABLE_LIMIT + AGGREGATE_LIMIT };

typedef struct {
    int64_t low;
    int64_t high;
} Limits;

// What each pass may add to a sum, or must do for a minimum or a maximum.
typedef struct {
    const Expr *aggregate;
    Limits *limits;
} Share;

struct Solver {
    const Rules *rules;
    Range *ranges;
    FactList facts; // those to apply
    Set aggregates; // those to tie to their parts
    Set fixed;      // the scopes that are at one pass
    bool strict;    // fail where an empty scope would get round a contradiction
    // While an input is being made; without a cursor it is not known which pass is fixed.
    Cursor *cursor;
    Set known;
    Set filling;
    const Share *shares;
    size_t share_count;
    const Fact *blamed; // after a failure
    size_t probes;      // so far
                        // Private to solver.c and narrow.c.
    bool changed;
    bool undefined;
    int blocking;
    Guard unsure;
};

// A solver for all the facts of the rules, which starts from a copy of their ranges.
Solver solver_new(const Rules *rules, Range ranges[SLOT_LIMIT]);

// Narrows until little changes. False on a contradiction.
bool solver_propagate(Solver *solver);
// The `narrow` operation of a fact with a set of values: moves both ends of the range of
// `fact->left` inwards to allowed values.
bool solver_narrow_to_values(Solver *solver, const Fact *fact);

static inline const Scope *solver_scope(const Solver *solver, int scope) {
    return &solver->rules->grammar->scopes[scope];
}

// narrow.c: one expression.
// Holds every value that it can take.
Range solver_range(Solver *solver, const Expr *expr);
// Narrows the ranges within it so that it can lie in `target`. False if it cannot.
bool solver_narrow(Solver *solver, const Expr *expr, Range target);

// settle.c: searching, which leaves the ranges as they were.
// Whether no contradiction follows from keeping a slot within a range. `result` may be null.
bool solver_probe(Solver *solver, int slot, Range range, Range *result);
// A value of the slot from which no contradiction follows: the wish, or else one near it.
bool solver_settle(Solver *solver, int slot, Wide wish, Wide *value);
// The largest value for a size that leaves as much to the other sizes that it competes with.
Wide solver_balance(Solver *solver, int variable, Set others);
// The least number of values that the longest column can have.
Wide solver_least_volume(Solver *solver);
// The largest value for a size with which the input need not hold more than `most` values.
Wide solver_affordable(Solver *solver, int variable, Wide most);
