#include "grammar/solve/compile.h"
#include "grammar/solve/solver.h"

#include <string.h>

bool rules_is_budget(const Rules *rules, int aggregate) {
    const Expr *sum = rules->aggregates[aggregate];
    if (sum->kind != EXPR_SUM || sum->left->variables & ~rules->sizes) {
        return false;
    }
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(rules, ranges);
    Range unbounded = range_multiply(solver_range(&solver, rules->grammar->scopes[sum->over].count),
                                     solver_range(&solver, sum->left));
    return solver_range(&solver, sum).high < unbounded.high;
}

// Outer aggregates come after those within them. False if there are too many.
static bool collect_aggregates(Rules *rules, const Fact *fact, const Expr *expr) {
    if (!expr) {
        return true;
    }
    if (!collect_aggregates(rules, fact, expr->left) ||
        !collect_aggregates(rules, fact, expr->right)) {
        return false;
    }
    if (!expr_is_aggregate(expr)) {
        return true;
    }
    int slot = rules_slot(rules, expr);
    int index = slot == NONE ? rules->aggregate_count : slot - rules->grammar->variable_count;
    if (index == AGGREGATE_LIMIT) {
        return false;
    }
    rules->aggregates[index] = expr;
    rules->sources[index] = fact;
    rules->aggregate_count += slot == NONE;
    return true;
}

// The same for both sides of a fact, and of each fact that it joins.
static bool collect_from_fact(Rules *rules, const Fact *fact) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        if (!collect_from_fact(rules, fact->parts.items[i])) {
            return false;
        }
    }
    return collect_aggregates(rules, fact, fact->left) &&
           collect_aggregates(rules, fact, fact->right);
}

// Puts the fact in the list of each variable that it constrains. False if it leaves a string no
// character.
static bool add_constraint(Arena *arena, Rules *rules, const Fact *fact) {
    if (fact->kind->structure) {
        rules->structured |= fact->constrains;
        rules->sizes |= fact->left->variables;
    }
    FOR_EACH(variable, fact->constrains) {
        if (!constraints_add(arena, &rules->constraints[variable], fact)) {
            return false;
        }
    }
    return true;
}

// Sizes are counts and lengths, and the variables that a fact equates with one, as w in `len(g) =
// w`.
static void find_sizes(Rules *rules) {
    const Grammar *grammar = rules->grammar;
    rules->sizes |= grammar->strings;
    for (int scope = 0; scope < grammar->scope_count; scope++) {
        rules->sizes |= grammar->scopes[scope].count->variables;
    }
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < rules->all.count; i++) {
            const Fact *fact = rules->all.items[i];
            if (fact->relation != EQUAL) {
                continue;
            }
            const Expr *sides[] = {fact->left, fact->right};
            for (int side = 0; side < 2; side++) {
                if (sides[side]->kind == EXPR_VARIABLE &&
                    sides[side]->direct & rules->sizes & ~rules->structured) {
                    rules->sizes |= sides[1 - side]->direct;
                }
                // So is the number of edges in lists of neighbours, as m in `sum(d) = 2*m`.
                if (sides[side]->kind == EXPR_SUM &&
                    sides[side]->left->direct & rules->sizes & rules->structured) {
                    rules->sizes |= sides[1 - side]->direct;
                }
            }
        }
    }
}

// Counts of different characters add up to at most the length of the text, and to exactly that if
// they cover its alphabet.
static void imply_letter_counts(Maker maker, Rules *rules, int first) {
    const Expr *count = rules->aggregates[first];
    const Fact *source = rules->sources[first];
    Slice alphabet = rules->constraints[count->variable].alphabet;
    const Expr *length = expr_gathered(
        maker, EXPR_SUM, maker.grammar->variables[count->variable].expr, count->scope);
    const Expr *zero = expr_number(maker, 0);
    const Expr *total = zero;
    Letters taken = {0};
    size_t covered = 0;
    for (int i = first; i < rules->aggregate_count; i++) {
        const Expr *other = rules->aggregates[i];
        if (other->kind != EXPR_COUNT || other->variable != count->variable) {
            continue;
        }
        Slice own = alphabet_with(maker.arena, alphabet, other->letters);
        if (i == first) {
            fact_list_add(
                maker.arena, &rules->live,
                fact_implied(maker, source, zero, own.size ? LESS_OR_EQUAL : EQUAL, count));
        }
        if (alphabet_with(maker.arena, own, &taken).size == 0) {
            for (size_t k = 0; k < own.size; k++) {
                taken.has[(unsigned char)own.data[k]] = true;
            }
            covered += own.size;
            total = total == zero ? other : expr_binary(maker, EXPR_ADD, total, other);
        }
    }
    Relation relation = covered == alphabet.size ? EQUAL : LESS_OR_EQUAL;
    fact_list_add(maker.arena, &rules->live, fact_implied(maker, source, total, relation, length));
}

// The same for counts of different values of a number or a tag, and its number of rows.
static void imply_value_counts(Maker maker, Rules *rules, int first) {
    const Expr *counted = rules->aggregates[first]->left->left;
    const Variable *variable = &maker.grammar->variables[counted->variable];
    const Constraints *constraints = &rules->constraints[counted->variable];
    const Expr *total = NULL;
    Wide covered = 0;
    for (int i = 0; i < rules->aggregate_count; i++) {
        const Expr *other = rules->aggregates[i];
        if (!expr_is_tally(other) || other->left->left->key != counted->key ||
            other->left->right->kind != EXPR_NUMBER) {
            continue;
        }
        if (i < first) {
            return;
        }
        Wide value = other->left->right->value;
        covered += constraints_first_value(
            constraints, range_meet(variable->stated, range_point(value)), ASCENDING, &value);
        total = total ? expr_binary(maker, EXPR_ADD, total, other) : other;
    }
    size_t listed = 0;
    if (constraints->listed) {
        constraints->listed->kind->values->list(constraints->listed, variable->stated, &listed);
    }
    Wide values = listed ? (Wide)listed : wide_add(variable->stated.high, 1 - variable->stated.low);
    Relation relation = covered == values && !variable->guard.branches ? EQUAL : LESS_OR_EQUAL;
    if (total) {
        fact_list_add(maker.arena, &rules->live,
                      fact_implied(maker, rules->sources[first], total, relation,
                                   maker.grammar->scopes[variable->scope].count));
    }
}

// Whether the solver has a use for the fact.
static bool narrows(const Fact *fact) {
    return fact->kind->narrow || (fact->no_repeats && !fact->guard.branches);
}

static bool take_facts(Maker maker, Rules *rules, FactList facts, const Fact **blamed) {
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        fact_list_add(maker.arena, &rules->all, fact);
        if (!add_constraint(maker.arena, rules, fact)) {
            *blamed = fact;
            return false;
        }
        if (narrows(fact)) {
            fact_list_add(maker.arena, &rules->live, fact);
        }
    }
    return true;
}

static void imply_from_structures(Maker maker, Rules *rules) {
    FOR_EACH(variable, rules->structured) {
        const Fact *fact = rules->constraints[variable].structure;
        if (fact->kind->structure->imply && fact->subjects[0] == variable) {
            fact->kind->structure->imply(maker.arena, rules, fact, &rules->live);
        }
    }
    for (size_t i = 0; i < rules->all.count; i++) {
        const ConstructionOps *construction = rules->all.items[i]->kind->construction;
        if (construction && construction->imply) {
            construction->imply(maker.arena, rules, rules->all.items[i], &rules->live);
        }
    }
}

static bool find_aggregates(Maker maker, Rules *rules) {
    imply_from_structures(maker, rules);
    size_t stated = rules->live.count;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (!collect_from_fact(rules, fact)) {
            return false;
        }
        for (int k = 0; i + 1 == stated && k < rules->aggregate_count; k++) {
            if (rules->aggregates[k]->kind == EXPR_COUNT) {
                imply_letter_counts(maker, rules, k);
            } else if (expr_is_tally(rules->aggregates[k])) {
                imply_value_counts(maker, rules, k);
            }
        }
    }
    return true;
}

// Stops applying the comparisons that the ranges alone now guarantee.
static void drop_settled(Rules *rules, Solver *solver) {
    size_t kept = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        bool settled = fact->relation != NO_RELATION &&
                       relation_is_sure(fact->relation, solver_range(solver, fact->left),
                                        solver_range(solver, fact->right));
        if (!settled) {
            rules->live.items[kept++] = fact;
        }
    }
    rules->live.count = kept;
    solver->facts.count = kept;
}

// Narrowing can leave an end that no solution has, as with `a*a = b`. So each end of such a
// variable is probed, and moved inwards to a value that works.
static bool trim_ends(Rules *rules, Solver *solver) {
    const Grammar *grammar = rules->grammar;
    Set has_gaps = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        has_gaps |= rules->live.items[i]->gapless ? 0 : rules->live.items[i]->variables;
    }
    FOR_EACH(index, has_gaps) {
        const Variable *variable = &grammar->variables[index];
        Range *range = &rules->ranges[index];
        Range ends = *range;
        solver->fixed = grammar->scopes[variable->scope].chain;
        if (wide_is_narrow(range->low) && wide_is_narrow(range->high) &&
            !variable->guard.branches && solver_settle(solver, index, range->low, &ends.low) &&
            solver_settle(solver, index, range->high, &ends.high) && !range_is_empty(ends)) {
            *range = ends;
        }
    }
    solver->fixed = SET_OF(ROOT);
    return !has_gaps || solver_propagate(solver);
}

static bool find_ranges(Arena *arena, Rules *rules, const Rules *base, const Fact **blamed) {
    size_t slots = rules_slot_count(rules);
    rules->ranges = ARENA_NEW(arena, Range, slots);
    for (size_t slot = 0; slot < slots; slot++) {
        rules->ranges[slot] = RANGE_ALL;
    }
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        rules->ranges[variable] =
            base ? base->ranges[variable] : rules->grammar->variables[variable].stated;
    }
    Solver solver = {rules,
                     rules->ranges,
                     rules->live,
                     SET_OF(rules->aggregate_count) - 1,
                     .fixed = SET_OF(ROOT),
                     .strict = !base};
    bool possible = solver_propagate(&solver);
    solver.strict = false;
    if (possible) {
        drop_settled(rules, &solver);
        possible = trim_ends(rules, &solver);
    }
    *blamed = solver.blamed;
    return possible;
}

const Rules *rules_extend(Maker maker, const Rules *base, FactList more, const Fact **blamed) {
    if (base && more.count == 0) {
        return base;
    }
    Rules *rules = ARENA_NEW(maker.arena, Rules, 1);
    rules->grammar = maker.grammar;
    rules->constraints = ARENA_NEW(maker.arena, Constraints, (size_t)maker.grammar->variable_count);
    *blamed = NULL;
    if ((base && !take_facts(maker, rules, base->all, blamed)) ||
        !take_facts(maker, rules, more, blamed) || !find_aggregates(maker, rules)) {
        return NULL;
    }
    find_sizes(rules);
    return find_ranges(maker.arena, rules, base, blamed) ? rules : NULL;
}
