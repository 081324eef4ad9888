#include "grammar/solve/solver.h"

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

bool solver_narrow_to_values(Solver *solver, const Fact *fact) {
    const ValueSetOps *values = fact->kind->values;
    Range range = solver_range(solver, fact->left);
    Range allowed;
    return values->first(fact, range, ASCENDING, &allowed.low) &&
           values->first(fact, range, DESCENDING, &allowed.high) &&
           solver_narrow(solver, fact->left, allowed);
}

static Wide value_count(const Solver *solver, int variable, Wide enough) {
    Range range = solver->ranges[variable];
    const Constraints *role = &solver->rules->roles[variable];
    if (role->alphabet.size > 1) {
        Wide count = 0;
        for (Wide length = range.high; length >= MAX(range.low, 0) && count < WIDE_LIMIT;
             length--) {
            count = wide_add(count, wide_power((Wide)role->alphabet.size, length));
        }
        return count;
    }
    Wide count = wide_add(wide_add(range.high, -range.low), 1);
    for (size_t i = 0; i < role->facts.count; i++) {
        const Fact *fact = role->facts.items[i];
        if (fact->kind->values) {
            Wide allowed = fact->kind->values->count(fact, range, enough);
            count = MIN(count, allowed);
        }
    }
    return count;
}

// How many pairs of numbers from a range of `size` numbers have the relation.
static Wide related_pairs(Relation relation, Wide size) {
    switch (relation) {
    case LESS_OR_EQUAL:
        return size * (size - 1) / 2 + size;
    case LESS:
        return size * (size - 1) / 2;
    case EQUAL:
        return size;
    case UNEQUAL:
        return size * (size - 1);
    case NO_RELATION:
        break;
    }
    return size * size;
}

// How many pairs there are, if a fact relates the two.
static Wide pair_count(const Solver *solver, int a, int b) {
    Wide width = wide_add(MAX(solver->ranges[a].high, solver->ranges[b].high),
                          -MIN(solver->ranges[a].low, solver->ranges[b].low));
    Wide count = WIDE_LIMIT;
    for (size_t i = 0; width < INT64_MAX && i < solver->rules->live.count; i++) {
        const Fact *fact = solver->rules->live.items[i];
        if (fact_relates(fact, a, b) || fact_relates(fact, b, a)) {
            count = MIN(count, related_pairs(fact->relation, width + 1));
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
    Wide rows = solver_range(solver, scope->count).high;
    Wide most = 1;
    for (size_t i = 0; i < fact->subject_count; i++) {
        most = wide_multiply(most, value_count(solver, fact->subjects[i], rows));
    }
    if (fact->subject_count == 2 && !(fact->direct & solver->rules->grammar->strings)) {
        most = MIN(most, pair_count(solver, fact->subjects[0], fact->subjects[1]));
    }
    return solver_narrow(solver, scope->count, range_up_to(most)) || excuse(solver);
}

static bool apply_fact(Solver *solver, const Fact *fact) {
    if (fact->no_repeats && !fact->guard.branches && !apply_distinct(solver, fact)) {
        return false;
    }
    return !fact->kind->narrow || !enter(solver, fact->scope, fact->guard) ||
           fact->kind->narrow(solver, fact) || excuse(solver);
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
