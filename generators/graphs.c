#include "generators/graphs.h"

#include "generators/trees.h"

#include <stdlib.h>

typedef struct {
    Random *random;
    GraphKind kind;
    int64_t vertex_count;
    Edge *edges;
    size_t count;
    size_t wanted;
    EdgeSet seen;
    uint8_t *families; // or null
} Builder;

EdgeSet edge_set_new(Arena *arena, size_t most, bool directed) {
    size_t size = 4;
    while (size < most + most / 2 + 1) {
        size *= 2;
    }
    return (EdgeSet){ARENA_NEW(arena, Edge, size), size - 1, directed};
}

// The edge as it is stored, with `from` inverted so that zero marks a free slot.
static Edge stored_form(const EdgeSet *set, Edge edge) {
    return !set->directed && edge.from > edge.to ? (Edge){~edge.to, edge.from}
                                                 : (Edge){~edge.from, edge.to};
}

// The slot that holds a stored edge, or else the free one where it belongs.
static size_t find_slot(const EdgeSet *set, Edge edge) {
    size_t at = random_mix(random_mix((uint64_t)edge.from) + (uint64_t)edge.to) & set->mask;
    while (set->slots[at].from &&
           (set->slots[at].from != edge.from || set->slots[at].to != edge.to)) {
        at = (at + 1) & set->mask;
    }
    return at;
}

bool edge_set_add(EdgeSet *set, Edge edge) {
    edge = stored_form(set, edge);
    Edge *slot = &set->slots[find_slot(set, edge)];
    bool fresh = !slot->from;
    *slot = edge;
    return fresh;
}

// The edges after it are put in again, since a search stops at the first free slot.
void edge_set_remove(EdgeSet *set, Edge edge) {
    size_t at = find_slot(set, stored_form(set, edge));
    set->slots[at].from = 0;
    for (at = (at + 1) & set->mask; set->slots[at].from; at = (at + 1) & set->mask) {
        Edge moved = set->slots[at];
        set->slots[at].from = 0;
        set->slots[find_slot(set, moved)] = moved;
    }
}

static bool goes_both_ways(GraphKind kind) {
    return kind.directed && !kind.acyclic;
}

int64_t graphs_most_edges(GraphKind kind, int64_t vertex_count) {
    if (vertex_count < 1 || (vertex_count == 1 && (kind.acyclic || kind.bipartite))) {
        return 0;
    }
    if (kind.acyclic && !kind.directed) {
        return vertex_count - 1;
    }
    if (!kind.simple || vertex_count > INT32_MAX) {
        return INT64_MAX;
    }
    if (kind.bipartite) {
        return vertex_count * vertex_count / 4 * (goes_both_ways(kind) ? 2 : 1);
    }
    return vertex_count * (vertex_count - 1) / (goes_both_ways(kind) ? 1 : 2);
}

static void add_if_allowed(Builder *builder, Edge edge) {
    GraphKind kind = builder->kind;
    if (kind.acyclic && edge.from > edge.to) {
        edge = (Edge){edge.to, edge.from};
    }
    if (edge.from == edge.to && (kind.simple || kind.acyclic)) {
        return;
    }
    if (!kind.simple || edge_set_add(&builder->seen, edge)) {
        builder->edges[builder->count++] = edge;
    }
}

// Adds a tree on the first `vertex_count` vertices, or a random part of it if fewer edges are
// wanted.
static void add_spanning_tree(Arena *arena, Builder *builder, Shape shape, size_t vertex_count) {
    const int64_t *parents = trees_build(arena, builder->random, shape, vertex_count, 0);
    size_t left = MIN(builder->wanted, vertex_count - 1);
    for (size_t vertex = 1; vertex < vertex_count; vertex++) {
        if (random_below(builder->random, vertex_count - vertex) < left) {
            add_if_allowed(builder, (Edge){parents[vertex], (int64_t)vertex});
            left--;
        }
    }
}

// In a dense graph, random pairs would mostly be taken already. So this visits each pair that is
// not in the tree once, and takes it with the chance that gives the wanted number of edges.
static void add_dense_edges(Builder *builder, const Edge *tree, size_t tree_size) {
    size_t free_pairs = (size_t)graphs_most_edges(builder->kind, builder->vertex_count) - tree_size;
    size_t next = 0;
    for (int64_t to = 0; to < builder->vertex_count; to++) {
        int64_t end = goes_both_ways(builder->kind) ? builder->vertex_count : to;
        for (int64_t from = 0; from < end; from++) {
            if (next < tree_size && tree[next].from == from && tree[next].to == to) {
                next++;
            } else if (from != to) {
                if (random_below(builder->random, free_pairs) < builder->wanted - builder->count) {
                    builder->edges[builder->count++] = (Edge){from, to};
                }
                free_pairs--;
            }
        }
    }
}

// Renumbers the vertices, flips undirected edges at random, and shuffles the list. `labels` may be
// null.
static void shuffle_edges(Builder *builder, const int64_t *labels) {
    for (size_t i = 0; i < builder->count; i++) {
        Edge edge = builder->edges[i];
        if (labels) {
            edge = (Edge){labels[edge.from], labels[edge.to]};
        }
        if (!builder->kind.directed && random_next(builder->random) % 2) {
            edge = (Edge){edge.to, edge.from};
        }
        size_t other = random_below(builder->random, i + 1);
        builder->edges[i] = builder->edges[other];
        builder->edges[other] = edge;
        if (builder->families) {
            uint8_t family = builder->families[i];
            builder->families[i] = builder->families[other];
            builder->families[other] = family;
        }
    }
}

// Adds the edges that a named graph has across its tree, as far as edges are wanted.
static void add_cross_edges(Builder *builder, Shape shape, size_t vertex_count) {
    CrossEdge *cross_edge = shape_definitions[shape].cross_edge;
    for (size_t vertex = 1; cross_edge && vertex < vertex_count; vertex++) {
        Edge edge;
        if (builder->count < builder->wanted && cross_edge(vertex, vertex_count, &edge)) {
            add_if_allowed(builder, edge);
        }
    }
}

// Gives their families to the edges so far, and FAMILY_REST to those that are still to come.
static void note_families(Builder *builder, Shape shape, size_t vertex_count) {
    EdgeFamily *family = shape_definitions[shape].edge_family;
    for (size_t i = 0; builder->families && i < builder->wanted; i++) {
        builder->families[i] = i < builder->count ? FAMILY_FIRST : FAMILY_REST;
        if (family && i < builder->count) {
            builder->families[i] = family(builder->edges[i], vertex_count);
        }
    }
}

Edge *graphs_build(Arena *arena, Random *random, Shape shape, GraphKind kind, int64_t vertex_count,
                   size_t edge_count) {
    return graphs_build_styled(arena, random, (GraphStyle){.shape = shape}, kind, vertex_count,
                               edge_count);
}

Edge *graphs_build_styled(Arena *arena, Random *random, GraphStyle style, GraphKind kind,
                          int64_t vertex_count, size_t edge_count) {
    Shape shape = style.shape;
    Builder builder = {random, kind, vertex_count, NULL, 0, edge_count, {0}, style.families};
    builder.edges = arena_alloc_raw(arena, edge_count, sizeof(Edge));
    if (edge_count == 0) {
        return builder.edges;
    }
    bool forest = kind.acyclic && !kind.directed;
    bool dense = !forest && (int64_t)edge_count > graphs_most_edges(kind, vertex_count) / 4;
    // Forests and dense graphs are built without repeats, so they need no set of edges.
    builder.kind.simple = kind.simple && !forest && !dense;
    builder.seen = edge_set_new(arena, builder.kind.simple ? edge_count : 0, goes_both_ways(kind));
    // With 10^9 vertices and ten edges, the tree and the labels must not take 10^9 entries.
    size_t touched = MIN((size_t)vertex_count, 8 * edge_count + 1024);
    if (kind.connected || forest || (shape_is_for_trees(shape) && shape != SHAPE_RANDOM)) {
        add_spanning_tree(arena, &builder, shape, touched);
    }
    if (!dense && !forest) {
        add_cross_edges(&builder, shape, touched);
    }
    note_families(&builder, shape, touched);
    if (dense) {
        builder.kind = kind;
        add_dense_edges(&builder, builder.edges, builder.count);
    }
    while (builder.count < edge_count) {
        int64_t from = random_between(random, 0, vertex_count - 1);
        add_if_allowed(&builder, (Edge){from, random_between(random, 0, vertex_count - 1)});
    }
    if (style.unshuffled) {
        return builder.edges;
    }
    const int64_t *labels = NULL;
    if (touched == (size_t)vertex_count) {
        labels = trees_labels(arena, random, touched, kind.connected || !kind.directed);
    }
    shuffle_edges(&builder, labels);
    return builder.edges;
}

static int compare_edges(const void *a, const void *b) {
    const Edge *first = a;
    const Edge *second = b;
    if (first->from != second->from) {
        return first->from < second->from ? -1 : 1;
    }
    return (first->to > second->to) - (first->to < second->to);
}

void graphs_sort(Edge *edges, size_t count) {
    qsort(edges, count, sizeof *edges, compare_edges);
}
