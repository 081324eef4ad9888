// Named graphs: a spanning tree, and for some vertices one more edge across it. The table in
// generators/shape.h names these.
#pragma once

#include "generators/shapes/tree_shapes.h"

#include <stdbool.h>

typedef struct {
    int64_t from;
    int64_t to;
} Edge;

// Edges come in families, which recipes can weigh separately. Random edges are of the last.
enum { FAMILY_FIRST, FAMILY_SECOND, FAMILY_REST };

// The edge that `vertex` adds to the tree, from a smaller vertex to a greater. False if it has
// none.
typedef bool CrossEdge(size_t vertex, size_t count, Edge *edge);
// The family of an edge of the tree, or of one across it.
typedef uint8_t EdgeFamily(Edge edge, size_t count);

// A square lattice, and one that is a few vertices wide. The families are the edges within rows,
// which in a ladder are short, and those between rows.
PickParent parent_grid, parent_ladder;
CrossEdge cross_grid, cross_ladder;
EdgeFamily family_grid, family_ladder;
// A path, and spokes from its first vertex to all the others. Those are the two families.
PickParent parent_fan;
CrossEdge cross_fan;
EdgeFamily family_fan;
// The first vertex leads to half of the vertices, each of those to the hub, and the hub to the
// rest. Those are the three families.
PickParent parent_hub;
CrossEdge cross_hub;
EdgeFamily family_hub;
