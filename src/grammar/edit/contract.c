#include "grammar/edit/edit.h"
#include "grammar/validate/check.h"

#include <string.h>

// The vertices of the cut, in sets that have merged with each other and with at most one other.
typedef struct {
    Draft *draft;
    const Fact *fact;
    Group rows;
    uint32_t *forest;
    int64_t *targets; // of each set's root, or NONE
} Merger;

// A list of neighbours that is being copied, and the vertex from which it was reached.
typedef struct {
    Group rest;
    int64_t vertex;
    int64_t from;
} Visit;

static bool is_cut(const Merger *merger, int64_t vertex) {
    return vertex >= merger->draft->cut.start &&
           vertex - merger->draft->cut.start < merger->draft->cut.size;
}

static uint32_t set_of(const Merger *merger, int64_t vertex) {
    return forest_root(merger->forest, (size_t)(vertex - merger->draft->cut.start));
}

// The vertex that it has become, or NONE if it has joined none that stays.
static int64_t target_of(const Merger *merger, int64_t vertex) {
    return is_cut(merger, vertex) ? merger->targets[set_of(merger, vertex)] : vertex;
}

// Merges `vertex` into `other`, unless it stays or has joined a vertex that does.
static bool merge_into(Merger *merger, int64_t vertex, int64_t other) {
    if (target_of(merger, vertex) != NONE) {
        return false;
    }
    if (is_cut(merger, other)) {
        merger->forest[set_of(merger, vertex)] = set_of(merger, other);
    } else {
        merger->targets[set_of(merger, vertex)] = other;
    }
    return true;
}

static int64_t *values_of(const Merger *merger, size_t subject) {
    return draft_column(merger->draft, merger->fact->subjects[subject])->values;
}

static void contract_edges(Merger *merger, bool deletes) {
    const Fact *fact = merger->fact;
    int64_t *from = values_of(merger, 0);
    int64_t *to = values_of(merger, 1);
    int64_t first = fact->first_vertex;
    for (size_t pass = merger->rows.start; pass < merger->rows.end; pass++) {
        int64_t a = from[pass] - first;
        int64_t b = to[pass] - first;
        if (deletes ? is_cut(merger, a) || is_cut(merger, b)
                    : merge_into(merger, a, b) || merge_into(merger, b, a)) {
            draft_mark(merger->draft, fact->scope, pass);
        }
    }
    const bool *dropped = merger->draft->dropped[fact->scope];
    EdgeSet seen = edge_set_new(merger->draft->arena,
                                fact->graph.simple ? merger->rows.end - merger->rows.start : 0,
                                fact->graph.directed);
    for (size_t pass = merger->rows.start; !deletes && pass < merger->rows.end; pass++) {
        if (dropped && dropped[pass]) {
            continue;
        }
        Edge edge = {target_of(merger, from[pass] - first), target_of(merger, to[pass] - first)};
        if ((edge.from == edge.to && from[pass] != to[pass]) ||
            (fact->graph.simple && !edge_set_add(&seen, edge))) {
            draft_mark(merger->draft, fact->scope, pass);
        }
        from[pass] = edge.from + first;
        to[pass] = edge.to + first;
    }
}

static bool contract_parents(Merger *merger) {
    const Fact *fact = merger->fact;
    int64_t *parents = values_of(merger, 0);
    int64_t skipped = !fact->lists_root;
    if (skipped && is_cut(merger, 0)) {
        return false;
    }
    for (size_t pass = merger->rows.start; pass < merger->rows.end; pass++) {
        int64_t vertex = (int64_t)(pass - merger->rows.start) + skipped;
        int64_t parent = parents[pass] - fact->first_vertex;
        if (is_cut(merger, vertex)) {
            draft_mark(merger->draft, fact->scope, pass);
            merge_into(merger, vertex, parent);
        }
    }
    for (size_t pass = merger->rows.start; pass < merger->rows.end; pass++) {
        parents[pass] = target_of(merger, parents[pass] - fact->first_vertex) + fact->first_vertex;
    }
    return true;
}

// A vertex's list, with that of each vertex merged into it in the place of that vertex.
static size_t splice_lists(const Merger *merger, const Input *old, int64_t vertex, Visit *stack,
                           int64_t *out) {
    const Fact *fact = merger->fact;
    int list = old->grammar->variables[fact->subjects[0]].scope;
    const int64_t *neighbours = old->columns[fact->subjects[0]].values;
    size_t count = 0;
    size_t depth = 1;
    stack[0] = (Visit){input_group(old, list, merger->rows.start + (size_t)vertex), vertex, NONE};
    while (depth) {
        Visit *top = &stack[depth - 1];
        if (top->rest.start == top->rest.end) {
            depth--;
            continue;
        }
        int64_t next = neighbours[top->rest.start++] - fact->first_vertex;
        if (target_of(merger, next) != vertex) {
            out[count++] = target_of(merger, next) + fact->first_vertex;
        } else if (next != top->from) {
            stack[depth++] = (Visit){input_group(old, list, merger->rows.start + (size_t)next),
                                     next, top->vertex};
        }
    }
    return count;
}

// The new lists are shorter, so they fit where the old ones were; the last row gets what is left.
static void contract_neighbours(Merger *merger, const Input *old) {
    Draft *draft = merger->draft;
    const Fact *fact = merger->fact;
    int list = old->grammar->variables[fact->subjects[0]].scope;
    size_t count = merger->rows.end - merger->rows.start;
    for (size_t vertex = 0; vertex < count; vertex++) {
        Group row = input_group(old, list, merger->rows.start + vertex);
        for (size_t pass = row.start; is_cut(merger, (int64_t)vertex) && pass < row.end; pass++) {
            int64_t other = old->columns[fact->subjects[0]].values[pass] - fact->first_vertex;
            if (!merge_into(merger, (int64_t)vertex, other)) {
                merge_into(merger, other, (int64_t)vertex);
            }
        }
    }
    size_t *starts = draft->input.extents[list].starts + merger->rows.start;
    Visit *stack = arena_alloc_raw(draft->arena, (size_t)draft->cut.size + 1, sizeof *stack);
    size_t next = starts[0];
    for (size_t vertex = 0; vertex < count; vertex++) {
        size_t degree = 0;
        starts[vertex] = next;
        if (is_cut(merger, (int64_t)vertex)) {
            draft_mark(draft, fact->scope, merger->rows.start + vertex);
        } else {
            degree = splice_lists(merger, old, (int64_t)vertex, stack, values_of(merger, 0) + next);
        }
        values_of(merger, 1)[merger->rows.start + vertex] = (int64_t)degree;
        next += degree;
    }
}

static bool contract_group(Merger *merger, const Input *old, bool deletes) {
    Draft *draft = merger->draft;
    size_t size = deletes ? 0 : (size_t)draft->cut.size;
    merger->forest = forest_new(draft->arena, size);
    merger->targets = arena_alloc_raw(draft->arena, size, sizeof *merger->targets);
    for (size_t i = 0; i < size; i++) {
        merger->targets[i] = NONE;
    }
    if (merger->fact->kind == FACT_EDGES) {
        contract_edges(merger, deletes);
    } else if (merger->fact->kind == FACT_NEIGHBOURS) {
        contract_neighbours(merger, old);
    } else if (!contract_parents(merger)) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        merger->targets[i] = target_of(merger, draft->cut.start + (int64_t)i);
    }
    return true;
}

bool draft_contract(Draft *draft, const Fact *fact, bool deletes, const int64_t **targets) {
    const Grammar *grammar = draft->rules->grammar;
    Draft before = draft_new(draft->arena, draft->rules, &draft->input);
    Merger merger = {.draft = draft, .fact = fact};
    if (fact->kind == FACT_NEIGHBOURS) {
        Extent *lists = &draft->input.extents[grammar->variables[fact->subjects[0]].scope];
        size_t count = draft->input.extents[fact->scope].passes + 1;
        lists->starts = memcpy(arena_alloc_raw(draft->arena, count, sizeof(size_t)), lists->starts,
                               count * sizeof(size_t));
    }
    // Memory must follow the edges, however many vertices they leave untouched.
    deletes |= fact->kind == FACT_EDGES &&
               (size_t)draft->cut.size > 4 * draft->input.extents[fact->scope].passes + 1024;
    Group groups = draft_passes(draft, grammar->scopes[fact->scope].parent);
    for (size_t index = groups.start; index < groups.end; index++) {
        merger.rows = input_group(&draft->input, fact->scope, index);
        if (!contract_group(&merger, &before.input, deletes)) {
            return false;
        }
        *targets = deletes ? NULL : merger.targets;
    }
    return true;
}
