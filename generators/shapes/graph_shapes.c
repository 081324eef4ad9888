#include "generators/shapes/graph_shapes.h"

#include "base/memory.h"
#include "generators/arrays.h"

enum { LADDER_WIDTH = 8 };

static size_t ladder_width(size_t count) {
    return MIN(count_root(count), LADDER_WIDTH);
}

static bool cross_lattice(size_t vertex, size_t width, Edge *edge) {
    *edge = (Edge){(int64_t)vertex - (int64_t)width, (int64_t)vertex};
    return vertex > width && vertex % width;
}

size_t parent_grid(Random *random, size_t vertex, size_t count) {
    return parent_comb(random, vertex, count);
}

bool cross_grid(size_t vertex, size_t count, Edge *edge) {
    return cross_lattice(vertex, count_root(count), edge);
}

uint8_t family_grid(Edge edge, size_t count) {
    (void)count;
    return edge.to == edge.from + 1 ? FAMILY_FIRST : FAMILY_SECOND;
}

size_t parent_ladder(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t width = ladder_width(count);
    return vertex % width ? vertex - 1 : vertex - width;
}

bool cross_ladder(size_t vertex, size_t count, Edge *edge) {
    return cross_lattice(vertex, ladder_width(count), edge);
}

uint8_t family_ladder(Edge edge, size_t count) {
    return family_grid(edge, count);
}

size_t parent_fan(Random *random, size_t vertex, size_t count) {
    return parent_path(random, vertex, count);
}

// The spokes go to the far end first, so that a search meets the long way round last.
bool cross_fan(size_t vertex, size_t count, Edge *edge) {
    *edge = (Edge){0, (int64_t)(count - vertex)};
    return edge->to > 1;
}

uint8_t family_fan(Edge edge, size_t count) {
    return family_grid(edge, count);
}

static size_t hub_of(size_t count) {
    return count / 2 + 1;
}

size_t parent_hub(Random *random, size_t vertex, size_t count) {
    (void)random;
    size_t hub = hub_of(count);
    if (vertex == hub) {
        return 1;
    }
    return vertex < hub ? 0 : hub;
}

bool cross_hub(size_t vertex, size_t count, Edge *edge) {
    size_t hub = hub_of(count);
    *edge = (Edge){(int64_t)vertex, (int64_t)hub};
    return vertex > 1 && vertex < hub && hub < count;
}

uint8_t family_hub(Edge edge, size_t count) {
    if (edge.from == 0) {
        return FAMILY_FIRST;
    }
    return edge.to == (int64_t)hub_of(count) ? FAMILY_SECOND : FAMILY_REST;
}
