#include "grammar/solve/solver.h"

#include "grammar/validate/check.h"

#include <string.h>

enum { ROUND_LIMIT = 24 };

Solver solver_new(const Rules *rules, Range ranges[SLOT_LIMIT]) {
    memcpy(ranges, rules->ranges, rules_slot_count(rules) * sizeof *ranges);
    return (Solver){rules, ranges, rules->live, SET_OF(rules->aggregate_count) - 1,
                    .fixed = SET_OF(ROOT)};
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
    for (; !set_has(solver->fixed, scope); scope = solver_scope(solver, scope)->parent) {
        Range count = solver_range(solver, solver_scope(solver, scope)->count);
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
    const Scope *empty = solver_scope(solver, solver->blocking);
    return !enter(solver, empty->parent, empty->guard) ||
           solver_narrow(solver, empty->count, range_up_to(0)) || excuse(solver);
}

static bool narrow_apart(Solver *solver, const Expr *expr, Range own, Range other) {
    if (!range_is_point(other) || !range_has(own, other.low)) {
        return true;
    }
    return solver_narrow(
        solver, expr,
        (Range){own.low + (own.low == other.low), own.high - (own.high == other.low)});
}

// The expression less a number that is added to it.
static const Expr *without_offset(const Expr *expr, Wide *offset) {
    bool shifted =
        (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) && expr->right->kind == EXPR_NUMBER;
    *offset = shifted ? expr_apply(expr->kind, 0, expr->right->value) : 0;
    return shifted ? expr->left : expr;
}

// As n = n-1, from a tree with n edges: narrowing would take a round for each value to see it.
static bool never_holds(const Fact *fact) {
    Wide left = 0;
    Wide right = 0;
    return without_offset(fact->left, &left)->key == without_offset(fact->right, &right)->key &&
           !relation_is_sure(fact->relation, range_point(left), range_point(right));
}

static bool apply_comparison(Solver *solver, const Fact *fact) {
    Range left = solver_range(solver, fact->left);
    Range right = solver_range(solver, fact->right);
    if (solver->undefined || relation_is_sure(fact->relation, left, right)) {
        return true;
    }
    if (!fact->smooth && never_holds(fact)) {
        return false;
    }
    if (fact->relation == EQUAL) {
        return solver_narrow(solver, fact->left, right) && solver_narrow(solver, fact->right, left);
    }
    if (fact->relation == UNEQUAL) {
        return narrow_apart(solver, fact->left, left, right) &&
               narrow_apart(solver, fact->right, right, left);
    }
    Range gap = range_from(fact->relation == LESS);
    return solver_narrow(solver, fact->left, range_subtract(right, gap)) &&
           solver_narrow(solver, fact->right, range_add(left, gap));
}

static bool apply_members(Solver *solver, const Fact *fact) {
    Range range = solver_range(solver, fact->left);
    size_t first = check_member_index(fact, range.low);
    size_t end = check_member_index(fact, wide_add(range.high, 1));
    return first < end &&
           solver_narrow(solver, fact->left, (Range){fact->members[first], fact->members[end - 1]});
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
    const Scope *scope = solver_scope(solver, fact->scope);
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
    return solver_narrow(solver, scope->count, range_up_to(most)) || excuse(solver);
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
    return solver->undefined || solver_narrow(solver, aggregate->left, allowed) || excuse(solver);
}

static bool tie_sum(Solver *solver, const Expr *sum, Range count, Range each, bool in_all) {
    Range counted = {in_all ? MAX(count.low, 0) : 0, MAX(count.high, 0)};
    if (!solver_narrow(solver, sum, range_multiply(counted, each))) {
        return excuse(solver);
    }
    Range total = solver_range(solver, sum);
    // Counts are not negative, so only parts of the total's sign can make it up.
    Range counts = range_other_factor(total, range_meet(each, total.low > 0    ? range_from(1)
                                                              : total.high < 0 ? range_up_to(-1)
                                                                               : RANGE_ALL));
    if (in_all && !solver_narrow(solver, solver_scope(solver, sum->over)->count, counts)) {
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
        Range count = solver_range(solver, solver_scope(solver, aggregate->over)->count);
        Range each = solver_range(solver, aggregate->left);
        bool in_all =
            !solver->undefined && aggregate->left->guard.branches == aggregate->guard.branches;
        if (aggregate->kind == EXPR_SUM) {
            return tie_sum(solver, aggregate, count, each, in_all);
        }
        if (!solver_narrow(solver, aggregate, each) && !excuse(solver)) {
            return false;
        }
    }
    Range range = solver_range(solver, aggregate);
    return aggregate->kind == EXPR_SUM ||
           limit_parts(solver, aggregate,
                       aggregate->kind == EXPR_MIN ? range_from(range.low)
                                                   : range_up_to(range.high));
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
            !solver_narrow(solver, tag->expr, range_point(tag->tags[set_first(guard.branches)]))) {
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
