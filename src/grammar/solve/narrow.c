#include "grammar/solve/solver.h"

static bool is_at_cursor(const Solver *solver, int scope) {
    return solver->cursor && set_has(solver->fixed, scope);
}

static Range position_range(Solver *solver, const Expr *expr) {
    if (is_at_cursor(solver, expr->over)) {
        return range_point(cursor_evaluate(solver->cursor, expr));
    }
    const Scope *scope = solver_scope(solver, expr->over);
    Wide count = MAX(solver_range(solver, scope->count).high, 1);
    return range_add((Range){1, count}, range_point(scope->first - 1));
}

// Whether an index is the scope's position plus a constant, as i-1 is, and if so which constant.
static bool is_shifted_position(const Expr *index, int scope, Wide *shift) {
    Wide sum = 0;
    while ((index->kind == EXPR_ADD || index->kind == EXPR_SUBTRACT) &&
           index->right->kind == EXPR_NUMBER && wide_is_narrow(index->right->value)) {
        sum += index->kind == EXPR_ADD ? index->right->value : -index->right->value;
        index = index->left;
    }
    *shift = sum;
    return index->kind == EXPR_POSITION && index->over == scope;
}

// How far an element lies after the one being made; false if that is not known.
static bool element_distance(Solver *solver, const Expr *expr, Wide *distance) {
    int scope = solver->rules->grammar->variables[expr->variable].scope;
    if (is_at_cursor(solver, scope) && is_shifted_position(expr->left, scope, distance)) {
        return true;
    }
    Range index = solver_range(solver, expr->left);
    if (!range_is_point(index) || !is_at_cursor(solver, scope)) {
        return false;
    }
    Expr position = {EXPR_POSITION, .over = scope};
    *distance = wide_add(index.low, -cursor_evaluate(solver->cursor, &position));
    return true;
}

// The value of a variable without a guard, `distance` passes after the cursor's. Null if that lies
// outside the present group.
static const int64_t *value_at(const Solver *solver, int variable, Wide distance) {
    const Cursor *cursor = solver->cursor;
    int scope = solver->rules->grammar->variables[variable].scope;
    Group group =
        input_group(cursor->input, scope, cursor->pass[solver_scope(solver, scope)->parent]);
    Wide pass = wide_add((Wide)cursor->pass[scope], distance);
    bool inside = pass >= (Wide)group.start && pass < (Wide)group.end;
    return inside ? &cursor->input->columns[variable].values[(size_t)pass] : NULL;
}

static Range element_range(Solver *solver, const Expr *expr) {
    const Variable *variable = &solver->rules->grammar->variables[expr->variable];
    const Scope *scope = solver_scope(solver, variable->scope);
    Wide distance = 0;
    bool placed = element_distance(solver, expr, &distance);
    if (placed && distance == 0 && !variable->guard.branches) {
        return solver->ranges[expr->variable];
    }
    bool made = set_has(solver->known, expr->variable) ||
                (placed && distance < 0 && set_has(solver->filling, expr->variable));
    if (made && placed && !variable->guard.branches && is_at_cursor(solver, scope->parent)) {
        const int64_t *value = value_at(solver, expr->variable, distance);
        if (value) {
            return range_point(*value);
        }
    }
    Range index = solver_range(solver, expr->left);
    if (made && range_is_point(index) && is_at_cursor(solver, scope->parent)) {
        Expr number = {EXPR_NUMBER, .value = index.low};
        solver->cursor->undefined = false;
        Wide value =
            cursor_evaluate(solver->cursor, &(Expr){EXPR_ELEMENT, expr->variable, .left = &number});
        solver->undefined |= solver->cursor->undefined;
        return range_point(value);
    }
    const Scope *other =
        expr->left->kind == EXPR_POSITION ? solver_scope(solver, expr->left->over) : NULL;
    bool alike = other && other->count->key == scope->count->key && other->first == scope->first;
    Range present = {scope->first,
                     wide_add(solver_range(solver, scope->count).low, scope->first - 1)};
    solver->undefined |= variable->guard.branches || (!alike && !range_within(index, present));
    return solver->rules->ranges[expr->variable];
}

// The ranges of `l` and `r` do not tell that r - l is never negative; the fact l <= r does.
static Range difference_range(const Solver *solver, const Expr *expr) {
    int left = expr->left->variable;
    int right = expr->right->variable;
    Range range = range_subtract(solver->ranges[left], solver->ranges[right]);
    for (size_t i = 0; i < solver->facts.count && range.low < 0; i++) {
        const Fact *fact = solver->facts.items[i];
        if (relation_is_less(fact->relation) && fact_relates(fact, right, left)) {
            range.low = MIN(fact->relation == LESS, range.high);
        }
    }
    return range;
}

static Range aggregate_range(const Solver *solver, const Expr *expr) {
    int slot = rules_slot(solver->rules, expr);
    return slot == NONE ? RANGE_ALL : solver->ranges[slot];
}

Range solver_compute_range(Solver *solver, const Expr *expr) {
    switch (expr_form(expr)) {
    case FORM_NUMBER:
        return range_point(expr->value);
    case FORM_VARIABLE:
        return solver->ranges[expr->variable];
    case FORM_POSITION:
        return position_range(solver, expr);
    case FORM_ELEMENT:
        return element_range(solver, expr);
    case FORM_AGGREGATE:
        return aggregate_range(solver, expr);
    case FORM_OPERATION:
        break;
    }
    if (expr->kind == EXPR_SUBTRACT && expr->left->kind == EXPR_VARIABLE &&
        expr->right->kind == EXPR_VARIABLE) {
        return difference_range(solver, expr);
    }
    Range left = solver_range(solver, expr->left);
    return expr_apply_to_ranges(expr->kind, left,
                                expr->right ? solver_range(solver, expr->right) : left);
}

// A fact says nothing where it applies to nothing. `1 <= a <= k` does not bound k if the array a
// may be empty, so a slot is narrowed only if it cannot exist without the fact applying.
static bool narrow_slot(Solver *solver, int slot, const Expr *expr, Range target) {
    Range narrowed = range_meet(solver->ranges[slot], target);
    if (range_is_empty(narrowed)) {
        return false;
    }
    Guard maybe_absent = solver->maybe_absent;
    bool bound =
        (solver->maybe_empty == NONE ||
         scope_encloses(solver->rules->grammar, solver->maybe_empty, expr->scope)) &&
        (!maybe_absent.branches || (expr->guard.branches && expr->guard.tag == maybe_absent.tag &&
                                    !(expr->guard.branches & ~maybe_absent.branches)));
    if (bound && !range_within(solver->ranges[slot], target)) {
        solver->ranges[slot] = narrowed;
        solver->changed = true;
    }
    return true;
}

// Narrows an expression so that its absolute value lies in `size`.
static bool narrow_size(Solver *solver, const Expr *expr, Range size) {
    Range range = range_meet(solver_range(solver, expr), (Range){-size.high, size.high});
    range.low = range.low > -size.low ? MAX(range.low, size.low) : range.low;
    range.high = range.high < size.low ? MIN(range.high, -size.low) : range.high;
    return solver_narrow(solver, expr, range);
}

// The least whole number whose power is not under `value`, for value >= 0.
static Wide root_up(Wide value, Wide exponent) {
    return value ? wide_root(value - 1, exponent) + 1 : 0;
}

static bool narrow_power(Solver *solver, const Expr *expr, Range target, Range base,
                         Range exponent) {
    if (range_is_point(exponent) && range_has((Range){1, 126}, exponent.low)) {
        Range size = range_abs(target);
        size = (Range){root_up(size.low, exponent.low), wide_root(size.high, exponent.low)};
        return narrow_size(solver, expr->left, size);
    }
    if (base.low < 2 || target.high == WIDE_LIMIT) {
        return true;
    }
    Range allowed = {target.low > 0 ? 0 : -WIDE_LIMIT, -1};
    while (wide_power(base.low, allowed.high + 1) <= target.high) {
        allowed.high++;
    }
    while (allowed.low >= 0 && wide_power(base.high, allowed.low) < target.low) {
        allowed.low++;
    }
    return solver_narrow(solver, expr->right, allowed);
}

static bool narrow_unless_empty(Solver *solver, const Expr *expr, Range range) {
    return !range_is_empty(range) && solver_narrow(solver, expr, range);
}

// Moves each end of the dividend inwards to the nearest value with a wanted remainder.
static bool narrow_remainder(Solver *solver, const Expr *expr, Range target, Range left,
                             Range right) {
    if (solver->divides && range_is_point(left) && range_is_point(target) && right.low > 0 &&
        left.low > target.low) {
        return narrow_unless_empty(solver, expr->right,
                                   range_of_divisors(right, left.low - target.low));
    }
    if (solver->divides && !range_is_point(right) && right.low > 0 && left.low > target.high) {
        Wide most = solver_largest_divisor(solver, expr, target, left);
        return solver_narrow(solver, expr->right, range_up_to(most));
    }
    if (!range_is_point(right) || right.low <= 0 || !wide_is_narrow(left.low) ||
        !wide_is_narrow(left.high)) {
        return true;
    }
    if (!range_has(target, wide_remainder(left.low, right.low))) {
        left.low = wide_add(left.low, wide_remainder(target.low - left.low, right.low));
    }
    if (!range_has(target, wide_remainder(left.high, right.low))) {
        left.high =
            wide_add(left.high, -wide_remainder(wide_add(left.high, -target.high), right.low));
    }
    return solver_narrow(solver, expr->left, left);
}

static bool narrow_quotient(Solver *solver, const Expr *expr, Range target, Range left,
                            Range right) {
    if (right.low <= 0) {
        return true;
    }
    Range dividend = range_add(range_multiply(target, right), (Range){0, right.high - 1});
    Range divisor = RANGE_ALL;
    if (left.low >= 0 && left.high < WIDE_LIMIT && target.high < WIDE_LIMIT && target.high >= 0) {
        divisor.low = wide_divide(left.low, target.high + 1) + 1;
        divisor.high = target.low > 0 ? wide_divide(left.high, target.low) : WIDE_LIMIT;
    }
    return solver_narrow(solver, expr->left, dividend) &&
           solver_narrow(solver, expr->right, divisor);
}

// For min(x, y) or max(x, y): an operand must reach the target if the other cannot.
static bool narrow_choice(Solver *solver, const Expr *expr, Range target, Range left, Range right) {
    Range both = expr->kind == EXPR_LESSER ? range_from(target.low) : range_up_to(target.high);
    return solver_narrow(solver, expr->left,
                         range_is_empty(range_meet(right, target)) ? target : both) &&
           solver_narrow(solver, expr->right,
                         range_is_empty(range_meet(left, target)) ? target : both);
}

bool solver_narrow_unequal(Solver *solver, const Expr *expr, Range own, Range other) {
    if (!range_is_point(other) || !range_has(own, other.low)) {
        return true;
    }
    return solver_narrow(
        solver, expr,
        (Range){own.low + (own.low == other.low), own.high - (own.high == other.low)});
}

static bool narrow_operation(Solver *solver, const Expr *expr, Range target) {
    Range left = solver_range(solver, expr->left);
    Range right = expr->kind == EXPR_ABS ? left : solver_range(solver, expr->right);
    Range present = expr_apply_to_ranges(expr->kind, left, right);
    if (range_within(present, target)) {
        return true;
    }
    target = range_meet(target, present);
    if (range_is_empty(target)) {
        return false;
    }
    switch (expr->kind) {
    case EXPR_ADD:
        return solver_narrow(solver, expr->left, range_subtract(target, right)) &&
               solver_narrow(solver, expr->right, range_subtract(target, left));
    case EXPR_SUBTRACT:
        return solver_narrow(solver, expr->left, range_add(target, right)) &&
               solver_narrow(solver, expr->right, range_subtract(left, target));
    case EXPR_MULTIPLY:
        return solver_narrow(solver, expr->left, range_other_factor(target, right)) &&
               solver_narrow(solver, expr->right, range_other_factor(target, left));
    case EXPR_DIVIDE:
        return narrow_quotient(solver, expr, target, left, right);
    case EXPR_REMAINDER:
        return narrow_remainder(solver, expr, target, left, right);
    case EXPR_POWER:
        return narrow_power(solver, expr, target, left, right);
    case EXPR_ABS:
        return narrow_size(solver, expr->left, target);
    case EXPR_GCD:
        return narrow_unless_empty(solver, expr->left,
                                   solver_gcd_operand(solver, left, right, target)) &&
               narrow_unless_empty(solver, expr->right,
                                   solver_gcd_operand(solver, right, left, target));
    case EXPR_EQUALS:
        return target.low ? solver_narrow(solver, expr->left, right)
                          : solver_narrow_unequal(solver, expr->left, left, right);
    case EXPR_LESSER:
    case EXPR_GREATER:
        return narrow_choice(solver, expr, target, left, right);
    case EXPR_NUMBER:
    case EXPR_VARIABLE:
    case EXPR_POSITION:
    case EXPR_ELEMENT:
    case EXPR_SUM:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_COUNT:
        break;
    }
    return true;
}

// A bound on `i` that holds in every pass holds in the last, and so bounds the count.
static bool narrow_position(Solver *solver, const Expr *expr, Range target) {
    const Scope *scope = solver_scope(solver, expr->over);
    if (range_is_empty(range_meet(position_range(solver, expr), target))) {
        return false;
    }
    bool every = !set_has(solver->fixed, expr->over) && solver->maybe_empty == NONE &&
                 !solver->maybe_absent.branches && !solver->in_some;
    return !every || target.high == WIDE_LIMIT ||
           solver_narrow(solver, scope->count,
                         range_up_to(wide_add(target.high, 1 - scope->first)));
}

// Of an array's elements, only the one that is being drawn can still be narrowed.
static bool narrow_element(Solver *solver, const Expr *expr, Range target) {
    Wide distance = 0;
    if (element_distance(solver, expr, &distance) && distance == 0) {
        return solver_narrow(solver, solver->rules->grammar->variables[expr->variable].expr,
                             target);
    }
    return !range_is_empty(range_meet(element_range(solver, expr), target));
}

static bool narrow_aggregate(Solver *solver, const Expr *expr, Range target) {
    int slot = rules_slot(solver->rules, expr);
    return slot == NONE || narrow_slot(solver, slot, expr, target);
}

bool solver_narrow(Solver *solver, const Expr *expr, Range target) {
    switch (expr_form(expr)) {
    case FORM_NUMBER:
        return range_has(target, expr->value);
    case FORM_VARIABLE:
        return narrow_slot(solver, expr->variable, expr, target);
    case FORM_POSITION:
        return narrow_position(solver, expr, target);
    case FORM_ELEMENT:
        return narrow_element(solver, expr, target);
    case FORM_AGGREGATE:
        return narrow_aggregate(solver, expr, target);
    case FORM_OPERATION:
        break;
    }
    return narrow_operation(solver, expr, target);
}
