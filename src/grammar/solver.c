#include "grammar/solver.h"

#include "grammar/check.h"

#include <string.h>

enum { ROUND_LIMIT = 24 };

static bool narrow(Solver *solver, const Expr *expr, Range target);

Solver solver_new(const Rules *rules, Range ranges[SLOT_LIMIT]) {
    memcpy(ranges, rules->ranges, rules_slot_count(rules) * sizeof *ranges);
    return (Solver){rules, ranges, rules->live, SET_OF(rules->aggregate_count) - 1,
                    .fixed = SET_OF(ROOT)};
}

static const Scope *scope_of(const Solver *solver, int scope) {
    return &solver->rules->grammar->scopes[scope];
}

static Range at_most(Wide high) {
    return (Range){-WIDE_LIMIT, high};
}

static Range at_least(Wide low) {
    return (Range){low, WIDE_LIMIT};
}

static bool is_at_cursor(const Solver *solver, int scope) {
    return solver->cursor && set_has(solver->fixed, scope);
}

static Range position_range(Solver *solver, const Expr *expr) {
    if (is_at_cursor(solver, expr->over)) {
        return range_point(cursor_evaluate(solver->cursor, expr));
    }
    const Scope *scope = scope_of(solver, expr->over);
    Wide count = MAX(solver_range(solver, scope->count).high, 1);
    return range_add((Range){1, count}, range_point(scope->first - 1));
}

// How far an element lies after the one being made; false if that is not known.
static bool element_distance(Solver *solver, const Expr *expr, Wide *distance) {
    int scope = solver->rules->grammar->variables[expr->variable].scope;
    Range index = solver_range(solver, expr->left);
    if (!range_is_point(index) || !is_at_cursor(solver, scope)) {
        return false;
    }
    Expr position = {EXPR_POSITION, .over = scope};
    *distance = wide_add(index.low, -cursor_evaluate(solver->cursor, &position));
    return true;
}

static Range element_range(Solver *solver, const Expr *expr) {
    const Variable *variable = &solver->rules->grammar->variables[expr->variable];
    const Scope *scope = scope_of(solver, variable->scope);
    Range index = solver_range(solver, expr->left);
    Wide distance = 0;
    bool placed = element_distance(solver, expr, &distance);
    if (placed && distance == 0 && !variable->guard.branches) {
        return solver->ranges[expr->variable];
    }
    bool made = set_has(solver->known, expr->variable) ||
                (placed && distance < 0 && set_has(solver->filling, expr->variable));
    if (made && range_is_point(index) && is_at_cursor(solver, scope->parent)) {
        Expr number = {EXPR_NUMBER, .value = index.low};
        solver->cursor->undefined = false;
        Wide value =
            cursor_evaluate(solver->cursor, &(Expr){EXPR_ELEMENT, expr->variable, .left = &number});
        solver->undefined |= solver->cursor->undefined;
        return range_point(value);
    }
    const Scope *other =
        expr->left->kind == EXPR_POSITION ? scope_of(solver, expr->left->over) : NULL;
    bool alike = other && other->count->key == scope->count->key && other->first == scope->first;
    Range present = {scope->first,
                     wide_add(solver_range(solver, scope->count).low, scope->first - 1)};
    solver->undefined |= variable->guard.branches || (!alike && !range_within(index, present));
    return solver->rules->ranges[expr->variable];
}

Range solver_range(Solver *solver, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        return range_point(expr->value);
    case EXPR_VARIABLE:
        return solver->ranges[expr->variable];
    case EXPR_POSITION:
        return position_range(solver, expr);
    case EXPR_ELEMENT:
        return element_range(solver, expr);
    default:
        break;
    }
    if (expr_is_aggregate(expr)) {
        int slot = rules_slot(solver->rules, expr);
        return slot == NONE ? RANGE_ALL : solver->ranges[slot];
    }
    Range left = solver_range(solver, expr->left);
    return expr_apply_to_ranges(expr->kind, left,
                                expr->right ? solver_range(solver, expr->right) : left);
}

// A fact narrows only what cannot exist without it: it says nothing where its scope is empty.
static bool narrow_slot(Solver *solver, int slot, const Expr *expr, Range target) {
    Range narrowed = range_meet(solver->ranges[slot], target);
    if (range_is_empty(narrowed)) {
        return false;
    }
    Guard unsure = solver->unsure;
    bool bound = (solver->blocking == NONE ||
                  scope_encloses(solver->rules->grammar, solver->blocking, expr->scope)) &&
                 (!unsure.branches || (expr->guard.branches && expr->guard.tag == unsure.tag &&
                                       !(expr->guard.branches & ~unsure.branches)));
    if (bound && !range_within(solver->ranges[slot], target)) {
        solver->ranges[slot] = narrowed;
        solver->changed = true;
    }
    return true;
}

static bool narrow_size(Solver *solver, const Expr *expr, Range size) {
    Range range = range_meet(solver_range(solver, expr), (Range){-size.high, size.high});
    range.low = range.low > -size.low ? MAX(range.low, size.low) : range.low;
    range.high = range.high < size.low ? MIN(range.high, -size.low) : range.high;
    return narrow(solver, expr, range);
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
    return narrow(solver, expr->right, allowed);
}

// Moves each end of the dividend inwards to the nearest value with a wanted remainder.
static bool narrow_remainder(Solver *solver, const Expr *expr, Range target, Range left,
                             Range right) {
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
    return narrow(solver, expr->left, left);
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
    return narrow(solver, expr->left, dividend) && narrow(solver, expr->right, divisor);
}

static bool narrow_choice(Solver *solver, const Expr *expr, Range target, Range left, Range right) {
    Range both = expr->kind == EXPR_LESSER ? at_least(target.low) : at_most(target.high);
    return narrow(solver, expr->left, range_is_empty(range_meet(right, target)) ? target : both) &&
           narrow(solver, expr->right, range_is_empty(range_meet(left, target)) ? target : both);
}

static bool narrow_operation(Solver *solver, const Expr *expr, Range target) {
    Range left = solver_range(solver, expr->left);
    Range right = expr->right ? solver_range(solver, expr->right) : left;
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
        return narrow(solver, expr->left, range_subtract(target, right)) &&
               narrow(solver, expr->right, range_subtract(target, left));
    case EXPR_SUBTRACT:
        return narrow(solver, expr->left, range_add(target, right)) &&
               narrow(solver, expr->right, range_subtract(left, target));
    case EXPR_MULTIPLY:
        return narrow(solver, expr->left, range_other_factor(target, right)) &&
               narrow(solver, expr->right, range_other_factor(target, left));
    case EXPR_DIVIDE:
        return narrow_quotient(solver, expr, target, left, right);
    case EXPR_REMAINDER:
        return narrow_remainder(solver, expr, target, left, right);
    case EXPR_POWER:
        return narrow_power(solver, expr, target, left, right);
    case EXPR_ABS:
        return narrow_size(solver, expr->left, target);
    default:
        return narrow_choice(solver, expr, target, left, right);
    }
}

// What holds for every position holds for the last, and so bounds the count.
static bool narrow_position(Solver *solver, const Expr *expr, Range target) {
    const Scope *scope = scope_of(solver, expr->over);
    if (range_is_empty(range_meet(position_range(solver, expr), target))) {
        return false;
    }
    bool every =
        !set_has(solver->fixed, expr->over) && solver->blocking == NONE && !solver->unsure.branches;
    return !every || target.high == WIDE_LIMIT ||
           narrow(solver, scope->count, at_most(wide_add(target.high, 1 - scope->first)));
}

static bool narrow(Solver *solver, const Expr *expr, Range target) {
    Wide distance = 0;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return range_has(target, expr->value);
    case EXPR_VARIABLE:
        return narrow_slot(solver, expr->variable, expr, target);
    case EXPR_POSITION:
        return narrow_position(solver, expr, target);
    case EXPR_ELEMENT:
        if (element_distance(solver, expr, &distance) && distance == 0) {
            return narrow(solver, solver->rules->grammar->variables[expr->variable].expr, target);
        }
        return !range_is_empty(range_meet(element_range(solver, expr), target));
    default:
        break;
    }
    if (expr_is_aggregate(expr)) {
        int slot = rules_slot(solver->rules, expr);
        return slot == NONE || narrow_slot(solver, slot, expr, target);
    }
    return narrow_operation(solver, expr, target);
}

// Notes what may keep something in this scope from existing. False if it surely does not exist.
static bool enter(Solver *solver, int scope, Guard guard) {
    solver->blocking = NONE;
    solver->unsure = (Guard){0};
    if (guard.branches) {
        const Variable *tag = &solver->rules->grammar->variables[guard.tag];
        uint32_t possible = 0;
        for (size_t i = 0; i < tag->tag_count; i++) {
            possible |= (uint32_t)range_has(solver->ranges[guard.tag], tag->tags[i]) << i;
        }
        if (!(possible & guard.branches)) {
            return false;
        }
        if (possible & ~guard.branches) {
            solver->unsure = (Guard){guard.tag, guard.branches | ~possible};
        }
    }
    for (; !set_has(solver->fixed, scope); scope = scope_of(solver, scope)->parent) {
        Range count = solver_range(solver, scope_of(solver, scope)->count);
        if (count.high <= 0) {
            return false;
        }
        solver->blocking = solver->blocking == NONE && count.low <= 0 ? scope : solver->blocking;
    }
    solver->undefined = false;
    return true;
}

// After a contradiction: makes sure that what it is about does not exist, if that can be.
static bool excuse(Solver *solver) {
    if (solver->strict || solver->unsure.branches || solver->blocking == NONE) {
        return !solver->strict && solver->unsure.branches;
    }
    const Scope *empty = scope_of(solver, solver->blocking);
    return !enter(solver, empty->parent, empty->guard) ||
           narrow(solver, empty->count, at_most(0)) || excuse(solver);
}

static bool narrow_apart(Solver *solver, const Expr *expr, Range own, Range other) {
    if (!range_is_point(other) || !range_has(own, other.low)) {
        return true;
    }
    return narrow(solver, expr,
                  (Range){own.low + (own.low == other.low), own.high - (own.high == other.low)});
}

static bool apply_comparison(Solver *solver, const Fact *fact) {
    Range left = solver_range(solver, fact->left);
    Range right = solver_range(solver, fact->right);
    if (solver->undefined || relation_is_sure(fact->relation, left, right)) {
        return true;
    }
    if (fact->relation == EQUAL) {
        return narrow(solver, fact->left, right) && narrow(solver, fact->right, left);
    }
    if (fact->relation == UNEQUAL) {
        return narrow_apart(solver, fact->left, left, right) &&
               narrow_apart(solver, fact->right, right, left);
    }
    Range gap = at_least(fact->relation == LESS);
    return narrow(solver, fact->left, range_subtract(right, gap)) &&
           narrow(solver, fact->right, range_add(left, gap));
}

static bool apply_members(Solver *solver, const Fact *fact) {
    Range range = solver_range(solver, fact->left);
    size_t first = check_member_index(fact, range.low);
    size_t end = check_member_index(fact, wide_add(range.high, 1));
    return first < end &&
           narrow(solver, fact->left, (Range){fact->members[first], fact->members[end - 1]});
}

static Wide value_count(const Solver *solver, int variable) {
    Range range = solver->ranges[variable];
    const Role *role = &solver->rules->roles[variable];
    if (role->alphabet.size > 1) {
        Wide count = 0;
        for (Wide length = range.high; length >= MAX(range.low, 0) && count < WIDE_LIMIT;
             length--) {
            count = wide_add(count, wide_power((Wide)role->alphabet.size, length));
        }
        return count;
    }
    Wide count = wide_add(wide_add(range.high, -range.low), 1);
    return role->members ? MIN(count, (Wide)role->members->member_count) : count;
}

// How many pairs there are, if a fact relates the two.
static Wide pair_count(const Solver *solver, int a, int b) {
    Wide width = wide_add(MAX(solver->ranges[a].high, solver->ranges[b].high),
                          -MIN(solver->ranges[a].low, solver->ranges[b].low));
    Wide count = WIDE_LIMIT;
    for (size_t i = 0; width < INT64_MAX && i < solver->rules->live.count; i++) {
        const Fact *fact = solver->rules->live.items[i];
        if (fact_relates(fact, a, b) || fact_relates(fact, b, a)) {
            Wide ordered = width * (width + 1) / 2;
            const Wide counts[] = {ordered + width + 1, ordered, width + 1, 2 * ordered};
            count = MIN(count, counts[fact->relation]);
        }
    }
    return count;
}

// There cannot be more distinct values than there are values.
static bool apply_distinct(Solver *solver, const Fact *fact) {
    const Scope *scope = scope_of(solver, fact->scope);
    if (set_has(solver->fixed, fact->scope) || !enter(solver, scope->parent, scope->guard)) {
        return true;
    }
    Wide most = 1;
    for (size_t i = 0; i < fact->subject_count; i++) {
        most = wide_multiply(most, value_count(solver, fact->subjects[i]));
    }
    if (fact->subject_count == 2 && !(fact->direct & solver->rules->grammar->strings)) {
        most = MIN(most, pair_count(solver, fact->subjects[0], fact->subjects[1]));
    }
    return narrow(solver, scope->count, at_most(most)) || excuse(solver);
}

static bool apply_fact(Solver *solver, const Fact *fact) {
    if (fact->subject_count) {
        return apply_distinct(solver, fact);
    }
    return !enter(solver, fact->scope, fact->guard) ||
           (fact->kind == FACT_MEMBER ? apply_members(solver, fact)
                                      : apply_comparison(solver, fact)) ||
           excuse(solver);
}

static bool limit_parts(Solver *solver, const Expr *aggregate, Range allowed) {
    if (!enter(solver, aggregate->over, aggregate->left->guard)) {
        return true;
    }
    solver_range(solver, aggregate->left);
    return solver->undefined || narrow(solver, aggregate->left, allowed) || excuse(solver);
}

static bool tie_sum(Solver *solver, const Expr *sum, Range count, Range each, bool in_all) {
    Range counted = {in_all ? MAX(count.low, 0) : 0, MAX(count.high, 0)};
    if (!narrow(solver, sum, range_multiply(counted, each))) {
        return excuse(solver);
    }
    Range total = solver_range(solver, sum);
    Range counts = range_other_factor(total, each);
    if (in_all && !narrow(solver, scope_of(solver, sum->over)->count, counts)) {
        return excuse(solver);
    }
    Range others = {MAX(counted.low - 1, 0),
                    counted.high == WIDE_LIMIT ? WIDE_LIMIT : MAX(counted.high - 1, 0)};
    return limit_parts(solver, sum, range_subtract(total, range_multiply(others, each)));
}

static bool tie_aggregate(Solver *solver, const Expr *aggregate) {
    if (aggregate->kind == EXPR_COUNT) {
        return true;
    }
    // At one pass of the scope the parts' ranges are those of that pass, and say nothing of others.
    if (!set_has(solver->fixed, aggregate->over) &&
        enter(solver, aggregate->scope, aggregate->guard)) {
        Range count = solver_range(solver, scope_of(solver, aggregate->over)->count);
        Range each = solver_range(solver, aggregate->left);
        bool in_all =
            !solver->undefined && aggregate->left->guard.branches == aggregate->guard.branches;
        if (aggregate->kind == EXPR_SUM) {
            return tie_sum(solver, aggregate, count, each, in_all);
        }
        if (!narrow(solver, aggregate, each) && !excuse(solver)) {
            return false;
        }
    }
    Range range = solver_range(solver, aggregate);
    return aggregate->kind == EXPR_SUM ||
           limit_parts(solver, aggregate,
                       aggregate->kind == EXPR_MIN ? at_least(range.low) : at_most(range.high));
}

static bool apply_share(Solver *solver, const Share *share) {
    const Expr *aggregate = share->aggregate;
    if (!set_has(solver->fixed, aggregate->over)) {
        return true;
    }
    Limits limits = share->limits[solver->cursor->pass[aggregate->over]];
    Range allowed = {limits.low == INT64_MIN ? -WIDE_LIMIT : limits.low,
                     limits.high == INT64_MAX ? WIDE_LIMIT : limits.high};
    Guard guard = aggregate->left->guard;
    if (guard.branches && aggregate->kind != EXPR_SUM && !range_within(RANGE_ALL, allowed)) {
        // The pass that must reach the extreme needs an alternative that has the value.
        const Variable *tag = &solver->rules->grammar->variables[guard.tag];
        if (!set_has(solver->known, guard.tag) && enter(solver, aggregate->over, (Guard){0}) &&
            !narrow(solver, tag->expr, range_point(tag->tags[set_first(guard.branches)]))) {
            return false;
        }
    }
    return limit_parts(solver, aggregate, allowed);
}

static bool run_round(Solver *solver) {
    for (size_t i = 0; i < solver->share_count; i++) {
        if (!apply_share(solver, &solver->shares[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < solver->facts.count; i++) {
        if (!apply_fact(solver, solver->facts.items[i])) {
            solver->blamed = solver->facts.items[i];
            return false;
        }
    }
    FOR_EACH(index, solver->aggregates) {
        if (!tie_aggregate(solver, solver->rules->aggregates[index])) {
            solver->blamed = solver->rules->sources[index];
            return false;
        }
    }
    return true;
}

bool solver_propagate(Solver *solver) {
    solver->changed = true;
    for (int round = 0;
         solver->changed && round < ROUND_LIMIT + solver->rules->grammar->variable_count; round++) {
        solver->changed = false;
        if (!run_round(solver)) {
            return false;
        }
    }
    return true;
}
