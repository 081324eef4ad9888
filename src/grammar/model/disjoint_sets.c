#include "grammar/model/disjoint_sets.h"

uint32_t *disjoint_sets_new(Arena *arena, size_t count) {
    uint32_t *forest = arena_alloc_raw(arena, count, sizeof *forest);
    for (size_t vertex = 0; vertex < count; vertex++) {
        forest[vertex] = (uint32_t)vertex;
    }
    return forest;
}

uint32_t disjoint_sets_find(uint32_t *forest, size_t vertex) {
    while (forest[vertex] != vertex) {
        forest[vertex] = forest[forest[vertex]];
        vertex = forest[vertex];
    }
    return (uint32_t)vertex;
}

bool disjoint_sets_join(uint32_t *forest, int64_t a, int64_t b) {
    uint32_t first = disjoint_sets_find(forest, (size_t)a);
    uint32_t second = disjoint_sets_find(forest, (size_t)b);
    forest[MAX(first, second)] = MIN(first, second);
    return first != second;
}
