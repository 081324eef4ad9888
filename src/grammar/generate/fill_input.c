// Decides the order in which scopes are opened and variables are filled.
#include "grammar/generate/fill_structure.h"

#include <string.h>

static bool fill(Generator *generator, int variable);

// Fills what a scope depends on: its count, its tag, and the outer variables that its facts use. In
// `a[n]`, `k` with `a <= k`, k is filled before a although it comes later.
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
        extent->passes += (size_t)count;
        extent->starts[index + 1] = extent->passes;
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

// The counts that these variables' ranges limit, as u's limits m under `occurrences(u) <= 2`.
static Set rows_limited_by(const Rules *rules, Set variables) {
    Set counts = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (fact->kind->propose && fact->constrains & variables) {
            counts |= rules->grammar->scopes[fact->scope].count->variables;
        }
    }
    return counts;
}

// Fills the sizes that are compared with this variable first. With `m <= k`, a size m can then be
// at its largest, and k follows it.
static bool fill_sizes_first(Generator *generator, int variable) {
    const Rules *rules = generator->rules;
    int scope = generator->grammar->variables[variable].scope;
    Set sizes = rules->sizes & ~rules->structured & generator->grammar->scopes[scope].variables;
    Set first = 0;
    bool plain = !set_has(rules->sizes | rules->structured | generator->grammar->tags, variable);
    for (size_t i = 0; plain && sizes & ~generator->solver.known && i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (fact->relation != NO_RELATION && set_has(fact->direct, variable)) {
            first |= (fact->direct | rows_limited_by(rules, fact->direct)) & sizes;
        }
    }
    // So does a divisor, since multiples are easier to find than divisors.
    if (plain && generator->design->divides) {
        Set divisors = multiples_divisors(rules, SET_OF(variable)) & ~SET_OF(variable);
        first |= multiples_divisors(rules, divisors) & SET_OF(variable)
                     ? 0
                     : divisors & generator->grammar->scopes[scope].variables;
    }
    FOR_EACH(size, first) {
        if (!fill(generator, size)) {
            return false;
        }
    }
    return true;
}

static bool is_underway(const Generator *generator, const Fact *fact) {
    const Underway *underway = generator->underway;
    while (underway && underway->fact != fact) {
        underway = underway->outer;
    }
    return underway != NULL;
}

// The first fact that would fill the variable together with others, none of which is filled yet,
// unless a later one overrules it.
static const Fact *find_construction(const Generator *generator, int variable) {
    FactList facts = generator->rules->constraints[variable].facts;
    const Fact *found = NULL;
    for (size_t i = 0; i < facts.count; i++) {
        const ConstructionOps *construction = facts.items[i]->kind->construction;
        Set own = construction ? construction->variables(generator->grammar, facts.items[i]) : 0;
        if (set_has(own, variable) && !(own & generator->solver.known) &&
            !is_underway(generator, facts.items[i]) && (!found || construction->overrules)) {
            found = facts.items[i];
        }
    }
    return found;
}

static bool construct(Generator *generator, const Fact *fact) {
    const ConstructionOps *construction = fact->kind->construction;
    Set own = construction->variables(generator->grammar, fact);
    FOR_EACH(variable, own) {
        if (!open_scope(generator, generator->grammar->variables[variable].scope)) {
            return false;
        }
    }
    generator->solver.blamed = fact;
    Underway underway = {fact, generator->underway};
    generator->underway = &underway;
    bool filled = construction->fill(generator, fact);
    generator->underway = underway.outer;
    if (!filled) {
        return false;
    }
    generator->solver.known |= own;
    return true;
}

static bool fill(Generator *generator, int variable) {
    const Variable *declared = &generator->grammar->variables[variable];
    const Fact *structure = generator->rules->constraints[variable].structure;
    Solver *solver = &generator->solver;
    if (set_has(solver->known, variable)) {
        return true;
    }
    const Fact *constructed = find_construction(generator, variable);
    if (constructed) {
        return construct(generator, constructed);
    }
    if (!open_scope(generator, structure ? structure->scope : declared->scope) ||
        (declared->guard.branches && !fill(generator, declared->guard.tag)) ||
        !fill_sizes_first(generator, variable)) {
        return false;
    }
    if (set_has(solver->known, variable)) {
        return true;
    }
    // If two trees or graphs share a variable, only the first is built. The second is only checked.
    Set filled = structure ? structure->direct & ~structure->left->direct : 0;
    if (filled && !(filled & solver->known) && !(structure->left->variables & ~solver->known)) {
        filled = fill_structure(generator, structure) ? filled : 0;
    } else {
        // A sum may have gained a bound since the scope was opened: with sum(a) = sum(b), filling a
        // fixes sum(b).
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

bool generator_fill(Generator *generator, Set variables) {
    FOR_EACH(variable, variables) {
        if (!fill(generator, variable)) {
            return false;
        }
    }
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
    generator->solver.divides = design->divides;
    generator->opened = SET_OF(ROOT);
    generator->shared = 0;
    generator->choice_count = 0;
    generator->underway = NULL;
    generator->size = (size_t)__builtin_popcountll(grammar->scopes[ROOT].variables);
    generator->refusals = 0;
    generator->overflowed = NONE;
    memset(generator->families, 0, sizeof generator->families);
    memset(generator->levels, 0, sizeof generator->levels);
    memset(generator->proposals, 0, (size_t)grammar->variable_count * sizeof *generator->proposals);
    cursor_start(&generator->cursor, generator->input);
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        if (!fill(generator, variable)) {
            return false;
        }
    }
    // A block of fixed text has no variable that would have opened it.
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        if (!open_scope(generator, scope)) {
            return false;
        }
    }
    input_finish(generator->input);
    return true;
}
