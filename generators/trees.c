#include "generators/trees.h"

#include "generators/numbers.h"

enum { DEEP_REACH = 4 };

static size_t parent_of(Random *random, Shape shape, size_t vertex, size_t count) {
    size_t spine = (count + 1) / 2;
    switch (shape) {
    case SHAPE_DEEP:
        return vertex - 1 - random_below(random, MIN(vertex, DEEP_REACH));
    case SHAPE_PATH:
        return vertex - 1;
    case SHAPE_STAR:
        return 0;
    case SHAPE_CATERPILLAR:
        return vertex < spine ? vertex - 1 : vertex - spine;
    case SHAPE_BINARY:
        return (vertex - 1) / 2;
    case SHAPE_BROOM:
        return MIN(vertex, spine) - 1;
    default:
        return random_below(random, vertex);
    }
}

// Moves each child of a full vertex to the first vertex that has room.
static void limit_neighbours(Arena *arena, int64_t *parents, size_t count, size_t most) {
    size_t *neighbours = ARENA_NEW(arena, size_t, count);
    size_t open = 0;
    for (size_t vertex = 1; vertex < count; vertex++) {
        while (neighbours[open] >= most) {
            open++;
        }
        if (neighbours[parents[vertex]] >= most) {
            parents[vertex] = (int64_t)open;
        }
        neighbours[parents[vertex]]++;
        neighbours[vertex]++;
    }
}

int64_t *trees_build(Arena *arena, Random *random, Shape shape, size_t count,
                     size_t most_neighbours) {
    int64_t *parents = arena_alloc_raw(arena, count + 1, sizeof *parents);
    parents[0] = -1;
    for (size_t vertex = 1; vertex < count; vertex++) {
        parents[vertex] = (int64_t)parent_of(random, shape, vertex, count);
    }
    if (most_neighbours >= 2 && most_neighbours < count - 1) {
        limit_neighbours(arena, parents, count, most_neighbours);
    }
    return parents;
}

int64_t *trees_labels(Arena *arena, Random *random, size_t count, bool root_stays) {
    int64_t *labels = arena_alloc_raw(arena, count + 1, sizeof *labels);
    for (size_t vertex = 0; vertex < count; vertex++) {
        labels[vertex] = (int64_t)vertex;
    }
    numbers_shuffle(random, labels + root_stays, count ? count - root_stays : 0);
    return labels;
}
