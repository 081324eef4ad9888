#include "generators/graph/draft.h"

static bool forbids_repeats(GraphKind kind) {
    return kind.simple && !graph_kind_is_forest(kind);
}

GraphDraft draft_new(Arena *arena, const GraphDemands *demands, size_t vertex_count,
                     size_t wanted) {
    GraphKind kind = demands->kind;
    bool has_sides = kind.bipartite && !graph_kind_is_forest(kind);
    return (GraphDraft){
        .demands = demands,
        .vertex_count = vertex_count,
        .edges = arena_alloc_raw(arena, wanted + 1, sizeof(Edge)),
        .wanted = wanted,
        .degrees = {ARENA_NEW(arena, uint32_t, vertex_count),
                    ARENA_NEW(arena, uint32_t, vertex_count)},
        .sides = has_sides ? ARENA_NEW(arena, int8_t, vertex_count) : NULL,
        .seen = edge_set_new(arena, forbids_repeats(kind) ? wanted : 0, kind.directed),
    };
}

static int64_t whole_degree(const GraphDraft *draft, int64_t vertex) {
    return (int64_t)draft->degrees[DEGREE_OUT][vertex] + draft->degrees[DEGREE_IN][vertex];
}

// The most edges of a kind that a vertex may have.
static int64_t most_degree(const GraphDemands *demands, int64_t vertex, DegreeKind which) {
    int64_t most = demands->degrees[which].most;
    for (size_t i = 0; i < demands->pin_count; i++) {
        if (demands->pins[i].vertex == vertex) {
            most = MIN(most, demands->pins[i].degrees[which].most);
        }
    }
    return most;
}

bool draft_has_room(const GraphDraft *draft, int64_t vertex, DegreeKind end) {
    return draft->degrees[end][vertex] < most_degree(draft->demands, vertex, end) &&
           whole_degree(draft, vertex) < most_degree(draft->demands, vertex, DEGREE_ALL);
}

bool draft_lacks(const GraphDraft *draft, int64_t vertex, DegreeKind end) {
    const Limits *limits = draft->demands->degrees;
    return draft->degrees[end][vertex] < limits[end].least ||
           whole_degree(draft, vertex) < limits[DEGREE_ALL].least;
}

static bool allows_loop(const GraphDraft *draft, int64_t vertex) {
    const GraphDemands *demands = draft->demands;
    GraphKind kind = demands->kind;
    return !(demands->no_loops || kind.simple || kind.acyclic || kind.bipartite) &&
           whole_degree(draft, vertex) + 1 < most_degree(demands, vertex, DEGREE_ALL);
}

bool draft_add(GraphDraft *draft, Edge edge) {
    int8_t *sides = draft->sides;
    if (draft->count == draft->wanted || !draft_has_room(draft, edge.from, DEGREE_OUT) ||
        !draft_has_room(draft, edge.to, DEGREE_IN) ||
        (edge.from == edge.to && !allows_loop(draft, edge.from)) ||
        (sides && sides[edge.from] * sides[edge.to] > 0) ||
        (forbids_repeats(draft->demands->kind) && !edge_set_add(&draft->seen, edge))) {
        return false;
    }
    if (sides) {
        if (!sides[edge.from]) {
            sides[edge.from] = (int8_t)(sides[edge.to] > 0 ? -1 : 1);
        }
        sides[edge.to] = (int8_t)-sides[edge.from];
    }
    draft->degrees[DEGREE_OUT][edge.from]++;
    draft->degrees[DEGREE_IN][edge.to]++;
    draft->edges[draft->count++] = edge;
    return true;
}

void draft_remove(GraphDraft *draft, size_t index) {
    Edge edge = draft->edges[index];
    if (forbids_repeats(draft->demands->kind)) {
        edge_set_remove(&draft->seen, edge);
    }
    draft->degrees[DEGREE_OUT][edge.from]--;
    draft->degrees[DEGREE_IN][edge.to]--;
    draft->edges[index] = draft->edges[--draft->count];
}
