#include "grammar/generate/chain.h"

#include <string.h>

// For an element such as a[i-2] of the scope, how many rows back it lies. Otherwise 0.
static Wide rows_back(const Grammar *grammar, const Expr *expr, int scope) {
    if (expr->kind != EXPR_ELEMENT || grammar->variables[expr->variable].scope != scope) {
        return 0;
    }
    const Expr *index = expr->left;
    bool shifted = (index->kind == EXPR_ADD || index->kind == EXPR_SUBTRACT) &&
                   index->left->kind == EXPR_POSITION && index->left->over == scope &&
                   index->right->kind == EXPR_NUMBER;
    return shifted ? MAX(-expr_apply(index->kind, 0, index->right->value), 0) : 0;
}

// How many rows the expression reaches back.
static Wide reach_of(const Grammar *grammar, const Expr *expr, int scope) {
    if (!expr || expr_is_aggregate(expr)) {
        return 0;
    }
    Wide left = reach_of(grammar, expr->left, scope);
    Wide right = reach_of(grammar, expr->right, scope);
    Wide own = rows_back(grammar, expr, scope);
    return MAX(own, MAX(left, right));
}

// The expression as it reads `ahead` rows later. The result is for the solver only.
static const Expr *look_ahead(Maker maker, const Expr *expr, int scope, int ahead) {
    if (!expr || expr->scope != scope || expr->kind == EXPR_NUMBER) {
        return expr;
    }
    if (expr->kind == EXPR_POSITION) {
        return expr_plus(maker, expr, ahead);
    }
    Wide back = rows_back(maker.grammar, expr, scope);
    Expr *moved = ARENA_NEW(maker.arena, Expr, 1);
    if (expr->kind == EXPR_VARIABLE || (back > 0 && back <= ahead)) {
        *moved = *maker.grammar->variables[expr->variable].expr;
        moved->variable = chain_slot(expr->variable, ahead - (int)back);
    } else {
        *moved = *expr;
        moved->left = look_ahead(maker, expr->left, scope, ahead);
        moved->right = look_ahead(maker, expr->right, scope, ahead);
    }
    moved->key = random_mix(expr->key);
    return moved;
}

// An order as a comparison, such as a[i-1] < a[i].
static const Fact *order_comparison(Maker maker, const Fact *order) {
    const Expr *later = maker.grammar->variables[order->subjects[0]].expr;
    const Expr *position = expr_new(maker, (Expr){EXPR_POSITION, .over = later->scope});
    const Expr *earlier =
        expr_new(maker, (Expr){EXPR_ELEMENT, later->variable, .decimals = later->decimals,
                               .left = expr_plus(maker, position, -1)});
    bool ascending = order->direction == ASCENDING;
    return fact_implied(maker, order, ascending ? earlier : later,
                        order->no_repeats ? LESS : LESS_OR_EQUAL, ascending ? later : earlier);
}

static bool is_plain_number(const Rules *rules, int variable) {
    const Variable *declared = &rules->grammar->variables[variable];
    FactList facts = rules->constraints[variable].facts;
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i]->kind->construction || facts.items[i]->kind->structure) {
            return false;
        }
    }
    return declared->kind == VARIABLE_NUMBER && !declared->guard.branches;
}

// Collects the comparisons within a row that bear on the chain's variables, which they add to.
static void collect_comparisons(Arena *arena, const Rules *rules, Chain *chain) {
    Set own = rules->grammar->scopes[chain->scope].variables;
    for (Set before = 0; before != chain->variables;) {
        before = chain->variables;
        chain->facts.count = 0;
        for (size_t i = 0; i < rules->live.count; i++) {
            const Fact *fact = rules->live.items[i];
            if (fact->relation != NO_RELATION && fact->scope == chain->scope &&
                fact->variables & chain->variables) {
                chain->variables |= fact->variables & own;
                fact_list_add(arena, &chain->facts, fact);
            }
        }
    }
}

// Adds the copies for the row that lies `ahead` of the present one.
static void add_row_ahead(Maker maker, Chain *chain, int ahead) {
    for (size_t i = 0; i < chain->ends[0]; i++) {
        const Fact *fact = chain->facts.items[i];
        Wide left = reach_of(maker.grammar, fact->left, chain->scope);
        Wide right = reach_of(maker.grammar, fact->right, chain->scope);
        if (MAX(left, right) >= ahead && MAX(left, right) <= REACH_LIMIT) {
            Fact *copy = ARENA_NEW(maker.arena, Fact, 1);
            *copy = *fact;
            copy->left = look_ahead(maker, fact->left, chain->scope, ahead);
            copy->right = look_ahead(maker, fact->right, chain->scope, ahead);
            fact_list_add(maker.arena, &chain->facts, copy);
            chain->reach = ahead;
        }
    }
    chain->ends[ahead] = chain->facts.count;
}

bool chain_find(Arena *arena, const Rules *rules, int variable, Chain *chain) {
    Maker maker = {arena, rules->grammar};
    *chain = (Chain){rules->grammar->variables[variable].scope, .variables = SET_OF(variable)};
    if (chain->scope == ROOT) {
        return false;
    }
    collect_comparisons(arena, rules, chain);
    // An order on its own is no chain: sorting the values meets it.
    bool varies_by_row = chain->variables != SET_OF(variable);
    for (size_t i = 0; i < chain->facts.count; i++) {
        varies_by_row |= set_has(chain->facts.items[i]->positions, chain->scope);
    }
    FOR_EACH(member, chain->variables) {
        if (!varies_by_row || !is_plain_number(rules, member)) {
            return false;
        }
        const Fact *order = constraints_order(&rules->constraints[member]);
        if (order) {
            fact_list_add(arena, &chain->facts, order_comparison(maker, order));
        }
    }
    chain->ends[0] = chain->facts.count;
    for (int ahead = 1; ahead <= REACH_LIMIT; ahead++) {
        add_row_ahead(maker, chain, ahead);
    }
    return chain->reach > 0;
}

Solver chain_solver(const Chain *chain, const Solver *outer, size_t following,
                    Range ranges[CHAIN_SLOT_LIMIT]) {
    Solver solver = *outer;
    solver.ranges = memcpy(ranges, outer->ranges, rules_slot_count(outer->rules) * sizeof *ranges);
    solver.facts = (FactList){chain->facts.items, chain->ends[MIN(following, REACH_LIMIT)]};
    solver.fixed = solver_scope(outer, chain->scope)->chain;
    solver.aggregates = 0;
    solver.share_count = 0;
    return solver;
}

// Goes back from the last row, until a row has no values left or there are `enough` rows.
static Wide most_rows(const Chain *chain, const Solver *outer, Wide enough) {
    Range ranges[CHAIN_SLOT_LIMIT] = {0};
    int unchanged = 0;
    for (Wide rows = 0; rows < enough && unchanged <= chain->reach; rows++) {
        Solver solver = chain_solver(chain, outer, (size_t)rows, ranges);
        if (!solver_propagate(&solver)) {
            return rows;
        }
        unchanged++;
        FOR_EACH(variable, chain->variables) {
            unchanged *= range_within(ranges[chain_slot(variable, 1)], ranges[variable]);
            for (int ahead = chain->reach; ahead > 0; ahead--) {
                ranges[chain_slot(variable, ahead)] = ranges[chain_slot(variable, ahead - 1)];
            }
        }
    }
    return enough;
}

const Rules *chains_bound_counts(Arena *arena, const Rules *rules, size_t most_wanted) {
    Set seen = 0;
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        Chain chain;
        if (set_has(seen, variable) || !chain_find(arena, rules, variable, &chain)) {
            continue;
        }
        seen |= chain.variables;
        Range ranges[SLOT_LIMIT];
        Solver solver = solver_new(rules, ranges);
        const Expr *count = rules->grammar->scopes[chain.scope].count;
        Wide enough = MIN(solver_range(&solver, count).high, (Wide)most_wanted);
        Wide most = most_rows(&chain, &solver, enough);
        const Rules *bounded =
            most < enough ? rules_reach(arena, rules, count, most, false, true) : NULL;
        rules = bounded ? bounded : rules;
    }
    return rules;
}
