// Holds the sizes of a finished input against what the solver allows them. It looks only at the
// input, and so does not depend on how that was made.
#include "grammar/shortfall.h"
#include "grammar/generate/chain.h"

// The sizes that a design wants at their largest. The edges of a sparse graph and the vertices of a
// dense one are meant to be fewer.
static Set asked_sizes(const Design *design, const Recipe *recipe) {
    const Rules *rules = design->rules;
    Set sizes = (rules->sizes & ~rules->structured) | recipe_index_bounds(recipe, rules);
    Set asked = 0;
    FOR_EACH(variable, design->size_cap ? 0 : sizes) {
        const Style *style = &design->styles[variable];
        if (style->number == SHAPE_MAX && !style->vertices && !style->edges) {
            asked |= SET_OF(variable);
        }
    }
    return asked;
}

// Keeps the other sizes at what they are in the input, as far as the rules allow.
static void hold_others(Solver *solver, const Input *input, int size) {
    const Rules *rules = solver->rules;
    FOR_EACH(other, rules->sizes & ~rules->structured & ~SET_OF(size)) {
        const Column *column = &input->columns[other];
        Range held;
        if (column->low <= column->high &&
            solver_probe(solver, other, (Range){column->low, column->high}, &held)) {
            solver->ranges[other] = held;
            solver_propagate(solver);
        }
    }
}

// The greatest value of an aggregate in the input.
static Wide greatest(const Input *input, const Expr *aggregate) {
    Wide most = 0;
    Cursor cursor;
    cursor_start(&cursor, input);
    for (size_t pass = 0; pass < input->extents[aggregate->scope].passes; pass++) {
        cursor_seek(&cursor, aggregate->scope, pass);
        if (cursor_passes(&cursor, aggregate->guard)) {
            Wide value = cursor_evaluate(&cursor, aggregate);
            most = MAX(most, value);
        }
    }
    return most;
}

// Whether a size that repeats is held down by a sum over its passes, as n is by `sum(n) <= 2e5`.
// Terms such as n*m cannot use a sum up exactly, so half of it is enough.
static bool shares_a_sum(const Rules *rules, const Input *input, int size) {
    int scope = rules->grammar->variables[size].scope;
    for (int i = 0; i < rules->aggregate_count; i++) {
        const Expr *sum = rules->aggregates[i];
        if (sum->kind == EXPR_SUM && scope_encloses(rules->grammar, sum->over, scope) &&
            greatest(input, sum) > rules->ranges[rules_slot(rules, sum)].high / 2) {
            return true;
        }
    }
    return false;
}

// The most that a size could be in an input like this one.
static Wide most_allowed(const Rules *rules, const Input *input, int size) {
    Wide reached = input->columns[size].high;
    Range stated = rules->ranges[size];
    if (reached >= stated.high || reached < stated.low) {
        return stated.high;
    }
    if (shares_a_sum(rules, input, size)) {
        return reached;
    }
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(rules, ranges);
    hold_others(&solver, input, size);
    solver.fixed = rules->grammar->scopes[rules->grammar->variables[size].scope].chain;
    Wide most = 0;
    return solver_settle(&solver, size, ranges[size].high, &most) ? most : reached;
}

static int first_short_size(Arena *arena, const Region *region, const Rules *rules,
                            const Recipe *recipe, const Input *input, Wide *asked) {
    Design design = {.rules = design_rules(arena, region, rules, recipe, 0)};
    if (!design.rules) {
        return NONE;
    }
    design_from_recipe(&design, recipe, false);
    FOR_EACH(size, asked_sizes(&design, recipe)) {
        const Column *column = &input->columns[size];
        if (column->low > column->high) {
            continue; // it occurs nowhere
        }
        *asked = most_allowed(design.rules, input, size);
        if (*asked > column->high) {
            return size;
        }
    }
    return NONE;
}

int recipe_short_size(const Region *region, const Rules *rules, const Recipe *recipe,
                      const Input *input, Wide *asked) {
    SCOPED_ARENA Arena scratch = {0};
    if (first_short_size(&scratch, region, rules, recipe, input, asked) == NONE) {
        return NONE; // and the chains, which take a step for each row, need no look
    }
    return first_short_size(&scratch, region, chains_bound_counts(&scratch, rules, VALUE_LIMIT),
                            recipe, input, asked);
}

bool input_shortfall(Arena *arena, const Input *input, const Region *region, const Recipe *recipe,
                     Shortfall *shortfall) {
    SCOPED_ARENA Arena scratch = {0};
    Error unused;
    const Rules *rules = region_rules(&scratch, region, recipe->narrow, &unused);
    Wide asked = 0;
    int size = rules ? recipe_short_size(region, rules, recipe, input, &asked) : NONE;
    if (size == NONE) {
        return false;
    }
    const Variable *variable = &input->grammar->variables[size];
    *shortfall = (Shortfall){variable->kind == VARIABLE_STRING
                                 ? arena_format(arena, "len(%s)", variable->name)
                                 : variable->name,
                             wide_clamp(asked), input->columns[size].high};
    return true;
}
