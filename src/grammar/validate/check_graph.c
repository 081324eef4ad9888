#include "grammar/validate/check.h"

#include "generators/numbers.h"

// A list of edges, between vertices that are numbered from 0.
typedef struct {
    Edge *edges;
    size_t count;
    size_t vertex_count;
} Graph;

uint32_t *forest_new(Arena *arena, size_t count) {
    uint32_t *forest = arena_alloc_raw(arena, count, sizeof *forest);
    for (size_t vertex = 0; vertex < count; vertex++) {
        forest[vertex] = (uint32_t)vertex;
    }
    return forest;
}

uint32_t forest_root(uint32_t *forest, size_t vertex) {
    while (forest[vertex] != vertex) {
        forest[vertex] = forest[forest[vertex]];
        vertex = forest[vertex];
    }
    return (uint32_t)vertex;
}

// False if the two were joined already.
static bool join(uint32_t *forest, int64_t a, int64_t b) {
    uint32_t first = forest_root(forest, (size_t)a);
    uint32_t second = forest_root(forest, (size_t)b);
    forest[MAX(first, second)] = MIN(first, second);
    return first != second;
}

static bool broken(Breach *breach, size_t pass, const char *reason) {
    breach->pass = pass;
    breach->reason = reason;
    return false;
}

// Numbers the vertices by rank, so that memory follows the edges and not a huge vertex count.
static void renumber(Arena *arena, Graph *graph) {
    int64_t *used = arena_alloc_raw(arena, 2 * graph->count, sizeof *used);
    for (size_t i = 0; i < graph->count; i++) {
        used[2 * i] = graph->edges[i].from;
        used[2 * i + 1] = graph->edges[i].to;
    }
    graph->vertex_count = 2 * graph->count;
    numbers_sort(used, graph->vertex_count);

    for (size_t i = 0; i < graph->count; i++) {
        graph->edges[i] =
            (Edge){(int64_t)numbers_rank(used, graph->vertex_count, graph->edges[i].from),
                   (int64_t)numbers_rank(used, graph->vertex_count, graph->edges[i].to)};
    }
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

static bool check_edges(Arena *arena, Graph graph, GraphKind kind, size_t first, Breach *breach) {
    bool forest_only = kind.acyclic && !kind.directed;
    size_t parts = graph.vertex_count;
    if (graph.vertex_count > 4 * graph.count + 16 && (kind.acyclic || kind.connected)) {
        renumber(arena, &graph);
    }
    bool joins = forest_only || kind.connected;
    bool hashes = kind.simple && !forest_only;
    uint32_t *forest = forest_new(arena, joins ? graph.vertex_count : 0);
    EdgeSet seen = edge_set_new(arena, hashes ? graph.count : 0, kind.directed);
    for (size_t i = 0; i < graph.count; i++) {
        bool joined = joins && join(forest, graph.edges[i].from, graph.edges[i].to);
        parts -= joined;
        if (forest_only && !joined) {
            return broken(breach, first + i, "closes a cycle");
        }
        if (hashes && !edge_set_add(&seen, graph.edges[i])) {
            return broken(breach, first + i, "repeats an edge");
        }
    }
    size_t cycle = kind.acyclic && kind.directed ? find_cycle(arena, graph) : graph.count;
    if (cycle < graph.count) {
        return broken(breach, first + cycle, "lies on a cycle");
    }
    return !kind.connected || parts == 1 ||
           broken(breach, first + graph.count - 1,
                  "is the last edge of a graph that is not connected");
}

static bool check_parents(Arena *arena, const Fact *fact, const int64_t *parents, Group rows,
                          Breach *breach) {
    size_t skipped = !fact->lists_root;
    uint32_t *forest = forest_new(arena, rows.end - rows.start + skipped);
    size_t roots = skipped;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        int64_t parent = parents[pass] - fact->first_vertex;
        if (parent < 0 && roots++) {
            return broken(breach, pass, "makes a second root");
        }
        if (parent >= 0 && !join(forest, (int64_t)(pass - rows.start + skipped), parent)) {
            return broken(breach, pass, "closes a cycle");
        }
    }
    return true;
}

// Walks the lists from the first vertex. In a tree each is reached once, and lists once the
// vertex that it was reached from.
static bool check_neighbours(Arena *arena, const Input *input, const Fact *fact, Group rows,
                             Breach *breach) {
    int list = input->grammar->variables[fact->subjects[0]].scope;
    const int64_t *neighbours = input->columns[fact->subjects[0]].values;
    size_t count = rows.end - rows.start;
    uint32_t *queue = ARENA_NEW(arena, uint32_t, count);
    uint32_t *parents = ARENA_NEW(arena, uint32_t, count); // + 1, and 0 until reached
    uint32_t *entries = ARENA_NEW(arena, uint32_t, count);
    size_t reached = 1;
    parents[0] = UINT32_MAX;
    breach->scope = list;
    for (size_t next = 0; next < reached; next++) {
        size_t vertex = queue[next];
        Group row = input_group(input, list, rows.start + vertex);
        bool lists_parent = vertex == 0;
        for (size_t pass = row.start; pass < row.end; pass++) {
            size_t other = (size_t)(neighbours[pass] - fact->first_vertex);
            if (!lists_parent && other + 1 == parents[vertex]) {
                lists_parent = true;
            } else if (parents[other]) {
                return broken(breach, pass, "closes a cycle or repeats an edge");
            } else {
                parents[other] = (uint32_t)vertex + 1;
                entries[other] = (uint32_t)pass;
                queue[reached++] = (uint32_t)other;
            }
        }
        if (!lists_parent) {
            return broken(breach, entries[vertex], "does not list this vertex in return");
        }
    }
    breach->scope = fact->scope;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!parents[vertex]) {
            return broken(breach, rows.start + vertex,
                          "belongs to a vertex cut off from the first");
        }
    }
    return true;
}

bool check_structure(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows, Breach *breach) {
    const Input *input = cursor->input;
    const int64_t *first = input->columns[fact->subjects[0]].values;
    arena_reset(scratch);
    if (fact->kind == FACT_PARENTS) {
        return check_parents(scratch, fact, first, rows, breach);
    }
    if (fact->kind == FACT_NEIGHBOURS) {
        return check_neighbours(scratch, input, fact, rows, breach);
    }
    const int64_t *second = input->columns[fact->subjects[1]].values;
    Graph graph = {NULL, rows.end - rows.start,
                   (size_t)wide_clamp(cursor_evaluate(cursor, fact->left))};
    graph.edges = arena_alloc_raw(scratch, graph.count, sizeof *graph.edges);
    for (size_t i = 0; i < graph.count; i++) {
        graph.edges[i] = (Edge){first[rows.start + i] - fact->first_vertex,
                                second[rows.start + i] - fact->first_vertex};
    }
    return check_edges(scratch, graph, fact->graph, rows.start, breach);
}
