#include "grammar/plan/bounds_coverage.h"
#include "grammar/generate/generator.h"

#include <ctype.h>
#include <string.h>

// With this many passes for each alternative, all of them come up.
enum { PASSES_PER_BRANCH = 24, LONGEST_NAME = 24, TRIAL_SIZE = 200 };

Shapes *gauge_few_cases(Arena *arena, const Rules *rules) {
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
            (set_has(grammar->strings, size) ? shapes->lengths : shapes->values)[size] = SHAPE_MAX;
        } else if (count->kind == EXPR_VARIABLE) {
            shapes->values[count->variable] = SHAPE_MIN;
        }
    }
    return shapes;
}

Recipe gauge_plain_recipe(Arena *arena, const Rules *rules, int which) {
    static const char *const names[] = {"min", "max-lowest", "max-highest"};
    Shapes *shapes =
        which == PLAIN_HIGHEST ? gauge_few_cases(arena, rules) : ARENA_NEW(arena, Shapes, 1);
    shapes->lenient = true;
    shapes->all_values = which == PLAIN_HIGHEST ? SHAPE_MAX : SHAPE_MIN;
    return (Recipe){names[which], NULL, shapes,
                    which == PLAIN_SMALLEST ? SIZE_SMALLEST : SIZE_LARGEST};
}

// Whether a constraint may keep the values of a variable from all being the same.
static bool must_vary(const Rules *rules, int variable) {
    FactList facts = rules->roles[variable].facts;
    for (size_t i = 0; i < facts.count && !set_has(rules->grammar->strings, variable); i++) {
        const Fact *fact = facts.items[i];
        if (fact->no_repeats || (fact->kind->filter && fact->subjects[0] == variable)) {
            return true;
        }
    }
    return false;
}

// Follows a recipe on the ranges alone, as if all passes were alike, which costs next to nothing.
static bool sketch(Solver *solver, const Design *design) {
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
        Wide value = style->number == SHAPE_MIN
                         ? solver->ranges[variable].low
                         : solver_balance(solver, variable, style->largest ? rivals : 0);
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
static void foresee(Gauge *gauge, const Region *region, const Recipe *recipe, Range *reached) {
    SCOPED_ARENA Arena scratch = {0};
    Design design = {.rules = design_rules(&scratch, region, gauge->rules, recipe->shapes, 0)};
    if (!design.rules) {
        return;
    }
    design_from_recipe(&design, recipe, false);
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(design.rules, ranges);
    bool sketched = sketch(&solver, &design);
    gauge->too_large |=
        sketched && !recipe->shapes->aim && solver_least_volume(&solver) > VALUE_LIMIT;
    for (size_t i = 0; sketched && i < gauge->count; i++) {
        const Expr *expr = gauge->exprs[i];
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
        cursor.undefined = !cursor_passes(&cursor, expr->guard);
        int64_t value = cursor.undefined ? 0 : wide_clamp(cursor_evaluate(&cursor, expr));
        span = cursor.undefined ? span : (Span){MIN(span.low, value), MAX(span.high, value)};
    }
    return span;
}

// Whether an input can really be made with the measure at this value. Low ends are tried on small
// inputs, since the ranges alone miss such things as that one value is always sorted.
static bool is_made(const Gauge *gauge, const Region *region, Recipe recipe, size_t index,
                    int64_t end) {
    SCOPED_ARENA Arena scratch = {0};
    Shapes small = *recipe.shapes;
    Error unused;
    small.size_cap = TRIAL_SIZE;
    recipe.shapes = &small;
    const Input *input = input_generate(&scratch, region, &recipe, 1, &unused);
    return input && span_of(input, gauge->exprs[index]).low <= end;
}

// The smallest input is cheap enough to make.
static void observe_smallest(const Gauge *gauge, const Region *region, Range *reached) {
    SCOPED_ARENA Arena scratch = {0};
    Recipe recipe = gauge_plain_recipe(&scratch, gauge->rules, PLAIN_SMALLEST);
    Error unused;
    const Input *first = input_generate(&scratch, region, &recipe, 1, &unused);
    const Input *second = first ? input_generate(&scratch, region, &recipe, 2, &unused) : NULL;
    for (size_t i = 0; i < gauge->count; i++) {
        reached[i] = (Range){WIDE_LIMIT, -WIDE_LIMIT};
        if (second && !gauge->exprs[i]->guard.branches) {
            Span a = span_of(first, gauge->exprs[i]);
            Span b = span_of(second, gauge->exprs[i]);
            reached[i] = a.low <= a.high && a.low == b.low ? range_point(a.low) : reached[i];
        }
    }
}

// Such as "high-sum-n": safe in a file name, and unlike the others in any letter case.
static const char *aimed_name(Arena *arena, const Gauge *gauge, const char *measure, bool high) {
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
    for (size_t i = 0; i < gauge->aimed_count; i++) {
        if (strcmp(gauge->aimed[i].name, buffer_string(&name)) == 0) {
            buffer_format(&name, "_%zu", gauge->aimed_count);
        }
    }
    return arena_copy(arena, buffer_slice(&name));
}

// Whether the plan reaches an end of a measure, with one more recipe if need be.
static bool can_reach(Arena *arena, Gauge *gauge, const Region *region, size_t index, bool high,
                      Range *reached) {
    const Measure *measure = &gauge->measures[index];
    int64_t end = high ? measure->allowed.high : measure->allowed.low;
    if (range_has(reached[index], end)) {
        return true;
    }
    Shapes *shapes = ARENA_NEW(arena, Shapes, 1);
    *shapes = (Shapes){high ? SHAPE_MAX : SHAPE_MIN, .aim = gauge->exprs[index], .aim_value = end,
                       .aim_is_high = high, .lenient = true};
    Recipe recipe = {aimed_name(arena, gauge, measure->name, high), NULL, shapes, SIZE_LARGEST};
    // An end that the sizes settle leaves the values free to be random.
    if (!(gauge->exprs[index]->variables & ~gauge->rules->sizes)) {
        shapes->all_values = SHAPE_DEFAULT;
    }
    Range *trial = ARENA_NEW(arena, Range, gauge->count);
    memcpy(trial, reached, gauge->count * sizeof *trial);
    foresee(gauge, region, &recipe, trial);
    if (!range_has(trial[index], end) || (!high && !is_made(gauge, region, recipe, index, end))) {
        return false;
    }
    memcpy(reached, trial, gauge->count * sizeof *trial);
    *ARENA_PUSH(arena, gauge->aimed, gauge->aimed_count) = recipe;
    return true;
}

static Measure *add_measure(Arena *arena, Gauge *gauge, const Expr *expr, const char *name) {
    for (size_t i = 0; i < gauge->count; i++) {
        if (gauge->exprs[i]->key == expr->key) {
            return &gauge->measures[i];
        }
    }
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(gauge->rules, ranges);
    Range range = solver_range(&solver, expr);
    size_t count = gauge->count;
    *ARENA_PUSH(arena, gauge->exprs, count) = expr;
    Measure *measure = ARENA_PUSH(arena, gauge->measures, gauge->count);
    *measure =
        (Measure){name, expr->decimals, .allowed = {wide_clamp(range.low), wide_clamp(range.high)}};
    return measure;
}

// False for a sum whose number of parts the ranges do not tell: over alternatives or a triangle.
static bool is_foreseeable(const Grammar *grammar, const Expr *expr) {
    if (!expr) {
        return true;
    }
    bool uneven = expr->kind == EXPR_SUM &&
                  (expr->left->guard.branches || grammar->scopes[expr->over].count->positions);
    return !uneven && is_foreseeable(grammar, expr->left) && is_foreseeable(grammar, expr->right);
}

static void add_variables(Arena *arena, Gauge *gauge) {
    const Grammar *grammar = gauge->rules->grammar;
    for (int index = 0; index < grammar->variable_count; index++) {
        const Variable *variable = &grammar->variables[index];
        if (variable->words) {
            continue;
        }
        bool string = variable->kind == VARIABLE_STRING;
        Measure *measure =
            add_measure(arena, gauge, variable->expr,
                        string ? arena_format(arena, "len(%s)", variable->name) : variable->name);
        measure->wants_low = measure->wants_high =
            variable->kind != VARIABLE_TAG && !set_has(gauge->rules->structured, index);
        for (int i = 0; variable->guard.branches && i < gauge->rules->aggregate_count; i++) {
            const Expr *sum = gauge->rules->aggregates[i];
            measure->wants_high &= !set_has(sum->variables, index) || is_foreseeable(grammar, sum);
        }
    }
}

// A sum, a product or the like that a fact compares with a number.
static void add_bounded(Arena *arena, Gauge *gauge, const Fact *fact) {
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
    Measure *measure = add_measure(arena, gauge, expr, fact->names[!upper]);
    int gap = fact->relation == LESS;
    if (upper || fact->relation == EQUAL) {
        measure->allowed.high = MIN(measure->allowed.high, wide_clamp(bound->value - gap));
        measure->wants_high = is_foreseeable(gauge->rules->grammar, expr);
    }
    if (!upper || fact->relation == EQUAL) {
        measure->allowed.low = MAX(measure->allowed.low, wide_clamp(bound->value + gap));
        measure->wants_low = is_foreseeable(gauge->rules->grammar, expr);
    }
}

const Gauge *gauge_new(Arena *arena, const Region *region) {
    Gauge *gauge = ARENA_NEW(arena, Gauge, 1);
    Error unused;
    gauge->rules = region_rules(arena, region, NULL, &unused);
    if (!gauge->rules) {
        return gauge;
    }
    add_variables(arena, gauge);
    for (size_t i = 0; i < gauge->rules->all.count; i++) {
        add_bounded(arena, gauge, gauge->rules->all.items[i]);
    }
    Range *reached = ARENA_NEW(arena, Range, gauge->count);
    observe_smallest(gauge, region, reached);
    for (int which = PLAIN_LOWEST; which < PLAIN_COUNT; which++) {
        Recipe recipe = gauge_plain_recipe(arena, gauge->rules, which);
        foresee(gauge, region, &recipe, reached);
    }
    for (size_t i = 0; i < gauge->count; i++) {
        Measure *measure = &gauge->measures[i];
        measure->wants_high =
            measure->wants_high && can_reach(arena, gauge, region, i, true, reached);
        measure->wants_low =
            measure->wants_low && can_reach(arena, gauge, region, i, false, reached);
    }
    return gauge;
}

const Measure *gauge_measures(const Gauge *gauge, size_t *count) {
    *count = gauge->count;
    return gauge->measures;
}

void gauge_read(const Gauge *gauge, const Input *input, Span *seen) {
    for (size_t i = 0; i < gauge->count; i++) {
        seen[i] = span_of(input, gauge->exprs[i]);
    }
}
