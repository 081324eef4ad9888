// Building expressions and facts. Constants fold, and decimals are brought to one scale.
#pragma once

#include "grammar/model/model.h"

typedef struct {
    Arena *arena;
    const Grammar *grammar;
} Maker;

static inline bool expr_is_aggregate(const Expr *expr) {
    return expr->kind >= EXPR_SUM;
}

// Completes an expression whose first fields are set.
const Expr *expr_new(Maker maker, Expr fields);
const Expr *expr_number(Maker maker, Wide value);
const Expr *expr_binary(Maker maker, ExprKind kind, const Expr *left, const Expr *right);
// left + amount.
const Expr *expr_plus(Maker maker, const Expr *left, Wide amount);
// The same value with at least that many decimals.
const Expr *expr_scaled(Maker maker, const Expr *expr, int decimals);
// Applies an aggregate again and again, until the result has one value for each pass of `scope`.
const Expr *expr_gathered(Maker maker, ExprKind kind, const Expr *expr, int scope);
// An operation on values; `right` is unused by EXPR_ABS.
Wide expr_apply(ExprKind kind, Wide left, Wide right);
Range expr_apply_to_ranges(ExprKind kind, Range left, Range right);

// Where both exist. False if that is nowhere, or depends on two tags.
bool guard_meet(Guard a, Guard b, Guard *both);
// Completes a fact whose kind, operands and text are set.
const Fact *fact_new(Maker maker, Fact fields);
// A comparison that takes its text and place from `origin`.
const Fact *fact_implied(Maker maker, const Fact *origin, const Expr *left, Relation relation,
                         const Expr *right);
// Adds the bounds that a tree or a graph of its kind puts on the number of edges.
void fact_bound_edges(Maker maker, const Fact *graph, FactList *list);
// The variable and the range of a comparison between a variable and a number, else NONE.
int fact_bound(const Fact *fact, Range *range);
// Whether it compares these two variables as they stand, `left` on the left.
bool fact_relates(const Fact *fact, int left, int right);
// Folds the fact's meaning into a digest.
void fact_digest(const Fact *fact, Digest *digest);
void fact_list_add(Arena *arena, FactList *list, const Fact *fact);

// Whether the relation holds between any two values from the ranges.
static inline bool relation_is_sure(Relation relation, Range left, Range right) {
    switch (relation) {
    case LESS_OR_EQUAL:
        return left.high <= right.low;
    case LESS:
        return left.high < right.low;
    case EQUAL:
        return left.high == right.low && left.low == right.high;
    default:
        return left.high < right.low || right.high < left.low;
    }
}
