// Draws and changes recipes, a variable at a time.
#include "grammar/recipe/draw_recipe.h"

#include "grammar/recipe/apply.h"
#include "grammar/recipe/draw_formula.h"

static void assign(Dice *dice, Shapes *shapes, int variable, bool is_length, Formula formula) {
    Formula *kept = arena_alloc_raw(dice->arena, 1, sizeof *kept);
    *kept = formula;
    shapes_assign(shapes, variable, is_length, kept);
}

static Formula single(Segment segment) {
    return (Formula){.segments = {segment}, .count = 1};
}

// Whether the variable counts cases, which have sizes of their own.
static bool counts_cases(const Rules *rules, int variable) {
    const Grammar *grammar = rules->grammar;
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        if (set_has(grammar->scopes[scope].count->variables, variable) &&
            grammar->scopes[scope].variables & rules->sizes & ~rules->structured &
                ~grammar->strings) {
            return true;
        }
    }
    return false;
}

// Most sizes are left at their largest, which the recipe's cap then decides.
static void draw_size(Dice *dice, Shapes *shapes, int variable) {
    const Grammar *grammar = dice->rules->grammar;
    bool is_length = set_has(grammar->strings, variable);
    bool repeats = grammar->variables[variable].scope != ROOT;
    (is_length ? shapes->lengths : shapes->values)[variable] = SHAPE_DEFAULT;
    (is_length ? shapes->length_formulas : shapes->formulas)[variable] = NULL;
    if (counts_cases(dice->rules, variable) && dice_chance(dice, 55)) {
        shapes->values[variable] = SHAPE_MIN;
    } else if (dice_chance(dice, (dice->is_orderly ? 10U : 30U) + (repeats ? 20U : 0U))) {
        assign(dice, shapes, variable, is_length, single(dice_size(dice, variable)));
    }
}

// The first variable of a tree or graph takes its shape, and the second its density.
static void draw_structure(Dice *dice, Shapes *shapes, int variable, const Fact *structure) {
    static const Shape trees[] = {SHAPE_RANDOM, SHAPE_RANDOM,      SHAPE_RANDOM, SHAPE_RANDOM,
                                  SHAPE_DEEP,   SHAPE_PATH,        SHAPE_PATH,   SHAPE_STAR,
                                  SHAPE_BINARY, SHAPE_CATERPILLAR, SHAPE_BROOM,  SHAPE_SPIDER,
                                  SHAPE_COMB,   SHAPE_DUMBBELL};
    static const Shape graphs[] = {SHAPE_GRID, SHAPE_LADDER, SHAPE_FAN, SHAPE_HUB};
    static const Shape densities[] = {SHAPE_DEFAULT, SHAPE_DEFAULT, SHAPE_DEFAULT, SHAPE_DEFAULT,
                                      SHAPE_DEFAULT, SHAPE_DEFAULT, SHAPE_SPARSE,  SHAPE_DENSE};
    if (dice->rules->grammar->variables[variable].scope == ROOT) {
        return;
    }
    if (variable == structure->subjects[0]) {
        bool is_named = !structure->is_tree && dice_chance(dice, dice->is_orderly ? 70 : 25);
        Formula formula =
            single((Segment){.shape = is_named ? DICE_PICK(dice, graphs) : DICE_PICK(dice, trees)});
        formula.unshuffled = dice_chance(dice, dice->is_orderly ? 70 : 25);
        assign(dice, shapes, variable, false, formula);
    } else if (!structure->is_tree && structure->kind->structure->rows_are_edges) {
        shapes->values[variable] = DICE_PICK(dice, densities);
    }
}

// Whether the variable lies on the edges of a graph whose shape has families of edges.
static bool weighs_families(const Rules *rules, const Shapes *shapes, int variable) {
    const Grammar *grammar = rules->grammar;
    FOR_EACH(end,
             rules->structured & grammar->scopes[grammar->variables[variable].scope].variables) {
        if (shape_definitions[shapes->values[end]].edge_family) {
            return true;
        }
    }
    return false;
}

// The slowest graphs have cheap edges in one family and dear ones in another.
static Formula draw_weights(Dice *dice, int variable) {
    static const Shape shapes[] = {SHAPE_MIN, SHAPE_MIN, SHAPE_LOW, SHAPE_UNIFORM, SHAPE_UNIFORM};
    Formula formula = {.count = SEGMENT_LIMIT, .join = JOIN_ACROSS};
    for (size_t i = 0; i < formula.count; i++) {
        formula.segments[i] = dice_chance(dice, 50) ? dice_column(dice, variable)
                                                    : (Segment){.shape = DICE_PICK(dice, shapes)};
    }
    if (dice_chance(dice, 65)) {
        formula.segments[SEGMENT_LIMIT - 1] = (Segment){.shape = SHAPE_MAX};
    }
    return formula;
}

static Formula draw_segments(Dice *dice, int variable) {
    bool is_text = set_has(dice->rules->grammar->strings, variable);
    Formula formula = {.count = 1};
    if (dice_chance(dice, dice->is_orderly ? 35 : 10)) {
        formula.count = dice_chance(dice, 75) ? 2 : 3;
        formula.join = dice_chance(dice, 70) ? JOIN_THEN : JOIN_ALTERNATING;
    }
    for (size_t i = 0; i < formula.count; i++) {
        formula.segments[i] = is_text ? dice_text(dice, variable) : dice_column(dice, variable);
    }
    return formula;
}

// Kinds of query come mixed, in turn, or one kind after the other.
static Formula draw_tag(Dice *dice) {
    static const Shape shapes[] = {SHAPE_UNIFORM, SHAPE_UNIFORM,  SHAPE_UNIFORM, SHAPE_UNIFORM,
                                   SHAPE_SORTED,  SHAPE_REVERSED, SHAPE_RUNS,    SHAPE_PERIODIC,
                                   SHAPE_SKEWED,  SHAPE_LOG};
    return single((Segment){.shape = DICE_PICK(dice, shapes)});
}

static void draw_values(Dice *dice, Shapes *shapes, int variable) {
    static const Shape big[] = {SHAPE_UNIFORM, SHAPE_LOG, SHAPE_LOG,      SHAPE_LOW,   SHAPE_HIGH,
                                SHAPE_MAX,     SHAPE_FEW, SHAPE_EXTREMES, SHAPE_SORTED};
    const Rules *rules = dice->rules;
    const Variable *declared = &rules->grammar->variables[variable];
    Formula formula;
    if (declared->is_big) {
        formula = single((Segment){.shape = DICE_PICK(dice, big)});
    } else if (declared->kind == VARIABLE_TAG) {
        formula = draw_tag(dice);
    } else if (declared->kind == VARIABLE_NUMBER && declared->scope == ROOT) {
        formula = single(dice_number(dice, variable));
    } else if (declared->kind == VARIABLE_NUMBER && weighs_families(rules, shapes, variable) &&
               dice_chance(dice, 75)) {
        formula = draw_weights(dice, variable);
    } else {
        formula = draw_segments(dice, variable);
    }
    assign(dice, shapes, variable, false, formula);
}

static void draw_variable(Dice *dice, Shapes *shapes, int variable) {
    const Rules *rules = dice->rules;
    const Fact *structure = rules->constraints[variable].structure;
    bool is_size = set_has(rules->sizes, variable);
    if (structure) {
        draw_structure(dice, shapes, variable, structure);
        return;
    }
    if (set_has(rules->structured | rules->grammar->facts.rules->structured, variable)) {
        return;
    }
    if (is_size && !rules->grammar->variables[variable].is_big) {
        draw_size(dice, shapes, variable);
    }
    if (!is_size || set_has(rules->grammar->strings, variable)) {
        draw_values(dice, shapes, variable);
    }
}

Shapes *shapes_draw(Arena *arena, const Rules *rules, const Literals *literals, uint64_t seed) {
    Shapes *shapes = ARENA_NEW(arena, Shapes, 1);
    Dice dice = dice_new(arena, rules, literals, seed);
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        draw_variable(&dice, shapes, variable);
    }
    return shapes;
}

static const Rules *rules_of(const Region *region) {
    return region->within ? region->within->rules : region->grammar->facts.rules;
}

const Recipe *recipe_draw(Arena *arena, const Region *region, const Literals *literals,
                          uint64_t seed) {
    Recipe *recipe = ARENA_NEW(arena, Recipe, 1);
    recipe->shapes = shapes_draw(arena, rules_of(region), literals, seed);
    return recipe;
}

static const Formula *copy_formula(Arena *arena, const Formula *formula) {
    if (!formula) {
        return NULL;
    }
    Formula *copy = ARENA_NEW(arena, Formula, 1);
    *copy = *formula;
    for (size_t i = 0; i < copy->count; i++) {
        Segment *segment = &copy->segments[i];
        segment->text.data = segment->text.size ? arena_copy(arena, segment->text) : NULL;
        segment->letters.data = segment->letters.size ? arena_copy(arena, segment->letters) : NULL;
    }
    return copy;
}

static Shapes *copy_shapes(Arena *arena, const Shapes *shapes) {
    Shapes *copy = ARENA_NEW(arena, Shapes, 1);
    if (shapes) {
        *copy = *shapes;
    }
    for (int variable = 0; variable < VARIABLE_LIMIT; variable++) {
        copy->formulas[variable] = copy_formula(arena, copy->formulas[variable]);
        copy->length_formulas[variable] = copy_formula(arena, copy->length_formulas[variable]);
    }
    return copy;
}

const Recipe *recipe_copy(Arena *arena, const Recipe *recipe) {
    Recipe *copy = ARENA_NEW(arena, Recipe, 1);
    *copy = *recipe;
    copy->shapes = copy_shapes(arena, recipe->shapes);
    return copy;
}

// A plain rise or fall, by a small step.
static Segment draw_ramp(Dice *dice, bool falls) {
    static const int64_t steps[] = {1, 1, 2, 3, 10};
    static const Placement placements[] = {PLACEMENT_LOW, PLACEMENT_LOW, PLACEMENT_MIDDLE,
                                           PLACEMENT_HIGH};
    Segment ramp = {SOURCE_INDEX, .maps = {{.kind = MAP_REVERSE}}, .map_count = falls};
    ramp.step = DICE_PICK(dice, steps);
    ramp.placement = DICE_PICK(dice, placements);
    return ramp;
}

// Makes one segment rise and its neighbour fall, so that each row is a trade between the two.
// Changing them one at a time seldom finds this, since neither half is slow by itself.
static void oppose_segments(Dice *dice, Formula *formula) {
    formula->count = MAX(formula->count, 2);
    size_t first = random_below(&dice->random, formula->count - 1);
    bool falls = dice_chance(dice, 50);
    formula->segments[first] = draw_ramp(dice, falls);
    formula->segments[first + 1] = draw_ramp(dice, !falls);
}

// Changes one or two segments of a column's formula, or else redraws the whole variable.
static void mutate_variable(Dice *dice, Shapes *shapes, int variable) {
    // Over the whole range. Most drawn columns keep to a band, which spoils these.
    static const Shape classic[] = {SHAPE_SORTED,     SHAPE_REVERSED,    SHAPE_ZIGZAG,
                                    SHAPE_ORGAN_PIPE, SHAPE_PRIME_STEPS, SHAPE_POWERS};
    const Rules *rules = dice->rules;
    const Variable *declared = &rules->grammar->variables[variable];
    bool is_text = declared->kind == VARIABLE_STRING && !declared->is_big;
    bool is_column = declared->kind == VARIABLE_NUMBER && declared->scope != ROOT &&
                     !set_has(rules->sizes | rules->structured, variable);
    if (!shapes->formulas[variable] || !(is_text || is_column) || dice_chance(dice, 35)) {
        draw_variable(dice, shapes, variable);
        return;
    }
    Formula formula = *shapes->formulas[variable];
    Segment *segment = &formula.segments[random_below(&dice->random, formula.count)];
    if (is_column && dice_chance(dice, formula.count > 1 ? 30 : 10)) {
        oppose_segments(dice, &formula);
    } else if (is_column && dice_chance(dice, 15)) {
        formula = single((Segment){.shape = DICE_PICK(dice, classic)});
    } else if (dice_chance(dice, 60)) {
        dice_adjust(dice, variable, segment);
    } else {
        *segment = is_text ? dice_text(dice, variable) : dice_column(dice, variable);
    }
    assign(dice, shapes, variable, false, formula);
}

const Recipe *recipe_mutate(Arena *arena, const Region *region, const Recipe *recipe,
                            const Literals *literals, uint64_t seed) {
    Recipe *mutant = ARENA_NEW(arena, Recipe, 1);
    Shapes *shapes = copy_shapes(arena, recipe->shapes);
    *mutant = *recipe;
    mutant->shapes = shapes;
    Dice dice = dice_new(arena, rules_of(region), literals, seed);
    size_t count = (size_t)region->grammar->variable_count;
    if (count) {
        mutate_variable(&dice, shapes, (int)random_below(&dice.random, count));
    }
    return mutant;
}
