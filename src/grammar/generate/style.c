#include "grammar/generate/generator.h"

enum { SMALL_CAP = 16, PINNED_ATTEMPTS = 2, AIMED_ATTEMPTS = 6, MOST_SLACK = 16 };

// The other end of a range `l <= r` within one pass, or NONE.
static int range_partner(const Rules *rules, int variable, bool as_start) {
    const Variable *variables = rules->grammar->variables;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        int other = set_first(fact->direct & ~SET_OF(variable));
        if (other != NONE && relation_is_less(fact->relation) &&
            variables[other].scope == variables[variable].scope &&
            !(fact->direct & (rules->sizes | rules->structured)) &&
            (as_start ? fact_relates(fact, variable, other)
                      : fact_relates(fact, other, variable))) {
            return other;
        }
    }
    return NONE;
}

Set rules_range_ends(const Rules *rules) {
    Set ends = 0;
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        int other = range_partner(rules, variable, true);
        ends |= other == NONE ? 0 : SET_OF(variable) | SET_OF(other);
    }
    return ends;
}

// Whether the fact is like `u <= n`, `u < n` or `u <= n-1`, where u repeats and counts from 0 or 1.
static bool bounds_an_index(const Rules *rules, const Fact *fact, int bound) {
    if (!relation_is_less(fact->relation) || fact->left->kind != EXPR_VARIABLE ||
        fact->left->scope == fact->right->scope || fact->left->decimals) {
        return false;
    }
    const Expr *right = fact->right;
    right = right->kind == EXPR_SUBTRACT && right->right->kind == EXPR_NUMBER ? right->left : right;
    const Variable *index = &rules->grammar->variables[fact->left->variable];
    return right->kind == EXPR_VARIABLE && right->variable == bound &&
           index->kind == VARIABLE_NUMBER &&
           range_has((Range){0, 2}, rules->ranges[fact->left->variable].low);
}

static Set find_index_bounds(const Rules *rules) {
    Set bounds = 0;
    Set busy = rules->sizes | rules->structured | rules->grammar->tags;
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        Range unused;
        FOR_EACH(variable, fact_bound(fact, &unused) == NONE ? fact->variables & ~busy : 0) {
            // No solution keeps an array as long as 1e9, so such a number bounds plain values.
            if (rules->ranges[variable].high <= VALUE_LIMIT &&
                bounds_an_index(rules, fact, variable)) {
                bounds |= SET_OF(variable);
            } else {
                busy |= SET_OF(variable);
            }
        }
    }
    return bounds & ~busy & rules->grammar->scopes[ROOT].variables;
}

Set recipe_index_bounds(const Recipe *recipe, const Rules *rules) {
    const Shapes *shapes = recipe->shapes;
    // The shape that a test's entry gives to all of its variables covers these too.
    bool shaped = shapes && !shapes->lenient &&
                  (shapes->all_values != SHAPE_DEFAULT || shapes->all_structures != SHAPE_DEFAULT);
    bool full = recipe->size == SIZE_LARGEST && !recipe->size_cap && !(shapes && shapes->size_cap);
    return full && !shaped && !recipe->first_plan ? find_index_bounds(rules) : 0;
}

static void shape_ranges(Design *design, Set variables, Shape shape) {
    for (int start = 0; start < design->rules->grammar->variable_count; start++) {
        int end = range_partner(design->rules, start, true);
        if (end == NONE || !(variables & (SET_OF(start) | SET_OF(end)))) {
            continue;
        }
        Shape *start_shape = &design->styles[start].number;
        Shape *end_shape = &design->styles[end].number;
        // For a short range, the end that is drawn first goes anywhere, and the other stays near
        // it.
        if (shape == SHAPE_LONG) {
            *start_shape = SHAPE_LOW;
            *end_shape = SHAPE_HIGH;
        } else if (start < end) {
            *start_shape = SHAPE_UNIFORM;
            *end_shape = SHAPE_LOW;
        } else {
            *start_shape = SHAPE_HIGH;
            *end_shape = SHAPE_UNIFORM;
        }
    }
}

static void shape_structure(Design *design, const Fact *structure, Shape shape) {
    const Expr *edges = design->rules->grammar->scopes[structure->scope].count;
    bool counted = structure->kind->structure->rows_are_edges && edges->kind == EXPR_VARIABLE &&
                   structure->left->kind == EXPR_VARIABLE;
    // Where the rows are not edges, the structure decides how many edges it has.
    bool own_density = !structure->kind->structure->rows_are_edges && !structure->is_tree &&
                       (shape == SHAPE_SPARSE || shape == SHAPE_DENSE);
    if (shape_is_for_trees(shape) || own_density) {
        design->styles[structure->subjects[0]].content = shape;
    } else if (counted && shape == SHAPE_SPARSE) {
        design->styles[edges->variable].vertices = structure->left;
    } else if (counted && shape == SHAPE_DENSE) {
        design->styles[structure->left->variable].edges = edges;
    }
}

static void apply_shape(Design *design, Set variables, Shape shape) {
    const Rules *rules = design->rules;
    if (shape == SHAPE_LONG || shape == SHAPE_SHORT) {
        shape_ranges(design, variables, shape);
        return;
    }
    FOR_EACH(variable, shape == SHAPE_DEFAULT ? 0 : variables) {
        Style *style = &design->styles[variable];
        if (rules->constraints[variable].structure) {
            shape_structure(design, rules->constraints[variable].structure, shape);
        } else if (shape_is_for_values(shape) || shape == SHAPE_RANDOM) {
            Shape values = shape == SHAPE_RANDOM ? SHAPE_UNIFORM : shape;
            if (set_has(rules->grammar->strings, variable)) {
                style->content = values;
            } else {
                style->number = values;
                style->largest = false;
            }
        }
    }
}

static Shape size_shape(SizeChoice size) {
    switch (size) {
    case SIZE_LARGEST:
        return SHAPE_MAX;
    case SIZE_SMALLEST:
        return SHAPE_MIN;
    case SIZE_RANDOM:
        break;
    }
    return SHAPE_UNIFORM;
}

static void apply_formulas(Design *design, const Shapes *shapes, int variable) {
    const Fact *structure = design->rules->constraints[variable].structure;
    const Formula *formula = shapes->formulas[variable];
    Style *style = &design->styles[variable];
    if (!formula) {
        return;
    }
    if (structure && formula->unshuffled) {
        design->styles[structure->subjects[0]].content_formula = formula;
    } else if (set_has(design->rules->grammar->strings, variable)) {
        style->content_formula = formula;
    } else if (!structure && !formula->unshuffled) {
        style->number_formula = formula;
    }
}

void design_from_recipe(Design *design, const Recipe *recipe, bool plain) {
    const Rules *rules = design->rules;
    const Shapes *shapes = recipe->shapes;
    int count = rules->grammar->variable_count;
    for (int variable = 0; variable < count; variable++) {
        bool size = set_has(rules->sizes, variable);
        design->styles[variable] =
            (Style){size ? size_shape(recipe->size) : SHAPE_UNIFORM, SHAPE_UNIFORM,
                    .largest = size && recipe->size == SIZE_LARGEST};
    }
    Set index_bounds = recipe_index_bounds(recipe, rules);
    FOR_EACH(variable, index_bounds) {
        design->styles[variable].number = SHAPE_MAX;
    }
    design->size_cap = recipe->size_cap ? recipe->size_cap : design->size_cap;
    design->caps_each |= recipe->size_cap && recipe->variation != VARY_SIZES;
    // A cap bounds a big integer's digits, and `bits` lets some pass it.
    Random random = generator_stream(design->seed, STREAM_STYLES);
    for (int variable = 0; design->caps_each && variable < count; variable++) {
        design->styles[variable].bits = (int)random_below(&random, 64);
    }
    if (!shapes) {
        return;
    }
    design->size_cap = recipe->size_cap ? recipe->size_cap : shapes->size_cap;
    Set values = grammar_variables(rules->grammar) & ~index_bounds &
                 (~rules->sizes | rules->grammar->strings | rules->structured);
    // Queries of one kind only would test little, so tags take no shape but an order.
    bool orders = shapes->all_values == SHAPE_SORTED || shapes->all_values == SHAPE_REVERSED;
    if (!plain) {
        apply_shape(design, orders ? values : values & ~rules->grammar->tags, shapes->all_values);
    }
    apply_shape(design, shapes->all_structures == SHAPE_RANDOM ? 0 : values,
                shapes->all_structures);
    for (int variable = 0; variable < count; variable++) {
        bool kept = !plain || !set_has(values & ~rules->structured, variable);
        apply_shape(design, kept ? SET_OF(variable) : 0, shapes->values[variable]);
        // A formula may leave a size no choice, so it gives way once sizes may stray.
        bool strays = plain && design->slack;
        if (kept && !strays) {
            apply_formulas(design, shapes, variable);
        }
        if (shapes->lengths[variable] != SHAPE_DEFAULT) {
            design->styles[variable].number = shapes->lengths[variable];
            design->styles[variable].number_formula =
                strays ? NULL : shapes->length_formulas[variable];
            design->styles[variable].largest = false;
        }
    }
}

#define PICK(random, choices) ((choices)[random_below((random), COUNT_OF(choices))])

void design_at_random(Design *design) {
    static const Shape sizes[] = {SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_UNIFORM,
                                  SHAPE_MAX,     SHAPE_HIGH,    SHAPE_LOG};
    static const Shape values[] = {SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_UNIFORM,  SHAPE_UNIFORM,
                                   SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_LOG,      SHAPE_LOG,
                                   SHAPE_MIN,     SHAPE_MAX,     SHAPE_EXTREMES, SHAPE_EQUAL,
                                   SHAPE_FEW,     SHAPE_FEW,     SHAPE_SORTED,   SHAPE_REVERSED,
                                   SHAPE_LOW,     SHAPE_HIGH,    SHAPE_PERIODIC, SHAPE_PALINDROME};
    static const Shape trees[] = {SHAPE_RANDOM,      SHAPE_RANDOM, SHAPE_RANDOM,
                                  SHAPE_DEEP,        SHAPE_PATH,   SHAPE_STAR,
                                  SHAPE_CATERPILLAR, SHAPE_BINARY, SHAPE_BROOM};
    static const Scale scales[] = {SCALE_TINY,   SCALE_TINY,  SCALE_TINY,  SCALE_MIDDLE,
                                   SCALE_MIDDLE, SCALE_WHOLE, SCALE_WHOLE, SCALE_TOP,
                                   SCALE_TOP,    SCALE_BOTTOM};
    const Rules *rules = design->rules;
    Random random = generator_stream(design->seed, STREAM_STYLES);
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        Style *style = &design->styles[variable];
        bool size = set_has(rules->sizes, variable);
        *style = (Style){.number = size ? PICK(&random, sizes) : PICK(&random, values)};
        style->content =
            rules->constraints[variable].structure ? PICK(&random, trees) : PICK(&random, values);
        style->scale =
            size || rules->constraints[variable].listed ? SCALE_WHOLE : PICK(&random, scales);
        style->bits = (int)random_below(&random, 64);
    }
}

static Range size_window(Generator *generator, int variable, Range range) {
    const Design *design = generator->design;
    const Style *style = &design->styles[variable];
    Solver *solver = &generator->solver;
    if (design->size_cap) {
        Wide cap = (Wide)design->size_cap + design->slack;
        range.high = range_nearest(
            range, cap > SMALL_CAP
                       ? solver_affordable(solver, variable, MAX(cap, SMALL_CAP * SMALL_CAP))
                       : cap);
        range.high = design->caps_each ? range_nearest(range, cap) : range.high;
    }
    if (style->vertices) {
        range.high = range_nearest(range, solver_range(solver, style->vertices).high - 1);
    }
    if (style->edges) {
        Wide edges = MAX(solver_range(solver, style->edges).high, 0);
        range.high = range_nearest(range, (1 + wide_root(8 * edges + 1, 2)) / 2);
    }
    // After failures, sizes back away from their extreme: upwards a little, downwards up to half.
    Random random = generator_stream(design->seed, STREAM_SLACK + variable);
    Wide width = range.high - range.low;
    if (design->slack && style->number == SHAPE_MIN) {
        range.low += random_between(&random, 0, wide_clamp(MIN(width, design->slack)));
    } else if (design->slack && style->number == SHAPE_MAX) {
        Wide most =
            (width * MIN(design->slack, MOST_SLACK) + 2 * MOST_SLACK - 1) / (2 * MOST_SLACK);
        range.high -= random_between(&random, 0, wide_clamp(most));
    }
    return range;
}

Range generator_lengths_for_distinct(const Generator *generator, int variable, Range range,
                                     size_t count) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    while (constraints->alphabet.size > 1 && constraints_forbid_repeats(constraints) &&
           range.low < range.high &&
           wide_power((Wide)constraints->alphabet.size, range.low) < 2 * (Wide)count - 1) {
        range.low++;
    }
    return range;
}

// Under `a != b`, values of a that may repeat could leave b none. So they keep to a part of their
// range.
static Range leave_values(const Generator *generator, int variable, Range range) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    Set waiting = 0;
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *fact = constraints->facts.items[i];
        waiting |= fact->kind->filter && fact->subject_count == 1 ? fact->constrains : 0;
    }
    if (!(waiting & ~generator->solver.known & ~SET_OF(variable)) ||
        constraints_forbid_repeats(constraints)) {
        return range;
    }
    Random random = generator_stream(generator->design->seed, STREAM_SLACK + variable);
    Wide width = (range.high - range.low) >> random_between(&random, 1, 4);
    range.low += random_between(&random, 0, wide_clamp(range.high - range.low - width));
    return (Range){range.low, range.low + width};
}

Range generator_window(Generator *generator, int variable, Range range, size_t count) {
    const Style *style = &generator->design->styles[variable];
    bool has_band = style->number_formula && formula_is_band(style->number_formula) &&
                    !generator->rules->constraints[variable].listed;
    if (set_has(generator->rules->sizes, variable)) {
        range = size_window(generator, variable,
                            generator_lengths_for_distinct(generator, variable, range, count));
        return has_band ? formula_window(style->number_formula, range, range, 0) : range;
    }
    if (has_band) {
        range =
            formula_window(style->number_formula, generator->rules->ranges[variable], range, count);
    }
    range = generator->design->careful ? leave_values(generator, variable, range) : range;
    Wide width = range.high - range.low;
    if (width == 0) {
        return range;
    }
    // The window reaches this far to each side of its anchor.
    Wide reach = (Wide)generator->design->size_cap + style->bits % 4;
    Wide anchor = range_nearest(range, 0);
    switch (style->scale) {
    case SCALE_WHOLE:
        return range;
    case SCALE_TINY:
        break;
    case SCALE_MIDDLE:
        reach = (Wide)2 << style->bits % (64 - __builtin_clzll((uint64_t)width));
        break;
    case SCALE_TOP:
    case SCALE_BOTTOM:
        reach = style->bits % 2 ? reach : width / 8;
        anchor = style->scale == SCALE_TOP ? range.high : range.low;
        break;
    }
    reach = MAX(reach, (Wide)count);
    return range_meet(range, (Range){anchor - reach, anchor + reach});
}

// Makes a size or a single number with the shape `min` or `max` reach that end, by adding it as a
// fact, so that the other variables make room for it.
static const Rules *pin_extremes(Arena *arena, const Rules *rules, const Shapes *shapes) {
    const Grammar *grammar = rules->grammar;
    FOR_EACH(variable, (rules->sizes | grammar->scopes[ROOT].variables) & ~rules->structured) {
        Shape shape = set_has(grammar->strings, variable) ? shapes->lengths[variable]
                                                          : shapes->values[variable];
        const Formula *formula = set_has(grammar->strings, variable)
                                     ? shapes->length_formulas[variable]
                                     : shapes->formulas[variable];
        if (!formula && (shape == SHAPE_MIN || shape == SHAPE_MAX)) {
            Range range = rules->ranges[variable];
            const Rules *pinned =
                rules_reach(arena, rules, grammar->variables[variable].expr,
                            shape == SHAPE_MAX ? range.high : range.low, shape == SHAPE_MAX, true);
            rules = pinned ? pinned : rules;
        }
    }
    return rules;
}

const Rules *design_rules(Arena *arena, const Region *region, const Rules *rules,
                          const Recipe *recipe, int attempt) {
    const Shapes *shapes = recipe->shapes;
    // Under a cap, an extreme is only as far as the capped sizes allow.
    const Rules *aimed = shapes && !recipe->size_cap && attempt < AIMED_ATTEMPTS
                             ? pin_extremes(arena, rules, shapes)
                             : rules;
    if (shapes && shapes->aim && attempt < AIMED_ATTEMPTS) {
        const Rules *base = aimed;
        aimed = attempt < PINNED_ATTEMPTS ? rules_reach(arena, base, shapes->aim, shapes->aim_value,
                                                        shapes->aim_is_high, true)
                                          : NULL;
        aimed = aimed ? aimed
                      : rules_reach(arena, base, shapes->aim, shapes->aim_value,
                                    shapes->aim_is_high, false);
    }
    const Rules *escaped = region_escape(arena, region, aimed, (uint64_t)attempt);
    return escaped ? escaped : region_escape(arena, region, rules, (uint64_t)attempt);
}
