// The solver knows a range for each end of an interval, but none for its length. That is read here
// from comparisons such as `l < r` and `r - l + 1 <= k`.
#include "grammar/facts/geometry/disjoint.h"

// factors[0] * start + factors[1] * end + rest.
typedef struct {
    int factors[2];
    Range rest;
} Linear;

// Adds `sign` times the expression. False if it does more to the ends than add and subtract them.
static bool add_terms(Solver *solver, const Expr *expr, const int *ends, int sign, Linear *sum) {
    if (!(expr->variables & (SET_OF(ends[0]) | SET_OF(ends[1])))) {
        Range range = solver_range(solver, expr);
        sum->rest = range_add(sum->rest, sign > 0 ? range : range_negate(range));
        return true;
    }
    if (expr->kind == EXPR_VARIABLE) {
        sum->factors[expr->variable == ends[1]] += sign;
        return true;
    }
    return (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) &&
           add_terms(solver, expr->left, ends, sign, sum) &&
           add_terms(solver, expr->right, ends, expr->kind == EXPR_ADD ? sign : -sign, sum);
}

// The lengths that one fact allows.
static Range allowed_lengths(Solver *solver, const Fact *fact, const int *ends) {
    Set both = SET_OF(ends[0]) | SET_OF(ends[1]);
    Linear excess = {0}; // left - right
    if (fact->relation == NO_RELATION || (fact->direct & both) != both || fact->guard.branches ||
        fact->positions || fact->scope != solver->rules->grammar->variables[ends[0]].scope ||
        !add_terms(solver, fact->left, ends, 1, &excess) ||
        !add_terms(solver, fact->right, ends, -1, &excess) ||
        excess.factors[0] * excess.factors[1] != -1) {
        return RANGE_ALL;
    }
    if (fact->relation == UNEQUAL) {
        return range_within(excess.rest, range_point(0)) ? range_from(1) : RANGE_ALL;
    }
    Range target =
        fact->relation == EQUAL ? range_point(0) : range_up_to(-(fact->relation == LESS));
    Range allowed = range_subtract(target, excess.rest);
    return excess.factors[1] > 0 ? allowed : range_negate(allowed);
}

Axis lengths_axis(Solver *solver, const int *ends) {
    Range start = solver->ranges[ends[0]];
    Range end = solver->ranges[ends[1]];
    Axis axis = {{start.low, end.high}, range_meet(range_subtract(end, start), range_from(0))};
    for (size_t i = 0; i < solver->rules->all.count; i++) {
        axis.lengths =
            range_meet(axis.lengths, allowed_lengths(solver, solver->rules->all.items[i], ends));
    }
    return axis;
}

Wide lengths_capacity(Axis axis) {
    if (range_is_empty(axis.places) || range_is_empty(axis.lengths)) {
        return 0;
    }
    return wide_add(wide_add(axis.places.high, -axis.places.low), 1) / (axis.lengths.low + 1);
}

bool lengths_are_summed(Solver *solver, const Expr *aggregate, const int *ends, Wide *extra) {
    Linear term = {0};
    bool summed = aggregate->kind == EXPR_SUM && !aggregate->left->guard.branches &&
                  aggregate->over == solver->rules->grammar->variables[ends[0]].scope &&
                  add_terms(solver, aggregate->left, ends, 1, &term) && term.factors[0] == -1 &&
                  term.factors[1] == 1 && range_is_point(term.rest);
    *extra = term.rest.low;
    return summed;
}
