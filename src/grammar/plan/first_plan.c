// Plan 1. Users rely on its tests' bytes, so it must never change.
#include "grammar/plan/recipe_list.h"

enum { LEAST_RECIPES = 10, MOST_RECIPES = 25 };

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

const Recipe *plan_default(Arena *arena, const Region *region, size_t *count) {
    const BoundsCoverage *coverage = coverage_new(arena, region);
    RecipeList list = {.arena = arena, .rules = coverage->rules};
    if (!coverage->rules || coverage->too_large) {
        // Making it tells at once what is wrong with the region.
        recipe_list_add(&list, "max", SIZE_LARGEST, SHAPE_DEFAULT, false);
        *count = list.count;
        return list.recipes;
    }
    int features = recipe_list_features(list.rules);
    recipe_list_push(&list, coverage_plain_recipe(arena, list.rules, PLAIN_SMALLEST));
    recipe_list_add(&list, "min-highest", SIZE_SMALLEST, SHAPE_MAX, false);
    recipe_list_add(&list, "small", SIZE_LARGEST, SHAPE_LOW, false)->size_cap = SMALL_SIZE;
    recipe_list_add(&list, "medium", SIZE_RANDOM, SHAPE_LOG, false)->size_cap = MEDIUM_SIZE;
    recipe_list_add(&list, "random", SIZE_RANDOM, SHAPE_DEFAULT, false);
    for (size_t i = 0; i < coverage->aimed_count; i++) {
        recipe_list_push(&list, coverage->aimed[i]);
    }
    if (features & BUDGETS) {
        recipe_list_add_cases(&list);
    }
    recipe_list_push(&list, coverage_plain_recipe(arena, list.rules, PLAIN_LOWEST));
    recipe_list_push(&list, coverage_plain_recipe(arena, list.rules, PLAIN_HIGHEST));
    for (size_t i = 0; i < COUNT_OF(templates) && (i == 0 || list.count < MOST_RECIPES); i++) {
        if (templates[i].suits & features) {
            recipe_list_add_template(&list, &templates[i]);
        }
    }
    for (int number = 2; list.count < LEAST_RECIPES; number++) {
        recipe_list_add(&list, arena_format(arena, "random%d", number), SIZE_RANDOM, SHAPE_DEFAULT,
                        false);
    }
    *count = list.count;
    return list.recipes;
}
