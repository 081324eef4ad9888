#include "generators/shape.h"

#include <stddef.h>
#include <strings.h>

#define DEFINE_VALUES(id, name, draw, fill_array, fill_text)                                       \
    [SHAPE_##                                                                                      \
        id] = {.draw_number = (draw), .fill_numbers = (fill_array), .fill_string = (fill_text)},
#define DEFINE_TREE(id, name, pick) [SHAPE_##id] = {.pick_parent = (pick)},
#define DEFINE_GRAPH(id, name, pick, cross, family)                                                \
    [SHAPE_##id] = {.pick_parent = (pick), .cross_edge = (cross), .edge_family = (family)},
#define DEFINE_SIZES(id, name) [SHAPE_##id] = {0},

const ShapeDefinition shape_definitions[SHAPE_COUNT] = {
    SHAPES(DEFINE_VALUES, DEFINE_TREE, DEFINE_GRAPH, DEFINE_SIZES)};

#define NAME(id, name, ...) name,

static const char *const names[] = {"default", SHAPES(NAME, NAME, NAME, NAME) NULL};

const char *const *shape_names(void) {
    return names + 1;
}

const char *shape_name(Shape shape) {
    return names[shape];
}

Shape shape_find(const char *name) {
    for (int shape = SHAPE_DEFAULT + 1; shape < SHAPE_COUNT; shape++) {
        if (strcasecmp(name, names[shape]) == 0) {
            return (Shape)shape;
        }
    }
    return SHAPE_DEFAULT;
}
