// Plan 2: see docs/grammar/plan.md.
#include "grammar/plan.h"

#include "grammar/generate/generator.h"
#include "grammar/plan/pack.h"
#include "grammar/plan/recipe_list.h"
#include "grammar/recipe/apply.h"
#include "grammar/recipe/draw_recipe.h"

enum {
    LESSER_TESTS = 48, // the tests from the pools below full size, in a problem without subtasks
    LEAST_LESSER_TESTS = 12,
    SCORED_LESSER_TESTS = 4, // where each test scores
    MIXED_TESTS = 2,
    MIXED_CANDIDATES = 2,   // for each test
    CHEAP_INPUT = 5000,     // an input of up to this many values costs next to nothing
    SMALL_PARAMETER = 1000, // has up to this many values
    USUAL_FIXED_TESTS = 14,
};

// The maximal inputs, those that matter most first: a long plan loses the last ones.
static const Template templates[] = {
    {"max", ALWAYS, SHAPE_DEFAULT, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-log", ALWAYS, SHAPE_LOG, SHAPE_DEEP, SHAPE_DEFAULT},
    {"max-path", TREES | GRAPHS, SHAPE_DEFAULT, SHAPE_SPARSE, SHAPE_PATH},
    {"max-star", TREES | GRAPHS, SHAPE_DEFAULT, SHAPE_SPARSE, SHAPE_STAR},
    {"max-caterpillar", TREES, SHAPE_DEFAULT, SHAPE_CATERPILLAR, SHAPE_DEFAULT},
    {"max-binary", TREES, SHAPE_DEFAULT, SHAPE_BINARY, SHAPE_DEFAULT},
    {"max-broom", TREES, SHAPE_DEFAULT, SHAPE_BROOM, SHAPE_DEFAULT},
    {"max-dense", GRAPHS, SHAPE_DEFAULT, SHAPE_DENSE, SHAPE_DEFAULT},
    {"max-ladder", GRAPHS, SHAPE_DEFAULT, SHAPE_DEFAULT, SHAPE_LADDER},
    {"max-long", RANGES, SHAPE_DEFAULT, SHAPE_LONG, SHAPE_DEFAULT},
    {"max-short", RANGES, SHAPE_DEFAULT, SHAPE_SHORT, SHAPE_DEFAULT},
    {"max-periodic", STRINGS, SHAPE_PERIODIC, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-thue-morse", STRINGS, SHAPE_THUE_MORSE, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-few", ARRAYS | STRINGS, SHAPE_FEW, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-sorted", ARRAYS | STRINGS, SHAPE_SORTED, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-near-top", ARRAYS | SINGLES | STRINGS, SHAPE_HIGH, SHAPE_PATH, SHAPE_DEFAULT},
    {"max-near-bottom", STRINGS | SINGLES, SHAPE_LOW, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-palindrome", STRINGS, SHAPE_PALINDROME, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-reversed", ARRAYS | STRINGS, SHAPE_REVERSED, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-ends", ARRAYS | SINGLES, SHAPE_ENDS, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-prime-steps", ARRAYS, SHAPE_PRIME_STEPS, SHAPE_DEFAULT, SHAPE_DEFAULT},
};

// A pool below full size.
typedef struct {
    const char *name;
    size_t caps[5];      // on sizes, taken in turn
    size_t candidates;   // for each test
    size_t share;        // of the lesser tests, in twelfths
    size_t scored_share; // the same where tests are few, or each of them scores
} Tier;

static const Tier tiny = {"tiny", {3, 4, 2, 5, 6}, 6, 4, 0};
static const Tier small = {"small", {8, 10, 12, 7, 16}, 6, 5, 6};
static const Tier medium = {"medium", {30, 300, 100, MEDIUM_SIZE, 50}, 3, 3, 6};

typedef struct {
    RecipeList list;
    const PlanRequest *request;
    Random random;
    size_t lesser_tests;
    Plan plan;
} Planner;

// How many tests the pools below full size give. There are none if even the smallest input is
// large.
static size_t count_lesser_tests(const Region *region, const Rules *rules,
                                 const PlanRequest *request) {
    SCOPED_ARENA Arena scratch = {0};
    Recipe recipe = coverage_plain_recipe(&scratch, rules, PLAIN_SMALLEST);
    Error unused;
    const Input *smallest = input_generate(&scratch, region, &recipe, 1, &unused);
    if (!smallest || input_size(smallest) > CHEAP_INPUT) {
        return 0;
    }
    size_t usual = MAX(2 * LESSER_TESTS / (request->subtask_count + 1), LEAST_LESSER_TESTS);
    size_t count = request->test_count;
    if (request->scores_each_test) {
        return count ? MIN(count / 4, usual) : SCORED_LESSER_TESTS;
    }
    return count ? MIN(MAX(count / 4, count - MIN(count, USUAL_FIXED_TESTS)), usual) : usual;
}

static Shapes *add_drawn(Planner *planner, const char *name, size_t number, size_t size_cap) {
    RecipeList *list = &planner->list;
    Shapes *shapes = shapes_draw(list->arena, list->rules, NULL, random_next(&planner->random));
    shapes->lenient = true;
    recipe_list_push(list, (Recipe){.name = arena_format(list->arena, "%s%zu", name, number),
                                    .shapes = shapes,
                                    .size_cap = size_cap});
    return shapes;
}

// The pool's recipes are those that are added next.
static void open_pool(Planner *planner, size_t count, size_t wanted) {
    Plan *plan = &planner->plan;
    if (wanted) {
        *ARENA_PUSH(planner->list.arena, plan->pools, plan->pool_count) =
            (Pool){planner->list.count, count, wanted};
    }
}

// The sizes that only an earlier size bounds, as n does m in `m <= n*(n-1)/2`. At their most they
// often leave no choice, as in a complete graph, so some large tests have them in between.
static Set find_dependent_sizes(const Rules *rules) {
    const Grammar *grammar = rules->grammar;
    Set sizes = rules->sizes & grammar->scopes[ROOT].variables & ~grammar->strings;
    Set dependent = 0;
    FOR_EACH(size, sizes & ~rules->structured) {
        if (size != set_first(sizes) &&
            grammar->variables[size].stated.high > rules->ranges[size].high) {
            dependent |= SET_OF(size);
        }
    }
    return dependent;
}

static void add_tier(Planner *planner, const Tier *tier) {
    bool are_few = planner->request->scores_each_test || planner->lesser_tests < LEAST_LESSER_TESTS;
    size_t wanted = (planner->lesser_tests * (are_few ? tier->scored_share : tier->share) + 6) / 12;
    size_t count =
        wanted * (planner->request->runs_tools ? (tier->candidates + 1) / 2 : tier->candidates);
    open_pool(planner, count, wanted);
    for (size_t i = 0; i < count; i++) {
        Shapes *shapes =
            add_drawn(planner, tier->name, i + 1, tier->caps[i % COUNT_OF(tier->caps)]);
        // Sizes that are all at the cap would make every small graph sparse, and every grid square.
        planner->list.recipes[planner->list.count - 1].size =
            i % 3 == 2 ? SIZE_RANDOM : SIZE_LARGEST;
        FOR_EACH(size, i % 2 ? find_dependent_sizes(planner->list.rules) : 0) {
            shapes->values[size] = SHAPE_UNIFORM;
            shapes->formulas[size] = NULL;
        }
    }
}

static void halve_dependent_sizes(RecipeList *list, Shapes *shapes) {
    FOR_EACH(size, find_dependent_sizes(list->rules)) {
        Range range = list->rules->ranges[size];
        Formula *formula = ARENA_NEW(list->arena, Formula, 1);
        *formula = (Formula){.count = 1};
        formula->segments[0] = (Segment){.shape = SHAPE_UNIFORM,
                                         .placement = PLACEMENT_MIDDLE,
                                         .width = wide_clamp((range.high - range.low) / 2 + 1)};
        shapes_assign(shapes, size, false, formula);
    }
}

// Maximal inputs in which each variable has a shape of its own.
static void add_mixed(Planner *planner, size_t wanted) {
    const Rules *rules = planner->list.rules;
    const Shapes *sizes = coverage_few_cases(planner->list.arena, rules);
    Set full = (rules->sizes & ~rules->structured) | recipe_index_bounds(&(Recipe){0}, rules);
    open_pool(planner, wanted * MIXED_CANDIDATES, wanted);
    for (size_t i = 0; i < wanted * MIXED_CANDIDATES; i++) {
        Shapes *shapes = add_drawn(planner, "max-mixed", i + 1, 0);
        FOR_EACH(size, full) {
            shapes->lengths[size] = sizes->lengths[size];
            shapes->length_formulas[size] = NULL;
            if (!set_has(rules->grammar->strings, size)) {
                shapes->values[size] = sizes->values[size];
                shapes->formulas[size] = NULL;
            }
        }
        FOR_EACH(size, i % 2 ? find_dependent_sizes(rules) : 0) {
            shapes->values[size] = SHAPE_UNIFORM;
        }
    }
}

// The numbers that occur once and have few values, such as k in `1 <= k <= 5`. One that a fact ties
// to a size is left out, since its extreme would shrink the input or make it trivial.
static Set find_small_parameters(const Rules *rules) {
    const Grammar *grammar = rules->grammar;
    Set parameters = grammar->scopes[ROOT].variables & ~rules->sizes & ~rules->structured &
                     ~grammar->tags & ~recipe_index_bounds(&(Recipe){0}, rules);
    for (size_t i = 0; i < rules->all.count; i++) {
        Set tied = rules->all.items[i]->variables;
        parameters &= tied & rules->sizes ? ~tied : ~(Set)0;
    }
    FOR_EACH(variable, parameters) {
        Range range = rules->ranges[variable];
        parameters &= range.high - range.low > SMALL_PARAMETER ? ~SET_OF(variable) : ~(Set)0;
    }
    return grammar->scope_count > 1 || grammar->strings ? parameters : 0;
}

// All are at their most in every second maximal test. In the others, each takes its own turns.
static void push_parameters(Shapes *shapes, Set parameters, size_t turn) {
    static const Shape shapes_in_turn[] = {SHAPE_UNIFORM, SHAPE_MIN, SHAPE_MAX, SHAPE_UNIFORM};
    size_t offset = 0;
    FOR_EACH(variable, parameters) {
        Shape own = shapes_in_turn[(turn / 2 + offset++) % COUNT_OF(shapes_in_turn)];
        shapes->values[variable] = turn % 2 ? own : SHAPE_MAX;
    }
}

// A path or a ladder is at its worst in the order of building.
static void leave_unshuffled(RecipeList *list, Shapes *shapes, Shape shape) {
    Formula *formula = ARENA_NEW(list->arena, Formula, 1);
    *formula = (Formula){.segments = {{.shape = shape}}, .count = 1, .unshuffled = true};
    FOR_EACH(variable, list->rules->structured & ~list->rules->grammar->scopes[ROOT].variables) {
        if (list->rules->constraints[variable].structure->subjects[0] == variable) {
            shapes_assign(shapes, variable, false, formula);
        }
    }
}

static void add_templates(RecipeList *list, size_t most) {
    int features = recipe_list_features(list->rules);
    Set parameters = find_small_parameters(list->rules);
    size_t added = 0;
    for (size_t i = 0; i < COUNT_OF(templates) && added < most; i++) {
        const Template *template = &templates[i];
        if (!(template->suits & features)) {
            continue;
        }
        Shapes *shapes = recipe_list_add_template(list, template);
        if (added % 2 && template->structures != SHAPE_SPARSE &&
            template->structures != SHAPE_DENSE) {
            halve_dependent_sizes(list, shapes);
        }
        push_parameters(shapes, parameters, added++);
        if (template->spanning == SHAPE_PATH || template->spanning == SHAPE_LADDER) {
            leave_unshuffled(list, shapes, template->spanning);
        }
    }
}

// How many large tests plan 1 has that are not there for a bound. They take most of the time, so
// this plan has no more.
static size_t count_large_tests(const Region *region) {
    SCOPED_ARENA Arena scratch = {0};
    size_t count = 0;
    const Recipe *recipes = plan_default(&scratch, region, &count);
    size_t large = 0;
    for (size_t i = 0; i < count; i++) {
        Slice name = slice_of(recipes[i].name);
        large += slice_starts_with(name, "max") || slice_starts_with(name, "random");
    }
    return large - (PLAIN_COUNT - PLAIN_LOWEST);
}

static void add_lesser(Planner *planner) {
    RecipeList *list = &planner->list;
    recipe_list_push(list, coverage_plain_recipe(list->arena, list->rules, PLAIN_SMALLEST));
    if (!planner->request->scores_each_test) {
        recipe_list_add(list, "min-highest", SIZE_SMALLEST, SHAPE_MAX, false);
    }
    add_tier(planner, &tiny);
    add_tier(planner, &small);
    recipe_list_add(list, "small", SIZE_LARGEST, SHAPE_LOW, false)->size_cap = SMALL_SIZE;
    add_tier(planner, &medium);
    recipe_list_add(list, "medium", SIZE_RANDOM, SHAPE_LOG, false)->size_cap = MEDIUM_SIZE;
    if (pack_suits(list->rules)) {
        recipe_list_add(list, "packed", SIZE_LARGEST, SHAPE_LOW, false)->size_cap = SMALL_SIZE;
        list->recipes[list->count - 1].packs = true;
    }
}

Plan plan_new(Arena *arena, const Region *region, const PlanRequest *request) {
    const BoundsCoverage *coverage = coverage_new(arena, region);
    const Rules *rules = coverage->rules;
    Planner planner = {
        {.arena = arena, .rules = rules}, request, .random = random_new(request->seed, 0)};
    RecipeList *list = &planner.list;
    if (!rules || coverage->too_large) {
        // Making it tells at once what is wrong with the region.
        recipe_list_add(list, "max", SIZE_LARGEST, SHAPE_DEFAULT, false);
        return (Plan){.recipes = list->recipes, .count = list->count};
    }
    planner.lesser_tests = count_lesser_tests(region, rules, request);
    add_lesser(&planner);
    for (size_t i = 0; i < coverage->aimed_count; i++) {
        recipe_list_push(list, coverage->aimed[i]);
    }
    if (recipe_list_features(rules) & BUDGETS) {
        recipe_list_add_cases(list);
    }
    if (!request->scores_each_test || coverage->needs_lowest) {
        recipe_list_push(list, coverage_plain_recipe(arena, rules, PLAIN_LOWEST));
    }
    recipe_list_push(list, coverage_plain_recipe(arena, rules, PLAIN_HIGHEST));
    size_t large = count_large_tests(region);
    size_t mixed = MIN(MIXED_TESTS, large - 1);
    add_templates(list, large - mixed);
    add_mixed(&planner, mixed);
    planner.plan.recipes = list->recipes;
    planner.plan.count = list->count;
    return planner.plan;
}
