// Departs from a recipe, for another draw after the problem's own programs have refused its inputs.
#include "grammar/generate/generator.h"

// Whether the recipe's shapes have a say in the variable.
static bool is_shaped(const Design *design, const Shapes *shapes, int variable) {
    if (!shapes) {
        return false;
    }
    const Style *style = &design->styles[variable];
    const Fact *structure = design->rules->constraints[variable].structure;
    Shape general = structure ? shapes->all_structures : shapes->all_values;
    // A structure is built in the style of its first variable.
    int owner = structure ? structure->subjects[0] : variable;
    return general != SHAPE_DEFAULT || shapes->values[variable] != SHAPE_DEFAULT ||
           shapes->values[owner] != SHAPE_DEFAULT || style->number != SHAPE_UNIFORM ||
           style->content != SHAPE_UNIFORM;
}

void design_vary(Design *design, const Recipe *recipe) {
    const Rules *rules = design->rules;
    Design asked = *design;
    design_at_random(design);
    if (recipe->size_cap) {
        design->size_cap = recipe->size_cap;
    }
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        Style *style = &design->styles[variable];
        bool is_size = set_has(rules->sizes, variable);
        bool keeps_shape =
            recipe->variation == VARY_UNSHAPED && is_shaped(&asked, recipe->shapes, variable);
        if (keeps_shape || (is_size && recipe->variation != VARY_SIZES)) {
            // A string's length is a size, while its letters are free.
            Shape content = style->content;
            *style = asked.styles[variable];
            style->content_formula = keeps_shape ? style->content_formula : NULL;
            style->content = keeps_shape && (!is_size || style->content != SHAPE_UNIFORM)
                                 ? style->content
                                 : content;
        }
    }
}

Recipe recipe_varied(Arena *arena, const Recipe *recipe, Variation variation, size_t size_cap) {
    Recipe varied = *recipe;
    varied.variation = variation;
    if (size_cap) {
        varied.size_cap = MIN(size_cap, recipe->size_cap ? recipe->size_cap : VALUE_LIMIT);
    }
    if (recipe->shapes && variation >= VARY_SHAPES) {
        Shapes *bare = ARENA_NEW(arena, Shapes, 1);
        bare->size_cap = recipe->shapes->size_cap;
        bare->lenient = recipe->shapes->lenient;
        varied.shapes = bare;
    }
    return varied;
}

bool recipe_has_shapes(const Recipe *recipe) {
    const Shapes *shapes = recipe->shapes;
    if (!shapes) {
        return false;
    }
    bool has = shapes->all_values != SHAPE_DEFAULT || shapes->all_structures != SHAPE_DEFAULT ||
               shapes->aim;
    for (int variable = 0; variable < VARIABLE_LIMIT; variable++) {
        has |=
            shapes->values[variable] != SHAPE_DEFAULT || shapes->lengths[variable] != SHAPE_DEFAULT;
    }
    return has;
}
