// Graphs from sparse to complete, on the vertices 0 to vertex_count - 1.
#pragma once

#include "base/arena.h"
#include "generators/random.h"
#include "generators/shape.h"

typedef struct {
    bool connected; // when directions are ignored
    bool simple;    // no loop, and no edge twice
    bool directed;
    bool acyclic;
    bool bipartite; // when directions are ignored
    bool strong;    // every vertex reaches every other
    // What each component is. graphs_build takes no notice of these.
    bool transitive; // a clique
    bool unicyclic;  // a graph with exactly one cycle
} GraphKind;

// A hash set of edges, to notice a repeated one.
typedef struct {
    Edge *slots;
    size_t mask;
    bool directed;
} EdgeSet;

// A set with room for `most` edges between vertices that are not negative.
EdgeSet edge_set_new(Arena *arena, size_t most, bool directed);
// False if the edge was there already.
bool edge_set_add(EdgeSet *set, Edge edge);
// Takes out an edge that is in the set.
void edge_set_remove(EdgeSet *set, Edge edge);

// The most edges that a graph of the kind can have, or INT64_MAX.
int64_t graphs_most_edges(GraphKind kind, int64_t vertex_count);
// Edges with random labels in random order; the kind must allow that many. If the graph is
// connected, or the shape is one for trees, some of the edges form a spanning tree of that shape,
// directed away from vertex 0. For `bipartite` and `strong`, see graph_demands.h.
Edge *graphs_build(Arena *arena, Random *random, Shape shape, GraphKind kind, int64_t vertex_count,
                   size_t edge_count);
typedef struct {
    Shape shape;
    bool unshuffled;   // labels and edges stay in the order of building
    uint8_t *families; // if not null, gets the family of each edge
} GraphStyle;

// The same, with more choices.
Edge *graphs_build_styled(Arena *arena, Random *random, GraphStyle style, GraphKind kind,
                          int64_t vertex_count, size_t edge_count);
// Sorts by `from`, and then by `to`.
void graphs_sort(Edge *edges, size_t count);
