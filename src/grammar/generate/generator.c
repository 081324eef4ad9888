#include "grammar/generate/generator.h"

#include <string.h>

bool generator_spend(Generator *generator, int variable, Wide values) {
    if (values > (Wide)(VALUE_LIMIT - generator->size)) {
        generator->overflowed = variable;
        return false;
    }
    generator->size += (size_t)values;
    return true;
}

// Adds the unknown variables that facts tie to these, directly or through each other.
static Set linked_to(const Generator *generator, Set linked) {
    FactList live = generator->rules->live;
    for (Set before = 0; before != linked;) {
        before = linked;
        for (size_t i = 0; i < live.count; i++) {
            Set unknown = live.items[i]->variables & ~generator->solver.known;
            linked |= unknown & linked ? unknown : 0;
        }
    }
    return linked;
}

void generator_focus(Generator *generator, Set variables, int scope) {
    const Rules *rules = generator->rules;
    Solver *solver = &generator->solver;
    Set varying = scope == ROOT ? 0 : solver->known & variables_within(generator->grammar, scope);
    generator->linked = linked_to(generator, variables);
    generator->local = false;
    generator->has_gaps = false;
    solver->filling = variables;
    solver->facts.count = 0;
    solver->aggregates = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (fact->variables & generator->linked) {
            solver->facts.items[solver->facts.count++] = fact;
            // The builders keep values distinct themselves, without the solver.
            bool built_in = fact->no_repeats && fact->scope == scope;
            generator->local |=
                !built_in && (fact->variables & varying || set_has(fact->positions, scope));
            generator->has_gaps |= !built_in && !fact->gapless;
        }
    }
    for (int i = 0; i < rules->aggregate_count; i++) {
        solver->aggregates |= rules->aggregates[i]->variables & generator->linked ? SET_OF(i) : 0;
    }
    for (size_t i = 0; i < solver->share_count; i++) {
        const Expr *aggregate = solver->shares[i].aggregate;
        bool shared = aggregate->over == scope && aggregate->variables & generator->linked;
        generator->local |= shared;
        generator->has_gaps |= shared && aggregate->left->kind != EXPR_VARIABLE;
    }
    choices_find(generator);
    for (size_t depth = 0; depth <= DEPTH_LIMIT; depth++) {
        generator->levels[depth].scope = NONE;
    }
}

// Gives the solver the ranges within the cursor's pass of a scope.
static bool load_pass(Generator *generator, int scope);

// Pins the ranges of a scope's known variables, and of its complete aggregates, to their values.
static void load_known(Generator *generator, int scope, Range *ranges) {
    const Rules *rules = generator->rules;
    Cursor *cursor = &generator->cursor;
    Set known = generator->solver.known;
    FOR_EACH(variable, known & generator->grammar->scopes[scope].variables) {
        if (cursor_passes(cursor, generator->grammar->variables[variable].guard)) {
            ranges[variable] = range_point(cursor_value(cursor, variable));
        }
    }
    for (int i = 0; i < rules->aggregate_count; i++) {
        const Expr *aggregate = rules->aggregates[i];
        bool made = !(aggregate->variables & ~known) &&
                    !(aggregate->positions & ~generator->opened) &&
                    (aggregate->over == NONE || set_has(generator->opened, aggregate->over));
        if (aggregate->scope == scope && made && cursor_passes(cursor, aggregate->guard)) {
            cursor->undefined = false;
            Wide value = cursor_evaluate(cursor, aggregate);
            if (!cursor->undefined) {
                ranges[generator->grammar->variable_count + i] = range_point(value);
            }
        }
    }
}

bool generator_reload(Generator *generator, int scope) {
    const Scope *declared = &generator->grammar->scopes[scope];
    Solver *solver = &generator->solver;
    Level *level = &generator->levels[declared->depth];
    choices_undo(generator);
    if (scope != ROOT && !load_pass(generator, declared->parent)) {
        return false;
    }
    size_t slots = rules_slot_count(generator->rules);
    if (!level->ranges) {
        level->ranges = arena_alloc_raw(generator->scratch, slots, sizeof(Range));
    }
    memcpy(level->ranges, scope == ROOT ? generator->rules->ranges : solver->ranges,
           slots * sizeof(Range));
    solver->ranges = level->ranges;
    solver->fixed = declared->chain;
    level->scope = scope;
    level->pass = generator->cursor.pass[scope];
    if (!solver->facts.count && !solver->aggregates) {
        return true;
    }
    load_known(generator, scope, level->ranges);
    return solver_propagate(solver);
}

static bool load_pass(Generator *generator, int scope) {
    const Scope *declared = &generator->grammar->scopes[scope];
    const Level *level = &generator->levels[declared->depth];
    if (level->scope != scope || level->pass != generator->cursor.pass[scope]) {
        if (!generator_reload(generator, scope)) {
            return false;
        }
        choices_make(generator, scope);
        choices_undo(generator);
        return true;
    }
    generator->solver.ranges = level->ranges;
    generator->solver.fixed = declared->chain;
    return true;
}

bool generator_enter(Generator *generator, int scope, size_t index, Group *group) {
    choices_undo(generator);
    *group = cursor_enter(&generator->cursor, scope, index);
    return group->start == group->end ||
           load_pass(generator, scope == ROOT ? ROOT : generator->grammar->scopes[scope].parent);
}

void fill_sort(const Fact *order, int64_t *values, size_t count) {
    if (!order) {
        return;
    }
    numbers_sort(values, count);
    if (order->direction == DESCENDING) {
        numbers_reverse(values, count);
    }
}
