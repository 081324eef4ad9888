#include "grammar/generate/generator.h"

#include <string.h>

static bool fill(Generator *generator, int variable);

bool generator_spend(Generator *generator, int variable, Wide values) {
    if (values > (Wide)(VALUE_LIMIT - generator->size)) {
        generator->overflowed = variable;
        return false;
    }
    generator->size += (size_t)values;
    return true;
}

static Set variables_within(const Grammar *grammar, int outer) {
    Set variables = 0;
    for (int scope = outer; scope < grammar->scope_count; scope++) {
        variables |= scope_encloses(grammar, outer, scope) ? grammar->scopes[scope].variables : 0;
    }
    return variables;
}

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
    generator->local = generator->rough = false;
    solver->filling = variables;
    solver->facts.count = solver->aggregates = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (fact->variables & generator->linked) {
            solver->facts.items[solver->facts.count++] = fact;
            bool built_in = fact->subject_count && fact->scope == scope;
            generator->local |=
                !built_in && (fact->variables & varying || set_has(fact->positions, scope));
            generator->rough |= !built_in && !fact->smooth;
        }
    }
    for (int i = 0; i < rules->aggregate_count; i++) {
        solver->aggregates |= rules->aggregates[i]->variables & generator->linked ? SET_OF(i) : 0;
    }
    for (size_t i = 0; i < solver->share_count; i++) {
        const Expr *aggregate = solver->shares[i].aggregate;
        bool shared = aggregate->over == scope && aggregate->variables & generator->linked;
        generator->local |= shared;
        generator->rough |= shared && aggregate->left->kind != EXPR_VARIABLE;
    }
    for (size_t depth = 0; depth <= DEPTH_LIMIT; depth++) {
        generator->levels[depth].scope = NONE;
    }
}

// Gives the solver the ranges within the cursor's pass of a scope.
static bool load_pass(Generator *generator, int scope);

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
        return generator_reload(generator, scope);
    }
    generator->solver.ranges = level->ranges;
    generator->solver.fixed = declared->chain;
    return true;
}

bool generator_enter(Generator *generator, int scope, size_t index, Group *group) {
    *group = cursor_enter(&generator->cursor, scope, index);
    return group->start == group->end ||
           load_pass(generator, scope == ROOT ? ROOT : generator->grammar->scopes[scope].parent);
}

// Outer variables go first, even if they come later, where facts within the scope rest on them.
static bool fill_outer(Generator *generator, int scope) {
    const Grammar *grammar = generator->grammar;
    Set outer = 0;
    FOR_EACH(around, grammar->scopes[grammar->scopes[scope].parent].chain) {
        outer |= grammar->scopes[around].variables;
    }
    Set needed = grammar->scopes[scope].count->variables;
    needed |= grammar->scopes[scope].guard.branches ? SET_OF(grammar->scopes[scope].guard.tag) : 0;
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *fact = generator->rules->all.items[i];
        needed |= scope_encloses(grammar, scope, fact->scope) ? fact->direct & outer : 0;
    }
    FOR_EACH(variable, needed) {
        if (!fill(generator, variable)) {
            return false;
        }
    }
    return true;
}

static bool count_passes(Generator *generator, int scope) {
    const Grammar *grammar = generator->grammar;
    Extent *extent = &generator->input->extents[scope];
    size_t groups = input_group_count(generator->input, scope);
    extent->starts = arena_alloc_raw(generator->arena, groups + 1, sizeof *extent->starts);
    extent->starts[0] = 0;
    int blamed = set_first(variables_within(grammar, scope));
    for (size_t index = 0; index < groups; index++) {
        cursor_seek(&generator->cursor, grammar->scopes[scope].parent, index);
        Wide count = cursor_count(&generator->cursor, scope);
        if (count < 0 || count > (Wide)(VALUE_LIMIT - extent->passes)) {
            generator->overflowed = count < 0 ? NONE : blamed;
            return false;
        }
        extent->starts[index + 1] = extent->passes += (size_t)count;
    }
    int columns = __builtin_popcountll(grammar->scopes[scope].variables & ~grammar->strings);
    return generator_spend(generator, blamed, (Wide)extent->passes * columns);
}

static bool open_scope(Generator *generator, int scope) {
    if (set_has(generator->opened, scope)) {
        return true;
    }
    if (!open_scope(generator, generator->grammar->scopes[scope].parent) ||
        !fill_outer(generator, scope)) {
        return false;
    }
    if (set_has(generator->opened, scope)) {
        return true;
    }
    generator->opened |= SET_OF(scope);
    return count_passes(generator, scope) && fill_shares(generator, scope);
}

// A size goes before a value that bounds it, as m before n in `m <= n`, so that it can be largest.
static bool fill_sizes_first(Generator *generator, int variable) {
    const Rules *rules = generator->rules;
    int scope = generator->grammar->variables[variable].scope;
    Set sizes = rules->sizes & ~rules->structured & generator->grammar->scopes[scope].variables;
    Set first = 0;
    bool plain = !set_has(rules->sizes | rules->structured | generator->grammar->tags, variable);
    for (size_t i = 0; plain && sizes & ~generator->solver.known && i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        first |= fact->kind == FACT_COMPARE && set_has(fact->direct, variable)
                     ? fact->direct & sizes
                     : 0;
    }
    FOR_EACH(size, first) {
        if (!fill(generator, size)) {
            return false;
        }
    }
    return true;
}

static bool fill(Generator *generator, int variable) {
    const Variable *declared = &generator->grammar->variables[variable];
    const Fact *structure = generator->rules->roles[variable].structure;
    Solver *solver = &generator->solver;
    if (set_has(solver->known, variable)) {
        return true;
    }
    if (!open_scope(generator, structure ? structure->scope : declared->scope) ||
        (declared->guard.branches && !fill(generator, declared->guard.tag)) ||
        !fill_sizes_first(generator, variable)) {
        return false;
    }
    if (set_has(solver->known, variable)) {
        return true;
    }
    // Where structures overlap, the later one is left to chance.
    Set filled = structure ? structure->direct & ~structure->left->direct : 0;
    if (filled && !(filled & solver->known) && !(structure->left->variables & ~solver->known)) {
        filled = fill_structure(generator, structure) ? filled : 0;
    } else {
        // A sum may have come to bind since the scope was opened, as sum(b) does by sum(a) =
        // sum(b).
        bool later = solver->known & generator->grammar->scopes[declared->scope].variables;
        bool ready = open_scope(generator, declared->scope) &&
                     (!later || fill_shares(generator, declared->scope));
        filled = ready ? fill_numbers(generator, variable) : 0;
    }
    if (!filled || (declared->kind == VARIABLE_STRING && !fill_text(generator, variable))) {
        return false;
    }
    solver->known |= filled;
    return true;
}

bool generator_run(Generator *generator, Arena *arena, Arena *scratch, const Design *design) {
    const Rules *rules = design->rules;
    const Grammar *grammar = rules->grammar;
    generator->arena = arena;
    generator->scratch = scratch;
    generator->design = design;
    generator->rules = rules;
    generator->grammar = grammar;
    generator->input = input_new(arena, grammar);
    generator->solver = (Solver){rules, .cursor = &generator->cursor, .shares = generator->shares};
    generator->solver.facts.items = arena_alloc_raw(scratch, rules->live.count, sizeof(Fact *));
    generator->opened = SET_OF(ROOT);
    generator->shared = 0;
    generator->size = (size_t)__builtin_popcountll(grammar->scopes[ROOT].variables);
    generator->overflowed = NONE;
    memset(generator->levels, 0, sizeof generator->levels);
    memset(generator->wishes, 0, (size_t)grammar->variable_count * sizeof *generator->wishes);
    cursor_start(&generator->cursor, generator->input);
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        if (!fill(generator, variable)) {
            return false;
        }
    }
    input_finish(generator->input);
    return true;
}
