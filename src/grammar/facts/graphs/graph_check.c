// Whether a graph is of its kind, in time and memory that are linear in its edges.
#include "generators/arrays.h"
#include "grammar/facts/graphs/graph.h"
#include "grammar/model/disjoint_sets.h"

void graph_compact(Arena *arena, Graph *graph, int64_t *kept, size_t kept_count) {
    if (graph->vertex_count <= 4 * graph->count + 16) {
        return;
    }
    size_t count = 2 * graph->count + kept_count;
    int64_t *used = arena_alloc_raw(arena, count + 1, sizeof *used);
    for (size_t i = 0; i < graph->count; i++) {
        used[2 * i] = graph->edges[i].from;
        used[2 * i + 1] = graph->edges[i].to;
    }
    for (size_t i = 0; i < kept_count; i++) {
        used[2 * graph->count + i] = kept[i];
    }
    numbers_sort(used, count);
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || used[i] != used[different - 1]) {
            used[different++] = used[i];
        }
    }
    for (size_t i = 0; i < graph->count; i++) {
        graph->edges[i] = (Edge){(int64_t)numbers_rank(used, different, graph->edges[i].from),
                                 (int64_t)numbers_rank(used, different, graph->edges[i].to)};
    }
    for (size_t i = 0; i < kept_count; i++) {
        kept[i] = (int64_t)numbers_rank(used, different, kept[i]);
    }
    graph->vertex_count = different;
    graph->labels = used;
}

int32_t *graph_distances(Arena *arena, const Graph *graph, int64_t start, bool directed,
                         size_t *last_edges) {
    // Each vertex has a chain of arcs. Arc 2i + 1 follows edge i, arc 2i + 2 goes back along it.
    uint32_t *last_arcs = ARENA_NEW(arena, uint32_t, graph->vertex_count);
    uint32_t *earlier = arena_alloc_raw(arena, 2 * graph->count + 1, sizeof *earlier);
    for (size_t arc = 1; arc <= 2 * graph->count; arc += directed ? 2 : 1) {
        Edge edge = graph->edges[(arc - 1) / 2];
        uint32_t *last = &last_arcs[arc % 2 ? edge.from : edge.to];
        earlier[arc] = *last;
        *last = (uint32_t)arc;
    }
    int32_t *distances = arena_alloc_raw(arena, graph->vertex_count, sizeof *distances);
    uint32_t *queue = arena_alloc_raw(arena, graph->vertex_count, sizeof *queue);
    for (size_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        distances[vertex] = -1;
    }
    distances[start] = 0;
    queue[0] = (uint32_t)start;
    for (size_t next = 0, reached = 1; next < reached; next++) {
        for (uint32_t arc = last_arcs[queue[next]]; arc; arc = earlier[arc]) {
            Edge edge = graph->edges[(arc - 1) / 2];
            int64_t other = arc % 2 ? edge.to : edge.from;
            if (distances[other] >= 0) {
                continue;
            }
            distances[other] = distances[queue[next]] + 1;
            queue[reached++] = (uint32_t)other;
            if (last_edges) {
                last_edges[other] = (arc - 1) / 2;
            }
        }
    }
    return distances;
}

bool graph_blame(const Graph *graph, size_t edge, const char *reason, Violation *violation) {
    Spot spot = graph->whole;
    if (edge < graph->count) {
        spot = graph->spots ? graph->spots[edge]
                            : (Spot){graph->first.scope, graph->first.pass + edge, 0};
    }
    violation->scope = spot.scope;
    violation->letter = spot.letter;
    violation->in_string = graph->in_string;
    return violation_at(violation, spot.pass, reason);
}

// An edge on a directed cycle, or the number of edges if there is none.
static size_t find_cycle(Arena *arena, Graph graph) {
    uint32_t *last_into = ARENA_NEW(arena, uint32_t, graph.vertex_count); // an edge + 1
    uint32_t *earlier = arena_alloc_raw(arena, graph.count, sizeof *earlier);
    uint32_t *stack = arena_alloc_raw(arena, graph.vertex_count, sizeof *stack);
    char *state = ARENA_NEW(arena, char, graph.vertex_count);
    enum { UNSEEN, OPEN, DONE };
    for (size_t i = 0; i < graph.count; i++) {
        earlier[i] = last_into[graph.edges[i].to];
        last_into[graph.edges[i].to] = (uint32_t)i + 1;
    }
    for (size_t start = 0; start < graph.vertex_count; start++) {
        size_t depth = state[start] == UNSEEN;
        stack[0] = (uint32_t)start;
        while (depth) {
            uint32_t vertex = stack[depth - 1];
            uint32_t edge = last_into[vertex];
            state[vertex] = edge ? OPEN : DONE;
            if (!edge) {
                depth--;
                continue;
            }
            last_into[vertex] = earlier[edge - 1];
            int64_t next = graph.edges[edge - 1].from;
            if (state[next] == OPEN) {
                return edge - 1;
            }
            if (state[next] == UNSEEN) {
                stack[depth++] = (uint32_t)next;
            }
        }
    }
    return graph.count;
}

// The first edge that closes a cycle of odd length, or the number of edges. The sets hold each
// vertex twice, once for each side that it could be on.
static size_t find_odd_cycle(Arena *arena, Graph graph) {
    uint32_t *forest = disjoint_sets_new(arena, 2 * graph.vertex_count);
    for (size_t i = 0; i < graph.count; i++) {
        int64_t from = 2 * graph.edges[i].from;
        int64_t to = 2 * graph.edges[i].to;
        if (disjoint_sets_find(forest, (size_t)from) == disjoint_sets_find(forest, (size_t)to)) {
            return i;
        }
        disjoint_sets_join(forest, from, to + 1);
        disjoint_sets_join(forest, from + 1, to);
    }
    return graph.count;
}

// In a connected graph: an edge from which there is no way back, or the number of edges. This
// reverses the edges.
static size_t find_one_way_edge(Arena *arena, Graph graph) {
    for (int round = 0; round < 2; round++) {
        const int32_t *distances = graph_distances(arena, &graph, 0, true, NULL);
        for (size_t i = 0; i < graph.count; i++) {
            Edge edge = graph.edges[i];
            if (distances[edge.from] < 0 && distances[edge.to] >= 0) {
                return i;
            }
            graph.edges[i] = (Edge){edge.to, edge.from};
        }
    }
    return graph.count;
}

bool graph_check(Arena *arena, Graph graph, GraphKind kind, Violation *violation) {
    bool forest_only = graph_kind_is_forest(kind);
    size_t parts = graph.vertex_count;
    if (kind.acyclic || kind.connected || kind.bipartite) {
        graph_compact(arena, &graph, NULL, 0);
    }
    bool joins = forest_only || kind.connected;
    bool hashes = kind.simple && !forest_only;
    uint32_t *forest = disjoint_sets_new(arena, joins ? graph.vertex_count : 0);
    EdgeSet seen = edge_set_new(arena, hashes ? graph.count : 0, kind.directed);
    for (size_t i = 0; i < graph.count; i++) {
        Edge edge = graph.edges[i];
        bool joined = joins && disjoint_sets_join(forest, edge.from, edge.to);
        parts -= joined;
        if (forest_only && !joined) {
            return graph_blame(&graph, i, "closes a cycle", violation);
        }
        if (kind.simple && edge.from == edge.to) {
            return graph_blame(&graph, i, "is a loop", violation);
        }
        if (hashes && !edge_set_add(&seen, edge)) {
            return graph_blame(&graph, i, "repeats an edge", violation);
        }
    }
    size_t edge = kind.acyclic && kind.directed ? find_cycle(arena, graph) : graph.count;
    if (edge < graph.count) {
        return graph_blame(&graph, edge, "lies on a cycle", violation);
    }
    edge = kind.bipartite ? find_odd_cycle(arena, graph) : graph.count;
    if (edge < graph.count) {
        return graph_blame(&graph, edge, "closes a cycle of odd length", violation);
    }
    if (kind.connected && parts != 1) {
        return graph_blame(&graph, graph.count - 1,
                           graph.count ? "is the last edge of a graph that is not connected"
                                       : "starts a graph without edges",
                           violation);
    }
    edge = kind.strong ? find_one_way_edge(arena, graph) : graph.count;
    return edge == graph.count ||
           graph_blame(&graph, edge, "is an edge with no way back", violation);
}
