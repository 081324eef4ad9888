// Building facts, and reading the comparisons among them.
#pragma once

#include "grammar/model/expr.h"
#include "grammar/model/fact_kind.h"

// A comparison's fields, to be completed by fact_new.
static inline Fact fact_comparison(const Grammar *grammar, const Expr *left, Relation relation,
                                   const Expr *right) {
    return (Fact){.kind = grammar->comparison, .left = left, .right = right, .relation = relation};
}

// Completes a fact whose kind, operands and text are set.
const Fact *fact_new(Maker maker, Fact fields);
// A comparison that takes its text and place from `origin`.
const Fact *fact_implied(Maker maker, const Fact *origin, const Expr *left, Relation relation,
                         const Expr *right);
// For a comparison of a variable with a number, such as `n <= 100`: returns the variable, and sets
// the range that it allows. Otherwise returns NONE.
int fact_bound(const Fact *fact, Range *range);
// Whether the fact compares just these two variables, with `left` on the left, as `l <= r` does.
bool fact_relates(const Fact *fact, int left, int right);
// The strings whose characters the fact, or any that it joins, can rewrite.
Set fact_spelled(const Fact *fact);
// Folds the fact's meaning into a digest.
void fact_digest(const Fact *fact, Digest *digest);
void fact_list_add(Arena *arena, FactList *list, const Fact *fact);

// Whether it is `<=` or `<`.
static inline bool relation_is_less(Relation relation) {
    return relation == LESS_OR_EQUAL || relation == LESS;
}

// Whether it is `<=`, `<` or `=`, so that the right side is an upper bound of the left.
static inline bool relation_bounds(Relation relation) {
    return relation_is_less(relation) || relation == EQUAL;
}

// The relation of b to a where a does not have `relation` to b: not a <= b means b < a.
static inline Relation relation_negated(Relation relation) {
    switch (relation) {
    case LESS_OR_EQUAL:
        return LESS;
    case LESS:
        return LESS_OR_EQUAL;
    case EQUAL:
        return UNEQUAL;
    case UNEQUAL:
        return EQUAL;
    case NO_RELATION:
        break;
    }
    return NO_RELATION;
}

// Whether the relation holds between any two values from the ranges.
static inline bool relation_is_sure(Relation relation, Range left, Range right) {
    switch (relation) {
    case LESS_OR_EQUAL:
        return left.high <= right.low;
    case LESS:
        return left.high < right.low;
    case EQUAL:
        return left.high == right.low && left.low == right.high;
    case UNEQUAL:
        return left.high < right.low || right.high < left.low;
    case NO_RELATION:
        break;
    }
    return false;
}
