// Interval propagation. Narrows the ranges of variables by the facts, so that a value drawn from
// its range leaves the others possible: with `l <= r` and r = 7, l can be at most 7.
//
// A slot is a variable or an aggregate. A scope is fixed if the solver looks at just one of its
// passes; in the other scopes, a slot's range holds its values in all the passes.
#pragma once

#include "grammar/solve/rules.h"

enum { SLOT_LIMIT = VARIABLE_LIMIT + AGGREGATE_LIMIT };

// The least and the most that an aggregate's term may be in one pass.
typedef struct {
    int64_t low;
    int64_t high;
} PassBounds;

// An aggregate split over the passes of its scope. For `sum(n) <= 100` these are the most that n
// may be in each case; for `max(a) = 17`, one pass must reach 17.
typedef struct {
    const Expr *aggregate;
    PassBounds *limits;
} Share;

struct Solver {
    const Rules *rules;
    Range *ranges;
    FactList facts; // those to apply
    Set aggregates; // those to keep consistent with their terms
    Set fixed;      // the fixed scopes
    bool strict;    // a contradiction counts even within a scope that could be empty
    bool divides;   // narrow a divisor by its dividend, though that may miss some solutions
    // Set while an input is being generated. The cursor says which passes are fixed.
    Cursor *cursor;
    Set known;   // the variables whose columns are complete
    Set filling; // the variables being drawn
    const Share *shares;
    size_t share_count;
    const Fact *blamed; // after a failure
    size_t probes;      // calls of solver_probe so far, as a measure of effort

    // Private to solve/ and to the `narrow` operations.
    bool changed;       // a range has narrowed in this round
    bool undefined;     // an index may be out of range, and then the fact says nothing
    int maybe_empty;    // the innermost scope around the fact that may be empty, or NONE
    bool in_some;       // the fact is one side of an `or`, and so need not hold in every pass
    Guard maybe_absent; // the fact's alternatives, if the tag may also pick another
};

// A solver for all the facts of the rules, which starts from a copy of their ranges.
Solver solver_new(const Rules *rules, Range ranges[SLOT_LIMIT]);

// Narrows until little changes. False on a contradiction.
bool solver_propagate(Solver *solver);
// The `narrow` operation of a fact with a set of values: moves both ends of the range of
// `fact->left` inwards to allowed values.
bool solver_narrow_to_values(Solver *solver, const Fact *fact);

// No less than the number of values, or of strings, that the variable can take. It need not be
// close if there are `enough` of them.
Wide solver_value_count(const Solver *solver, int variable, Wide enough);

// Whether the generator has made all that the fact is about, in the one pass that the solver sees.
static inline bool solver_can_check(const Solver *solver, const Fact *fact) {
    return solver->cursor && set_has(solver->fixed, fact->scope) &&
           !(fact->variables & ~solver->known);
}

static inline const Scope *solver_scope(const Solver *solver, int scope) {
    return &solver->rules->grammar->scopes[scope];
}

// narrow.c: one expression.
// A range that holds every value that the expression can take.
Range solver_compute_range(Solver *solver, const Expr *expr);

// The same, without a call in the commonest case.
static inline Range solver_range(Solver *solver, const Expr *expr) {
    return expr->kind == EXPR_VARIABLE ? solver->ranges[expr->variable]
                                       : solver_compute_range(solver, expr);
}

// Narrows the ranges within it so that it can lie in `target`. False if it cannot.
bool solver_narrow(Solver *solver, const Expr *expr, Range target);

// For `!=`: if the other side has one value, takes it off either end of this side's range.
bool solver_narrow_unequal(Solver *solver, const Expr *expr, Range own, Range other);

// divisors.c
// What is left of one operand's range, `own`, if gcd(own, other) is to lie in `target`.
Range solver_gcd_operand(const Solver *solver, Range own, Range other, Range target);
// From the first to the last number in the range that divides `number`, which is positive.
Range range_of_divisors(Range range, Wide number);
// For a remainder that must lie in `target`, and whose dividend lies above `target`.
Wide solver_largest_divisor(const Solver *solver, const Expr *remainder, Range target,
                            Range dividend);

// settle.c: searching, which leaves the ranges as they were.
// Whether no contradiction follows from keeping a slot within a range. `result` may be null.
bool solver_probe(Solver *solver, int slot, Range range, Range *result);
// Finds a value of the slot that leads to no contradiction: the proposal, or else one near it.
bool solver_settle(Solver *solver, int slot, Wide proposal, Wide *value);
// The largest value for a size that leaves as much to the sizes that share a bound with it. Under
// `h*w <= 1e6` that is 1000.
Wide solver_balance(Solver *solver, int variable, Set others);
// The least number of values that the longest column can have.
Wide solver_least_volume(Solver *solver);
// The largest value for a size with which the input need not hold more than `most` values.
Wide solver_affordable(Solver *solver, int variable, Wide most);
