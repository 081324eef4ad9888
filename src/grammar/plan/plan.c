#include "grammar/generate/generator.h"
#include "grammar/plan/bounds_coverage.h"

enum { LEAST_RECIPES = 10, MOST_RECIPES = 25, SMALL_SIZE = 10, MEDIUM_SIZE = 1000 };

// Features of an input, which decide the recipes that suit it.
enum {
    ALWAYS = 1,
    ARRAYS = 2, // numbers that repeat, other than sizes and vertices
    STRINGS = 4,
    TREES = 8,
    GRAPHS = 16,
    RANGES = 32,
    BUDGETS = 64,
    SINGLES = 128, // nothing repeats
};

typedef struct {
    const char *name;
    int suits;
    Shape values;
    Shape structures;
    Shape spanning; // of the tree within a graph
} Template;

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
    {"max-sparse", GRAPHS, SHAPE_DEFAULT, SHAPE_SPARSE, SHAPE_DEFAULT},
    {"max-long", RANGES, SHAPE_DEFAULT, SHAPE_LONG, SHAPE_DEFAULT},
    {"max-short", RANGES, SHAPE_DEFAULT, SHAPE_SHORT, SHAPE_DEFAULT},
    {"max-periodic", STRINGS, SHAPE_PERIODIC, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-few", ARRAYS | STRINGS, SHAPE_FEW, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-sorted", ARRAYS | STRINGS, SHAPE_SORTED, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-reversed", ARRAYS | STRINGS, SHAPE_REVERSED, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-extremes", ARRAYS | SINGLES, SHAPE_EXTREMES, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-equal", ARRAYS | STRINGS, SHAPE_EQUAL, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-near-top", ARRAYS | SINGLES | STRINGS, SHAPE_HIGH, SHAPE_PATH, SHAPE_DEFAULT},
    {"max-near-bottom", STRINGS | SINGLES, SHAPE_LOW, SHAPE_DEFAULT, SHAPE_DEFAULT},
    {"max-palindrome", STRINGS, SHAPE_PALINDROME, SHAPE_DEFAULT, SHAPE_DEFAULT},
};

typedef struct {
    Arena *arena;
    const Rules *rules;
    Recipe *recipes;
    size_t count;
} Plan;

static int find_features(const Rules *rules) {
    const Grammar *grammar = rules->grammar;
    int features =
        ALWAYS | (grammar->strings ? STRINGS : 0) | (rules_range_ends(rules) ? RANGES : 0);
    features |= grammar->scope_count == 1 && !grammar->strings ? SINGLES : 0;
    Set repeated = grammar_variables(grammar) & ~grammar->scopes[ROOT].variables;
    features |= repeated & ~rules->sizes & ~rules->structured ? ARRAYS : 0;
    FOR_EACH(variable, rules->structured) {
        GraphKind kind = rules->constraints[variable].structure->graph;
        features |= kind.acyclic && !kind.directed ? TREES : GRAPHS;
    }
    for (int i = 0; i < rules->aggregate_count; i++) {
        features |= rules_is_budget(rules, i) ? BUDGETS : 0;
    }
    return features;
}

static Shapes *add(Plan *plan, const char *name, SizeChoice size, Shape values, bool few_cases) {
    Shapes *shapes = few_cases ? coverage_few_cases(plan->arena, plan->rules)
                               : ARENA_NEW(plan->arena, Shapes, 1);
    shapes->all_values = values;
    shapes->lenient = true;
    *ARENA_PUSH(plan->arena, plan->recipes, plan->count) =
        (Recipe){.name = name, .shapes = shapes, .size = size};
    return shapes;
}

static void add_recipe(Plan *plan, Recipe recipe) {
    *ARENA_PUSH(plan->arena, plan->recipes, plan->count) = recipe;
}

static void add_template(Plan *plan, const Template *template) {
    Shapes *shapes = add(plan, template->name, SIZE_LARGEST, template->values, true);
    shapes->all_structures = template->structures;
    FOR_EACH(variable, plan->rules->structured) {
        shapes->values[variable] = template->spanning;
        const Fact *graph = plan->rules->constraints[variable].structure;
        const Expr *edges = plan->rules->grammar->scopes[graph->scope].count;
        if (template->structures == SHAPE_SPARSE && edges->kind == EXPR_VARIABLE &&
            edges->key != graph->left->key) {
            shapes->values[edges->variable] = SHAPE_DEFAULT;
        }
    }
}

static void add_cases(Plan *plan) {
    const Rules *rules = plan->rules;
    add(plan, "many-cases", SIZE_LARGEST, SHAPE_DEFAULT, false);
    add(plan, "many-cases-low", SIZE_LARGEST, SHAPE_LOW, false);
    Shapes *shapes = add(plan, "some-cases", SIZE_LARGEST, SHAPE_DEFAULT, false);
    for (int i = 0; i < rules->aggregate_count; i++) {
        if (rules_is_budget(rules, i)) {
            FOR_EACH(variable, rules->grammar->scopes[rules->aggregates[i]->over].count->direct &
                                   ~rules->grammar->strings) {
                shapes->values[variable] = SHAPE_LOW;
            }
        }
    }
}

const Recipe *plan_default(Arena *arena, const Region *region, size_t *count) {
    const BoundsCoverage *coverage = coverage_new(arena, region);
    Plan plan = {.arena = arena, .rules = coverage->rules};
    if (!coverage->rules || coverage->too_large) {
        // Making it tells at once what is wrong with the region.
        add(&plan, "max", SIZE_LARGEST, SHAPE_DEFAULT, false);
        *count = plan.count;
        return plan.recipes;
    }
    int features = find_features(plan.rules);
    add_recipe(&plan, coverage_plain_recipe(arena, plan.rules, PLAIN_SMALLEST));
    add(&plan, "min-highest", SIZE_SMALLEST, SHAPE_MAX, false);
    add(&plan, "small", SIZE_LARGEST, SHAPE_LOW, false)->size_cap = SMALL_SIZE;
    add(&plan, "medium", SIZE_RANDOM, SHAPE_LOG, false)->size_cap = MEDIUM_SIZE;
    add(&plan, "random", SIZE_RANDOM, SHAPE_DEFAULT, false);
    for (size_t i = 0; i < coverage->aimed_count; i++) {
        add_recipe(&plan, coverage->aimed[i]);
    }
    if (features & BUDGETS) {
        add_cases(&plan);
    }
    add_recipe(&plan, coverage_plain_recipe(arena, plan.rules, PLAIN_LOWEST));
    add_recipe(&plan, coverage_plain_recipe(arena, plan.rules, PLAIN_HIGHEST));
    for (size_t i = 0; i < COUNT_OF(templates) && (i == 0 || plan.count < MOST_RECIPES); i++) {
        if (templates[i].suits & features) {
            add_template(&plan, &templates[i]);
        }
    }
    for (int number = 2; plan.count < LEAST_RECIPES; number++) {
        add(&plan, arena_format(arena, "random%d", number), SIZE_RANDOM, SHAPE_DEFAULT, false);
    }
    *count = plan.count;
    return plan.recipes;
}
