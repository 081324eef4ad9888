#include "grammar/plan/recipe_list.h"

#include "grammar/generate/generator.h"

int recipe_list_features(const Rules *rules) {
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

Shapes *recipe_list_add(RecipeList *list, const char *name, SizeChoice size, Shape values,
                        bool few_cases) {
    Shapes *shapes = few_cases ? coverage_few_cases(list->arena, list->rules)
                               : ARENA_NEW(list->arena, Shapes, 1);
    shapes->all_values = values;
    shapes->lenient = true;
    *ARENA_PUSH(list->arena, list->recipes, list->count) =
        (Recipe){.name = name, .shapes = shapes, .size = size};
    return shapes;
}

void recipe_list_push(RecipeList *list, Recipe recipe) {
    *ARENA_PUSH(list->arena, list->recipes, list->count) = recipe;
}

Shapes *recipe_list_add_template(RecipeList *list, const Template *template) {
    Shapes *shapes = recipe_list_add(list, template->name, SIZE_LARGEST, template->values, true);
    shapes->all_structures = template->structures;
    FOR_EACH(variable, list->rules->structured) {
        shapes->values[variable] = template->spanning;
        const Fact *graph = list->rules->constraints[variable].structure;
        const Expr *edges = list->rules->grammar->scopes[graph->scope].count;
        if (template->structures == SHAPE_SPARSE && edges->kind == EXPR_VARIABLE &&
            edges->key != graph->left->key) {
            shapes->values[edges->variable] = SHAPE_DEFAULT;
        }
    }
    return shapes;
}

void recipe_list_add_cases(RecipeList *list) {
    const Rules *rules = list->rules;
    recipe_list_add(list, "many-cases", SIZE_LARGEST, SHAPE_DEFAULT, false);
    recipe_list_add(list, "many-cases-low", SIZE_LARGEST, SHAPE_LOW, false);
    Shapes *shapes = recipe_list_add(list, "some-cases", SIZE_LARGEST, SHAPE_DEFAULT, false);
    for (int i = 0; i < rules->aggregate_count; i++) {
        if (rules_is_budget(rules, i)) {
            FOR_EACH(variable, rules->grammar->scopes[rules->aggregates[i]->over].count->direct &
                                   ~rules->grammar->strings) {
                shapes->values[variable] = SHAPE_LOW;
            }
        }
    }
}
