#include "generators/shapes/tree_shapes.h"

#include "base/memory.h"
#include "generators/arrays.h"

enum { DEEP_REACH = 4 };

size_t parent_random(Random *random, size_t vertex, size_t count) {
    (void)count;
    return random_below(random, vertex);
}

size_t parent_deep(Random *random, size_t vertex, size_t count) {
    (void)count;
    return vertex - 1 - random_below(random, MIN(vertex, DEEP_REACH));
}

size_t parent_path(Random *random, size_t vertex, size_t count) {
    (void)random, (void)count;
    return vertex - 1;
}

size_t parent_star(Random *random, size_t vertex, size_t count) {
    (void)random, (void)vertex, (void)count;
    return 0;
}

size_t parent_caterpillar(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t spine = (count + 1) / 2;
    return vertex < spine ? vertex - 1 : vertex - spine;
}

size_t parent_binary(Random *random, size_t vertex, size_t count) {
    (void)random, (void)count;
    return (vertex - 1) / 2;
}

size_t parent_broom(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t spine = (count + 1) / 2;
    return MIN(vertex, spine) - 1;
}

size_t parent_spider(Random *random, size_t vertex, size_t count) {
    (void)random;
    return (vertex - 1) % count_root(count) ? vertex - 1 : 0;
}

size_t parent_comb(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t tooth = count_root(count);
    return vertex % tooth ? vertex - 1 : vertex - tooth;
}

size_t parent_dumbbell(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t bar = count / 3 + 1;
    if (vertex < bar) {
        return vertex - 1;
    }
    return vertex % 2 ? 0 : bar - 1;
}
