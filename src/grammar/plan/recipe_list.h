// What the versions of the default plan are put together from. Plan 1 depends on all of it, so the
// recipes that it gives must never change.
#pragma once

#include "grammar/plan/bounds_coverage.h"

enum { SMALL_SIZE = 10, MEDIUM_SIZE = 1000 };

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

// A maximal input in one shape.
typedef struct {
    const char *name;
    int suits;
    Shape values;
    Shape structures;
    Shape spanning; // of the tree within a graph
} Template;

// A plan that is being listed.
typedef struct {
    Arena *arena;
    const Rules *rules;
    Recipe *recipes;
    size_t count;
} RecipeList;

int recipe_list_features(const Rules *rules);
// Those that return shapes leave them to the caller to change.
Shapes *recipe_list_add(RecipeList *list, const char *name, SizeChoice size, Shape values,
                        bool few_cases);
Shapes *recipe_list_add_template(RecipeList *list, const Template *template);
void recipe_list_push(RecipeList *list, Recipe recipe);
// The recipes that share a budget among many cases.
void recipe_list_add_cases(RecipeList *list);
