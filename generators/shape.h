// The shapes that generated values can take, such as `sorted` or `star`.
//
// To add one, write its functions in generators/shapes and give it a line in SHAPES. The bytes that
// a released shape gives must never change.
#pragma once

#include "generators/shapes/graph_shapes.h"
#include "generators/shapes/patterns.h"
#include "generators/shapes/tree_shapes.h"

#include <stdbool.h>

// VALUES(id, name, draw_number, fill_numbers, fill_string) is a shape of numbers and strings.
//     Without `draw_number`, its values depend on each other. Without `fill_numbers`, each value of
//     an array is drawn by itself.
// TREE(id, name, pick_parent) is a shape of trees, and of the spanning trees of graphs.
// GRAPH(id, name, pick_parent, cross_edge, edge_family) is a spanning tree with edges across it.
// SIZES(id, name) has no code here: it tells the grammar how far apart to put the ends of a range,
//     or how many edges to give a graph.
#define SHAPES(VALUES, TREE, GRAPH, SIZES)                                                         \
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
    SIZES(DENSE, "dense")                                                                          \
    VALUES(ENDS, "ends", number_end, NULL, string_ends)                                            \
    VALUES(POWERS, "powers", number_power, NULL, string_powers)                                    \
    VALUES(ROUND, "round", number_round, NULL, string_round)                                       \
    VALUES(SKEWED, "skewed", number_skewed, NULL, string_skewed)                                   \
    VALUES(RARE, "rare", number_rare, NULL, string_rare)                                           \
    VALUES(NARROW, "narrow", NULL, array_narrow, string_narrow)                                    \
    VALUES(RUNS, "runs", NULL, array_runs, string_runs)                                            \
    VALUES(ZIGZAG, "zigzag", NULL, array_zigzag, string_zigzag)                                    \
    VALUES(ORGAN_PIPE, "organ-pipe", NULL, array_organ_pipe, string_organ_pipe)                    \
    VALUES(PRIME_STEPS, "prime-steps", NULL, array_prime_steps, string_prime_steps)                \
    VALUES(NEARLY_EQUAL, "nearly-equal", NULL, array_nearly_equal, string_nearly_equal)            \
    VALUES(THUE_MORSE, "thue-morse", NULL, array_thue_morse, string_thue_morse)                    \
    VALUES(FIBONACCI, "fibonacci", NULL, array_fibonacci, string_fibonacci)                        \
    TREE(SPIDER, "spider", parent_spider)                                                          \
    TREE(COMB, "comb", parent_comb)                                                                \
    TREE(DUMBBELL, "dumbbell", parent_dumbbell)                                                    \
    GRAPH(GRID, "grid", parent_grid, cross_grid, family_grid)                                      \
    GRAPH(LADDER, "ladder", parent_ladder, cross_ladder, family_ladder)                            \
    GRAPH(FAN, "fan", parent_fan, cross_fan, family_fan)                                           \
    GRAPH(HUB, "hub", parent_hub, cross_hub, family_hub)

#define SHAPE_ID(id, ...) SHAPE_##id,

// SHAPE_DEFAULT means that no shape was asked for.
typedef enum { SHAPE_DEFAULT, SHAPES(SHAPE_ID, SHAPE_ID, SHAPE_ID, SHAPE_ID) SHAPE_COUNT } Shape;

// The functions of a line of SHAPES; null where the line has none.
typedef struct {
    DrawNumber *draw_number;
    FillNumbers *fill_numbers;
    FillString *fill_string;
    PickParent *pick_parent;
    CrossEdge *cross_edge;
    EdgeFamily *edge_family;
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
