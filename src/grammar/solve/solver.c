#include "grammar/solve/solver.h"
#include "grammar/model/automaton.h"

#include <string.h>

enum { ROUND_LIMIT = 24 };

Solver solver_new(const Rules *rules, Range ranges[SLOT_LIMIT]) {
    memcpy(ranges, rules->ranges, rules_slot_count(rules) * sizeof *ranges);
    return (Solver){rules, ranges, rules->live, SET_OF(rules->aggregate_count) - 1,
                    .fixed = SET_OF(ROOT)};
}

// Prepares to apply a fact of this scope and guard, by noting whether the scope may be empty and
// whether the tag may pick another alternative. False if the fact is sure to apply nowhere.
static bool enter(Solver *solver, int scope, Guard guard) {
    solver->maybe_empty = NONE;
    solver->maybe_absent = (Guard){0};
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
            solver->maybe_absent = (Guard){guard.tag, guard.branches | ~possible};
        }
    }
    for (; !set_has(solver->fixed, scope); scope = solver_scope(solver, scope)->parent) {
        Range count = solver_range(solver, solver_scope(solver, scope)->count);
        if (count.high <= 0) {
            return false;
        }
        if (solver->maybe_empty == NONE && count.low <= 0) {
            solver->maybe_empty = scope;
        }
    }
    solver->undefined = false;
    return true;
}

// A fact that cannot hold is still met if it applies to nothing: `1 <= a <= 0` holds for an empty
// array. So after a contradiction, this makes the scope around the fact empty, or relies on the tag
// to pick another alternative. False if neither is possible.
static bool make_vacuous(Solver *solver) {
    if (solver->strict) {
        return false;
    }
    if (solver->maybe_absent.branches) {
        return true;
    }
    if (solver->maybe_empty == NONE) {
        return false;
    }
    const Scope *empty = solver_scope(solver, solver->maybe_empty);
    return !enter(solver, empty->parent, empty->guard) ||
           solver_narrow(solver, empty->count, range_up_to(0)) || make_vacuous(solver);
}

bool solver_narrow_to_values(Solver *solver, const Fact *fact) {
    const ValueSetOps *values = fact->kind->values;
    Range range = solver_range(solver, fact->left);
    Range allowed;
    return values->first(fact, range, ASCENDING, &allowed.low) &&
           values->first(fact, range, DESCENDING, &allowed.high) &&
           solver_narrow(solver, fact->left, allowed);
}

Wide solver_value_count(const Solver *solver, int variable, Wide enough) {
    Range range = solver->ranges[variable];
    const Constraints *constraints = &solver->rules->constraints[variable];
    Wide matching = WIDE_LIMIT;
    for (size_t i = 0; constraints->alphabet.size && i < constraints->facts.count; i++) {
        const Automaton *automaton = constraints->facts.items[i]->automaton;
        Wide accepted = automaton ? automaton_count(automaton, range) : WIDE_LIMIT;
        matching = MIN(matching, accepted);
    }
    if (constraints->alphabet.size > 1) {
        Wide count = 0;
        for (Wide length = range.high; length >= MAX(range.low, 0) && count < WIDE_LIMIT;
             length--) {
            count = wide_add(count, wide_power((Wide)constraints->alphabet.size, length));
        }
        return MIN(count, matching);
    }
    Wide count = wide_add(wide_add(range.high, -range.low), 1);
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *fact = constraints->facts.items[i];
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
        most = wide_multiply(most, solver_value_count(solver, fact->subjects[i], rows));
    }
    if (fact->subject_count == 2 && !(fact->direct & solver->rules->grammar->strings)) {
        most = MIN(most, pair_count(solver, fact->subjects[0], fact->subjects[1]));
    }
    return solver_narrow(solver, scope->count, range_up_to(most)) || make_vacuous(solver);
}

static bool apply_fact(Solver *solver, const Fact *fact) {
    if (fact->no_repeats && !fact->guard.branches && !apply_distinct(solver, fact)) {
        return false;
    }
    return !fact->kind->narrow || !enter(solver, fact->scope, fact->guard) ||
           fact->kind->narrow(solver, fact) || make_vacuous(solver);
}

// Keeps the term of an aggregate, such as the n of sum(n), within a range.
static bool limit_parts(Solver *solver, const Expr *aggregate, Range allowed) {
    if (!enter(solver, aggregate->over, aggregate->left->guard)) {
        return true;
    }
    solver_range(solver, aggregate->left);
    return solver->undefined || solver_narrow(solver, aggregate->left, allowed) ||
           make_vacuous(solver);
}

// Narrows a sum, its number of terms and each term by each other. `in_all` says that every pass has
// a term.
static bool tie_sum(Solver *solver, const Expr *sum, Range count, Range each, bool in_all) {
    Range counted = {in_all ? MAX(count.low, 0) : 0, MAX(count.high, 0)};
    if (!solver_narrow(solver, sum, range_multiply(counted, each))) {
        return make_vacuous(solver);
    }
    Range total = solver_range(solver, sum);
    // Counts are not negative, so only parts of the total's sign can make it up.
    Range useful = each;
    if (total.low > 0) {
        useful = range_meet(each, range_from(1));
    } else if (total.high < 0) {
        useful = range_meet(each, range_up_to(-1));
    }
    Range counts = range_other_factor(total, useful);
    // The other parts add nothing or take away, so there may be any number of them.
    counts.high = range_within(each, useful) ? counts.high : WIDE_LIMIT;
    if (in_all && !solver_narrow(solver, solver_scope(solver, sum->over)->count, counts)) {
        return make_vacuous(solver);
    }
    Range others = {MAX(counted.low - 1, 0),
                    counted.high == WIDE_LIMIT ? WIDE_LIMIT : MAX(counted.high - 1, 0)};
    return limit_parts(solver, sum, range_subtract(total, range_multiply(others, each)));
}

// Narrows an aggregate by its terms, and its terms by the aggregate.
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
        if (!solver_narrow(solver, aggregate, each) && !make_vacuous(solver)) {
            return false;
        }
    }
    Range range = solver_range(solver, aggregate);
    return aggregate->kind == EXPR_SUM ||
           limit_parts(solver, aggregate,
                       aggregate->kind == EXPR_MIN ? range_from(range.low)
                                                   : range_up_to(range.high));
}

// Keeps the current pass's term within its share of the aggregate.
static bool apply_share(Solver *solver, const Share *share) {
    const Expr *aggregate = share->aggregate;
    if (!set_has(solver->fixed, aggregate->over)) {
        return true;
    }
    PassBounds limits = share->limits[solver->cursor->pass[aggregate->over]];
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
