#include "grammar/plan/bounds_coverage.h"
#include "grammar/generate/generator.h"

#include <ctype.h>
#include <string.h>

// With this many passes for each alternative, all of them come up.
enum { PASSES_PER_BRANCH = 24, LONGEST_NAME = 24, TRIAL_SIZE = 200 };

Shapes *coverage_few_cases(Arena *arena, const Rules *rules) {
    Shapes *shapes = ARENA_NEW(arena, Shapes, 1);
    const Grammar *grammar = rules->grammar;
    for (int i = 0; i < rules->aggregate_count; i++) {
        const Expr *sum = rules->aggregates[i];
        if (!rules_is_budget(rules, i) || sum->left->guard.branches) {
            continue;
        }
        const Expr *count = grammar->scopes[sum->over].count;
        if (sum->left->kind == EXPR_VARIABLE) {
            int size = sum->left->variable;
            Shape *of_size = set_has(grammar->strings, size) ? shapes->lengths : shapes->values;
            of_size[size] = SHAPE_MAX;
        } else if (count->kind == EXPR_VARIABLE) {
            shapes->values[count->variable] = SHAPE_MIN;
        }
    }
    return shapes;
}

Recipe coverage_plain_recipe(Arena *arena, const Rules *rules, int which) {
    static const char *const names[] = {"min", "max-lowest", "max-highest"};
    Shapes *shapes =
        which == PLAIN_HIGHEST ? coverage_few_cases(arena, rules) : ARENA_NEW(arena, Shapes, 1);
    shapes->lenient = true;
    shapes->all_values = which == PLAIN_HIGHEST ? SHAPE_MAX : SHAPE_MIN;
    return (Recipe){.name = names[which],
                    .shapes = shapes,
                    .size = which == PLAIN_SMALLEST ? SIZE_SMALLEST : SIZE_LARGEST};
}

// Whether a constraint may keep the values of a variable from all being the same.
static bool must_vary(const Rules *rules, int variable) {
    FactList facts = rules->constraints[variable].facts;
    for (size_t i = 0; i < facts.count && !set_has(rules->grammar->strings, variable); i++) {
        const Fact *fact = facts.items[i];
        if (fact->no_repeats || (fact->kind->filter && fact->subjects[0] == variable)) {
            return true;
        }
    }
    return false;
}

// Follows a recipe in the solver alone, without generating an input, as if all passes were alike.
static bool simulate(Solver *solver, const Design *design) {
    const Rules *rules = design->rules;
    const Grammar *grammar = rules->grammar;
    Set rest = grammar_variables(grammar) & ~rules->structured;
    while (rest) {
        int variable = set_first(rest & rules->sizes ? rest & rules->sizes : rest);
        const Style *style = &design->styles[variable];
        rest &= ~SET_OF(variable);
        if ((style->number != SHAPE_MIN && style->number != SHAPE_MAX) ||
            must_vary(rules, variable)) {
            continue;
        }
        Set rivals =
            rest & rules->sizes & grammar->scopes[grammar->variables[variable].scope].variables;
        Wide value = solver->ranges[variable].low;
        if (style->number == SHAPE_MAX) {
            value = solver_balance(solver, variable, style->largest ? rivals : 0);
        }
        if (!solver_settle(solver, variable, value, &value)) {
            return false;
        }
        solver->ranges[variable] = range_point(value);
        if (!solver_propagate(solver)) {
            return false;
        }
    }
    return true;
}

// Whether the expression is sure to have a value: its scopes are not empty, and there are enough
// rows for its alternative to come up.
static bool surely_occurs(Solver *solver, const Expr *expr) {
    const Grammar *grammar = solver->rules->grammar;
    Wide passes = 1;
    FOR_EACH(scope, grammar->scopes[expr->scope].chain) {
        passes =
            wide_multiply(passes, MAX(solver_range(solver, grammar->scopes[scope].count).low, 0));
    }
    if (!expr->guard.branches) {
        return passes > 0;
    }
    const Variable *tag = &grammar->variables[expr->guard.tag];
    bool possible = false;
    for (size_t i = 0; i < tag->tag_count; i++) {
        possible |= expr->guard.branches >> i & 1 &&
                    solver_probe(solver, expr->guard.tag, range_point(tag->tags[i]), NULL);
    }
    return possible && passes >= PASSES_PER_BRANCH * (Wide)tag->tag_count;
}

// Widens each measure's span by what the recipe is sure to reach.
static void predict(BoundsCoverage *coverage, const Region *region, const Recipe *recipe,
                    Range *reached) {
    SCOPED_ARENA Arena scratch = {0};
    Design design = {.rules = design_rules(&scratch, region, coverage->rules, recipe, 0)};
    if (!design.rules) {
        return;
    }
    design_from_recipe(&design, recipe, false);
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(design.rules, ranges);
    bool simulated = simulate(&solver, &design);
    coverage->too_large |=
        simulated && !recipe->shapes->aim && solver_least_volume(&solver) > VALUE_LIMIT;
    for (size_t i = 0; simulated && i < coverage->count; i++) {
        const Expr *expr = coverage->exprs[i];
        Range range = solver_range(&solver, expr);
        Shape shape =
            expr->kind == EXPR_VARIABLE ? design.styles[expr->variable].number : SHAPE_DEFAULT;
        if (shape == SHAPE_MIN || shape == SHAPE_MAX) {
            range = range_point(shape == SHAPE_MIN ? range.low : range.high);
        }
        if (range_is_point(range) && surely_occurs(&solver, expr)) {
            reached[i] = (Range){MIN(reached[i].low, range.low), MAX(reached[i].high, range.high)};
        }
    }
}

static Span span_of(const Input *input, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        return (Span){input->columns[expr->variable].low, input->columns[expr->variable].high};
    }
    Span span = {INT64_MAX, INT64_MIN};
    Cursor cursor;
    cursor_start(&cursor, input);
    for (size_t pass = 0; pass < input->extents[expr->scope].passes; pass++) {
        cursor_seek(&cursor, expr->scope, pass);
        if (!cursor_passes(&cursor, expr->guard)) {
            continue;
        }
        cursor.undefined = false;
        int64_t value = wide_clamp(cursor_evaluate(&cursor, expr));
        if (!cursor.undefined) {
            span = (Span){MIN(span.low, value), MAX(span.high, value)};
        }
    }
    return span;
}

// Whether a small input really reaches the low end of a measure. The ranges alone can be wrong
// about that: they miss, for example, that a single value is always sorted.
static bool is_made(const BoundsCoverage *coverage, const Region *region, Recipe recipe,
                    size_t index, int64_t end) {
    SCOPED_ARENA Arena scratch = {0};
    Shapes small = *recipe.shapes;
    Error unused;
    small.size_cap = TRIAL_SIZE;
    recipe.shapes = &small;
    const Input *input = input_generate(&scratch, region, &recipe, 1, &unused);
    return input && span_of(input, coverage->exprs[index]).low <= end;
}

// Starts `reached` from the smallest input, which is cheap to generate. A value counts if two seeds
// both give it.
static void observe_smallest(const BoundsCoverage *coverage, const Region *region, Range *reached) {
    SCOPED_ARENA Arena scratch = {0};
    Recipe recipe = coverage_plain_recipe(&scratch, coverage->rules, PLAIN_SMALLEST);
    Error unused;
    const Input *first = input_generate(&scratch, region, &recipe, 1, &unused);
    const Input *second = first ? input_generate(&scratch, region, &recipe, 2, &unused) : NULL;
    for (size_t i = 0; i < coverage->count; i++) {
        reached[i] = (Range){WIDE_LIMIT, -WIDE_LIMIT};
        if (second && !coverage->exprs[i]->guard.branches) {
            Span a = span_of(first, coverage->exprs[i]);
            Span b = span_of(second, coverage->exprs[i]);
            reached[i] = a.low <= a.high && a.low == b.low ? range_point(a.low) : reached[i];
        }
    }
}

// Such as "high-sum-n": safe in a file name, and unlike the others in any letter case.
static const char *aimed_name(Arena *arena, const BoundsCoverage *coverage, const char *measure,
                              bool high) {
    SCOPED_BUFFER Buffer name = {0};
    buffer_add_text(&name, high ? "high" : "low");
    bool gap = true;
    for (const char *at = measure; *at && name.size < LONGEST_NAME; at++) {
        bool plain = isascii((unsigned char)*at) && isalnum((unsigned char)*at);
        if (plain) {
            buffer_format(&name, "%s%c", gap ? "-" : "", tolower((unsigned char)*at));
        }
        gap = !plain;
    }
    for (size_t i = 0; i < coverage->aimed_count; i++) {
        if (strcmp(coverage->aimed[i].name, buffer_string(&name)) == 0) {
            buffer_format(&name, "_%zu", coverage->aimed_count);
        }
    }
    return arena_copy(arena, buffer_slice(&name));
}

// Whether the plan reaches an end of a measure, with one more recipe if need be.
static bool can_reach(Arena *arena, BoundsCoverage *coverage, const Region *region, size_t index,
                      bool high, Range *reached) {
    const Measure *measure = &coverage->measures[index];
    int64_t end = high ? measure->allowed.high : measure->allowed.low;
    if (range_has(reached[index], end)) {
        return true;
    }
    Shapes *shapes = ARENA_NEW(arena, Shapes, 1);
    *shapes = (Shapes){high ? SHAPE_MAX : SHAPE_MIN, .aim = coverage->exprs[index],
                       .aim_value = end, .aim_is_high = high, .lenient = true};
    Recipe recipe = {.name = aimed_name(arena, coverage, measure->name, high),
                     .shapes = shapes,
                     .size = SIZE_LARGEST};
    // An end that the sizes settle leaves the values free to be random.
    if (!(coverage->exprs[index]->variables & ~coverage->rules->sizes)) {
        shapes->all_values = SHAPE_DEFAULT;
    }
    Range *trial = ARENA_NEW(arena, Range, coverage->count);
    memcpy(trial, reached, coverage->count * sizeof *trial);
    predict(coverage, region, &recipe, trial);
    if (!range_has(trial[index], end) ||
        (!high && !is_made(coverage, region, recipe, index, end))) {
        return false;
    }
    memcpy(reached, trial, coverage->count * sizeof *trial);
    *ARENA_PUSH(arena, coverage->aimed, coverage->aimed_count) = recipe;
    return true;
}

static Measure *add_measure(Arena *arena, BoundsCoverage *coverage, const Expr *expr,
                            const char *name) {
    for (size_t i = 0; i < coverage->count; i++) {
        if (coverage->exprs[i]->key == expr->key) {
            return &coverage->measures[i];
        }
    }
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(coverage->rules, ranges);
    Range range = solver_range(&solver, expr);
    size_t count = coverage->count;
    *ARENA_PUSH(arena, coverage->exprs, count) = expr;
    Measure *measure = ARENA_PUSH(arena, coverage->measures, coverage->count);
    *measure =
        (Measure){name, expr->decimals, .allowed = {wide_clamp(range.low), wide_clamp(range.high)}};
    return measure;
}

// False for a sum whose number of terms the ranges do not give, such as one over alternatives or
// over a triangle.
static bool is_predictable(const Grammar *grammar, const Expr *expr) {
    if (!expr) {
        return true;
    }
    bool uneven = expr->kind == EXPR_SUM &&
                  (expr->left->guard.branches || grammar->scopes[expr->over].count->positions);
    return !uneven && is_predictable(grammar, expr->left) && is_predictable(grammar, expr->right);
}

// Whether a variable's values are the vertices of a graph, whose ends are no bounds to reach.
static bool holds_vertices(const Rules *rules, int variable) {
    FactList facts = rules->constraints[variable].facts;
    bool named = false;
    for (size_t i = 0; i < facts.count; i++) {
        named |= facts.items[i]->names_vertices;
    }
    return named || set_has(rules->structured, variable);
}

static void add_variables(Arena *arena, BoundsCoverage *coverage) {
    const Grammar *grammar = coverage->rules->grammar;
    for (int index = 0; index < grammar->variable_count; index++) {
        const Variable *variable = &grammar->variables[index];
        if (variable->words) {
            continue;
        }
        bool string = variable->kind == VARIABLE_STRING;
        Measure *measure =
            add_measure(arena, coverage, variable->expr,
                        string ? arena_format(arena, "len(%s)", variable->name) : variable->name);
        measure->wants_low =
            variable->kind != VARIABLE_TAG && !holds_vertices(coverage->rules, index);
        measure->wants_high = measure->wants_low;
        for (int i = 0; variable->guard.branches && i < coverage->rules->aggregate_count; i++) {
            const Expr *sum = coverage->rules->aggregates[i];
            measure->wants_high &= !set_has(sum->variables, index) || is_predictable(grammar, sum);
        }
    }
}

// A sum, a product or the like that a fact compares with a number.
static void add_bounded(Arena *arena, BoundsCoverage *coverage, const Fact *fact) {
    if (!relation_bounds(fact->relation) || !fact->names[0]) {
        return;
    }
    bool upper = fact->right->kind == EXPR_NUMBER;
    const Expr *expr = upper ? fact->left : fact->right;
    const Expr *bound = upper ? fact->right : fact->left;
    bool is_computed = expr_form(expr) == FORM_OPERATION || expr_is_aggregate(expr);
    if (bound->kind != EXPR_NUMBER || !is_computed || expr->kind == EXPR_REMAINDER ||
        expr->positions || expr->decimals > 18 || !wide_is_narrow(bound->value)) {
        return;
    }
    Measure *measure = add_measure(arena, coverage, expr, fact->names[!upper]);
    int gap = fact->relation == LESS;
    if (upper || fact->relation == EQUAL) {
        measure->allowed.high = MIN(measure->allowed.high, wide_clamp(bound->value - gap));
        measure->wants_high = is_predictable(coverage->rules->grammar, expr);
    }
    if (!upper || fact->relation == EQUAL) {
        measure->allowed.low = MAX(measure->allowed.low, wide_clamp(bound->value + gap));
        measure->wants_low = is_predictable(coverage->rules->grammar, expr);
    }
}

static size_t count_ends(const BoundsCoverage *coverage, const Range *reached) {
    size_t count = 0;
    for (size_t i = 0; i < coverage->count; i++) {
        count += range_has(reached[i], coverage->measures[i].allowed.low);
        count += range_has(reached[i], coverage->measures[i].allowed.high);
    }
    return count;
}

const BoundsCoverage *coverage_new(Arena *arena, const Region *region) {
    BoundsCoverage *coverage = ARENA_NEW(arena, BoundsCoverage, 1);
    Error unused;
    coverage->rules = region_rules(arena, region, NULL, &unused);
    if (!coverage->rules) {
        return coverage;
    }
    add_variables(arena, coverage);
    for (size_t i = 0; i < coverage->rules->all.count; i++) {
        add_bounded(arena, coverage, coverage->rules->all.items[i]);
    }
    Range *reached = ARENA_NEW(arena, Range, coverage->count);
    observe_smallest(coverage, region, reached);
    Recipe highest = coverage_plain_recipe(arena, coverage->rules, PLAIN_HIGHEST);
    Recipe lowest = coverage_plain_recipe(arena, coverage->rules, PLAIN_LOWEST);
    predict(coverage, region, &highest, reached);
    size_t ends = count_ends(coverage, reached);
    predict(coverage, region, &lowest, reached);
    coverage->needs_lowest = count_ends(coverage, reached) > ends;
    for (size_t i = 0; i < coverage->count; i++) {
        Measure *measure = &coverage->measures[i];
        measure->wants_high =
            measure->wants_high && can_reach(arena, coverage, region, i, true, reached);
        measure->wants_low =
            measure->wants_low && can_reach(arena, coverage, region, i, false, reached);
    }
    return coverage;
}

const Measure *coverage_measures(const BoundsCoverage *coverage, size_t *count) {
    *count = coverage->count;
    return coverage->measures;
}

void coverage_read(const BoundsCoverage *coverage, const Input *input, Span *seen) {
    for (size_t i = 0; i < coverage->count; i++) {
        seen[i] = span_of(input, coverage->exprs[i]);
    }
}
