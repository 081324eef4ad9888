// Building expressions. Constants fold, and decimals are brought to one scale.
#pragma once

#include "grammar/model/model.h"

// What it takes to build expressions and facts: memory, and the grammar that they are about.
typedef struct {
    Arena *arena;
    const Grammar *grammar;
} Maker;

// The kinds of expression that are evaluated in the same way.
typedef enum {
    FORM_NUMBER,
    FORM_VARIABLE,
    FORM_POSITION,
    FORM_ELEMENT,
    FORM_OPERATION,
    FORM_AGGREGATE
} ExprForm;

static inline ExprForm expr_form(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        return FORM_NUMBER;
    case EXPR_VARIABLE:
        return FORM_VARIABLE;
    case EXPR_POSITION:
        return FORM_POSITION;
    case EXPR_ELEMENT:
        return FORM_ELEMENT;
    case EXPR_SUM:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_COUNT:
        return FORM_AGGREGATE;
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
    case EXPR_POWER:
    case EXPR_LESSER:
    case EXPR_GREATER:
    case EXPR_ABS:
    case EXPR_GCD:
    case EXPR_EQUALS:
        break;
    }
    return FORM_OPERATION;
}

static inline bool expr_is_aggregate(const Expr *expr) {
    return expr_form(expr) == FORM_AGGREGATE;
}

// Whether it is count(a, 5): how often a number or a tag has one value.
static inline bool expr_is_tally(const Expr *expr) {
    return expr->kind == EXPR_SUM && expr->left->kind == EXPR_EQUALS;
}

// Copies an expression whose fields up to `indexed` are set, and works out the rest.
const Expr *expr_new(Maker maker, Expr fields);
const Expr *expr_number(Maker maker, Wide value);
const Expr *expr_binary(Maker maker, ExprKind kind, const Expr *left, const Expr *right);
// left + amount.
const Expr *expr_plus(Maker maker, const Expr *left, Wide amount);
// The same value with at least that many decimals.
const Expr *expr_scaled(Maker maker, const Expr *expr, int decimals);
// Applies an aggregate once for each level, until the result has one value for each pass of
// `scope`. For a matrix and the root, EXPR_SUM gives sum(sum(a)).
const Expr *expr_gathered(Maker maker, ExprKind kind, const Expr *expr, int scope);
// An operation on values; `right` is unused by EXPR_ABS.
Wide expr_apply(ExprKind kind, Wide left, Wide right);
Range expr_apply_to_ranges(ExprKind kind, Range left, Range right);

// Whether `part` is the expression, which may be null, or lies within it.
bool expr_contains(const Expr *expr, const Expr *part);

// The guard under which both exist. False if they never do, or depend on different tags.
bool guard_meet(Guard a, Guard b, Guard *both);
