#include "generators/shape.h"

#include <stddef.h>
#include <strings.h>

static const char *const names[SHAPE_COUNT + 1] = {
    "default", "uniform", "log",      "min",   "max",  "extremes", "equal",
    "few",     "sorted",  "reversed", "low",   "high", "periodic", "palindrome",
    "long",    "short",   "random",   "deep",  "path", "star",     "caterpillar",
    "binary",  "broom",   "sparse",   "dense", NULL,
};

const char *const *shape_names(void) {
    return names + SHAPE_UNIFORM;
}

const char *shape_name(Shape shape) {
    return names[shape];
}

Shape shape_find(const char *name) {
    for (int shape = SHAPE_UNIFORM; shape < SHAPE_COUNT; shape++) {
        if (strcasecmp(name, names[shape]) == 0) {
            return (Shape)shape;
        }
    }
    return SHAPE_DEFAULT;
}
