// The names of the shapes that generated values can take.
#pragma once

#include <stdbool.h>

typedef enum {
    SHAPE_DEFAULT,
    // Numbers and strings.
    SHAPE_UNIFORM,
    SHAPE_LOG,
    SHAPE_MIN,
    SHAPE_MAX,
    SHAPE_EXTREMES,
    SHAPE_EQUAL,
    SHAPE_FEW,
    SHAPE_SORTED,
    SHAPE_REVERSED,
    SHAPE_LOW,
    SHAPE_HIGH,
    SHAPE_PERIODIC,
    SHAPE_PALINDROME,
    // The two ends of a range.
    SHAPE_LONG,
    SHAPE_SHORT,
    // Trees, and the spanning trees of graphs.
    SHAPE_RANDOM,
    SHAPE_DEEP,
    SHAPE_PATH,
    SHAPE_STAR,
    SHAPE_CATERPILLAR,
    SHAPE_BINARY,
    SHAPE_BROOM,
    // Graphs.
    SHAPE_SPARSE,
    SHAPE_DENSE,
    SHAPE_COUNT,
} Shape;

// The names from SHAPE_UNIFORM on, ending with a null.
const char *const *shape_names(void);
const char *shape_name(Shape shape);
// The shape of that name in any letter case, or SHAPE_DEFAULT.
Shape shape_find(const char *name);

static inline bool shape_is_for_values(Shape shape) {
    return shape >= SHAPE_UNIFORM && shape <= SHAPE_PALINDROME;
}

static inline bool shape_is_for_trees(Shape shape) {
    return shape >= SHAPE_RANDOM && shape <= SHAPE_BROOM;
}
