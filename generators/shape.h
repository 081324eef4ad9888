// The shapes that generated values can take, such as `sorted` or `star`.
//
// To add one, write its functions in generators/shapes and give it a line in SHAPES. The bytes that
// a released shape gives must never change.
#pragma once

#include "generators/shapes/number_shapes.h"
#include "generators/shapes/string_shapes.h"
#include "generators/shapes/tree_shapes.h"

#include <stdbool.h>

// VALUES(id, name, draw_number, fill_numbers, fill_string) is a shape of numbers and strings.
//     Without `draw_number`, its values depend on each other. Without `fill_numbers`, each value of
//     an array is drawn by itself.
// TREE(id, name, pick_parent) is a shape of trees, and of the spanning trees of graphs.
// SIZES(id, name) has no code here: it tells the grammar how far apart to put the ends of a range,
//     or how many edges to give a graph.
#define SHAPES(VALUES, TREE, SIZES)                                                                \
    VALUES(UNIFORM, "uniform", number_uniform, array_uniform, string_uniform)                      \
    VALUES(LOG, "log", number_log, NULL, string_log)                                               \
    VALUES(MIN, "min", number_min, NULL, string_min)                                               \
    VALUES(MAX, "max", number_max, NULL, string_max)                                               \
    VALUES(EXTREMES, "extremes", number_extreme, array_extremes, string_extremes)                  \
    VALUES(EQUAL, "equal", NULL, array_equal, string_equal)                                        \
    VALUES(FEW, "few", NULL, array_few, string_few)                                                \
    VALUES(SORTED, "sorted", NULL, array_sorted, string_sorted)                                    \
    VALUES(REVERSED, "reversed", NULL, array_reversed, string_reversed)                            \
    VALUES(LOW, "low", number_low, NULL, string_low)                                               \
    VALUES(HIGH, "high", number_high, NULL, string_high)                                           \
    VALUES(PERIODIC, "periodic", NULL, array_periodic, string_periodic)                            \
    VALUES(PALINDROME, "palindrome", NULL, array_palindrome, string_palindrome)                    \
    SIZES(LONG, "long")                                                                            \
    SIZES(SHORT, "short")                                                                          \
    TREE(RANDOM, "random", parent_random)                                                          \
    TREE(DEEP, "deep", parent_deep)                                                                \
    TREE(PATH, "path", parent_path)                                                                \
    TREE(STAR, "star", parent_star)                                                                \
    TREE(CATERPILLAR, "caterpillar", parent_caterpillar)                                           \
    TREE(BINARY, "binary", parent_binary)                                                          \
    TREE(BROOM, "broom", parent_broom)                                                             \
    SIZES(SPARSE, "sparse")                                                                        \
    SIZES(DENSE, "dense")

#define SHAPE_ID(id, ...) SHAPE_##id,

// SHAPE_DEFAULT means that no shape was asked for.
typedef enum { SHAPE_DEFAULT, SHAPES(SHAPE_ID, SHAPE_ID, SHAPE_ID) SHAPE_COUNT } Shape;

// The functions of a line of SHAPES; null where the line has none.
typedef struct {
    DrawNumber *draw_number;
    FillNumbers *fill_numbers;
    FillString *fill_string;
    PickParent *pick_parent;
} ShapeDefinition;

extern const ShapeDefinition shape_definitions[SHAPE_COUNT];

// The names that users can write, ending with a null.
const char *const *shape_names(void);
const char *shape_name(Shape shape);
// The shape of that name in any letter case, or SHAPE_DEFAULT.
Shape shape_find(const char *name);

static inline bool shape_is_for_values(Shape shape) {
    return shape_definitions[shape].fill_string != NULL;
}

static inline bool shape_is_for_trees(Shape shape) {
    return shape_definitions[shape].pick_parent != NULL;
}
