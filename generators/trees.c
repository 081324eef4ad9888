#include "generators/trees.h"

#include "generators/arrays.h"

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
    PickParent *pick_parent =
        shape_is_for_trees(shape) ? shape_definitions[shape].pick_parent : parent_random;
    parents[0] = -1;
    for (size_t vertex = 1; vertex < count; vertex++) {
        parents[vertex] = (int64_t)pick_parent(random, vertex, count);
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
    size_t fixed = root_stays && count > 0 ? 1 : 0;
    numbers_shuffle(random, labels + fixed, count - fixed);
    return labels;
}
