// Graphs that must meet more than their kind says: bounds on degrees, depth or diameter, or a path
// between given vertices. This also builds the kinds `bipartite` and `strong`.
//
// A skeleton (skeleton.h) gives the graph its paths, and random edges then fill it up. Both are
// added to a draft (draft.h), which refuses any edge that would break a demand.
#pragma once

#include "generators/graphs.h"

enum { MOST_STOPS = 16, MOST_PINS = 8 };

// Edges that leave a vertex, that enter it, and both together.
typedef enum { DEGREE_OUT, DEGREE_IN, DEGREE_ALL, DEGREE_KINDS } DegreeKind;

typedef struct {
    int64_t least;
    int64_t most;
} Limits;

// Limits on the degrees of one vertex.
typedef struct {
    int64_t vertex;
    Limits degrees[DEGREE_KINDS];
} Pin;

typedef struct {
    GraphKind kind;
    bool no_loops;
    Limits degrees[DEGREE_KINDS]; // of every vertex
    Limits depth;                 // of a tree, in edges from vertex 0
    Limits diameter;              // of a tree, in edges
    int64_t stops[MOST_STOPS];    // different vertices that one path must visit in this order
    size_t stop_count;
    Pin pins[MOST_PINS]; // of different vertices
    size_t pin_count;
} GraphDemands;

// How vertices are numbered. Unless they are shuffled, the edges of a tree or of an acyclic graph
// all go up, or all go down.
typedef enum { LABELS_SHUFFLED, LABELS_ASCENDING, LABELS_DESCENDING, LABELS_COUNT } Labelling;

// What is to be built.
typedef struct {
    GraphDemands demands;
    Shape shape;
    Labelling labelling;
    int64_t vertex_count;
    size_t edge_count;
} GraphOrder;

// The demands of the kind alone.
GraphDemands graph_demands_new(GraphKind kind);
// Whether they ask for more than graphs_build gives.
bool graph_demands_are_special(const GraphDemands *demands);
// Puts two vertices on the path, if there is room: the source first, unless both are on it already.
void graph_demands_add_path(GraphDemands *demands, int64_t source, int64_t target);
// Limits one kind of degree of a vertex, if there is room.
void graph_demands_add_pin(GraphDemands *demands, int64_t vertex, DegreeKind which, Limits limits);
// Whether a pin is on a vertex from `first` on, so that those vertices must keep their numbers.
bool graph_demands_pin_beyond(const GraphDemands *demands, int64_t first);
// Whether they tell the two ends of an edge apart, so that it cannot be turned.
bool graph_demands_limit_one_end(const GraphDemands *demands);
// The numbers of edges that the demands allow on that many vertices, as far as counting shows.
Limits graph_demands_edge_limits(const GraphDemands *demands, int64_t vertex_count);
// The edges in random order, or null if none were found. The shape gives way to the demands.
Edge *graph_build_to_order(Arena *arena, Random *random, GraphOrder order);
// Each vertex's parent as trees_build gives them, or null. DEGREE_OUT counts children.
int64_t *tree_build_to_order(Arena *arena, Random *random, GraphDemands demands, Shape shape,
                             size_t count, size_t most_neighbours);

static inline Limits limits_meet(Limits a, Limits b) {
    return (Limits){MAX(a.least, b.least), MIN(a.most, b.most)};
}

static inline bool limits_say_something(Limits limits) {
    return limits.least > 0 || limits.most < INT64_MAX;
}

static inline bool graph_kind_is_forest(GraphKind kind) {
    return kind.acyclic && !kind.directed;
}
