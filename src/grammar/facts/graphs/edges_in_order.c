// Builds a list of edges row by row, each as near to the shape as further facts allow.
#include "generators/graph/draft.h"
#include "generators/trees.h"
#include "grammar/facts/graphs/graph.h"

// Vertices beyond this many are too many to keep a degree for, or to look at one by one.
enum { MOST_VISITED = 1 << 24 };

bool edges_put(StructureBuilder *builder, size_t pass, Edge edge) {
    structure_column(builder, 0)[pass] = edge.from + builder->fact->first_vertex;
    structure_column(builder, 1)[pass] = edge.to + builder->fact->first_vertex;
    return structure_row_fits(builder, pass);
}

// Joins a child to an earlier vertex. With `mirrored`, vertices are counted from the last.
static bool attach(StructureBuilder *builder, size_t pass, int64_t parent, int64_t child,
                   bool mirrored) {
    int64_t last = builder->vertex_count - 1;
    Range earlier = mirrored ? (Range){last - child + 1, last} : (Range){0, child - 1};
    parent = mirrored ? last - parent : parent;
    child = mirrored ? last - child : child;
    if (edges_put(builder, pass, (Edge){parent, child})) {
        return true;
    }
    for (size_t side = 0; side < 2; side++) {
        if (structure_start_row(builder, pass) &&
            structure_settle_vertex(builder, 1 - side, range_point(child), child) &&
            structure_settle_vertex(builder, side, earlier, parent)) {
            return true;
        }
    }
    return false;
}

static Edge edge_at(const StructureBuilder *builder, size_t pass) {
    return (Edge){structure_column(builder, 0)[pass], structure_column(builder, 1)[pass]};
}

static bool draw_edge(StructureBuilder *builder, GraphKind kind, size_t pass) {
    if (!structure_start_row(builder, pass)) {
        return false;
    }
    for (size_t side = 0; side < 2; side++) {
        const Range *ranges = &builder->generator->solver.ranges[builder->fact->subjects[side]];
        int64_t proposal =
            random_between(&builder->random, wide_clamp(ranges->low), wide_clamp(ranges->high));
        if (!structure_settle_vertex(builder, side, RANGE_ALL,
                                     proposal - builder->fact->first_vertex) ||
            !solver_propagate(&builder->generator->solver)) {
            return false;
        }
    }
    // All edges of an acyclic graph go one way, where the facts leave the choice.
    Edge edge = edge_at(builder, pass);
    int64_t first = builder->fact->first_vertex;
    if (kind.acyclic && edge.from > edge.to &&
        !edges_put(builder, pass, (Edge){edge.to - first, edge.from - first})) {
        edges_put(builder, pass, (Edge){edge.from - first, edge.to - first});
    }
    return true;
}

// Whether a further fact ties the edges to their rows.
static bool rows_matter(const StructureBuilder *builder) {
    for (size_t i = 0; i < builder->further.count; i++) {
        const Fact *fact = builder->further.items[i];
        if (fact->positions || fact->variables & builder->generator->solver.known &
                                   builder->generator->grammar->scopes[fact->scope].variables) {
            return true;
        }
    }
    return false;
}

static void shuffle_rows(StructureBuilder *builder) {
    if (rows_matter(builder)) {
        return;
    }
    for (size_t side = 0; side < 2; side++) {
        Random same = builder->random;
        numbers_shuffle(&same, structure_column(builder, side) + builder->rows.start,
                        builder->rows.end - builder->rows.start);
    }
}

// Whether the further facts leave fewer different edges than there are rows. Drawing would find
// that out too, but slowly. False if it takes too long to tell.
static bool has_too_few_pairs(StructureBuilder *builder, GraphKind kind) {
    Solver *solver = &builder->generator->solver;
    const int *ends = builder->fact->subjects;
    int64_t first = builder->fact->first_vertex;
    size_t pass = builder->rows.start;
    size_t count = builder->rows.end - pass;
    if (!kind.simple || rows_matter(builder) || builder->vertex_count > (int64_t)count) {
        return false;
    }
    EdgeSet pairs = edge_set_new(&builder->arena, count, kind.directed && !kind.acyclic);
    size_t found = 0;
    Wide work = (Wide)TRIES_PER_ROW * count;
    for (int64_t from = 0; from < builder->vertex_count; from++) {
        if (!structure_start_row(builder, pass)) {
            return false;
        }
        solver->ranges[ends[0]] = range_meet(solver->ranges[ends[0]], range_point(from + first));
        if (range_is_empty(solver->ranges[ends[0]]) || !solver_propagate(solver)) {
            continue;
        }
        Range others =
            range_meet(solver->ranges[ends[1]], (Range){first, first + builder->vertex_count - 1});
        for (int64_t to = (int64_t)others.low - first; to + first <= others.high; to++) {
            Edge edge = {from, to};
            found += from != to && edges_put(builder, pass, edge) && edge_set_add(&pairs, edge);
            if (found == count || --work == 0) {
                return false;
            }
        }
    }
    return true;
}

// The edges so far. Only a graph with special demands needs a draft.
typedef struct {
    GraphKind kind;
    EdgeSet seen;
    GraphDraft *draft;
} Taken;

static bool take(const StructureBuilder *builder, Taken *taken, size_t pass) {
    Edge edge = edge_at(builder, pass);
    int64_t first = builder->fact->first_vertex;
    if (taken->draft) {
        return draft_add(taken->draft, (Edge){edge.from - first, edge.to - first});
    }
    return !taken->kind.simple || edge_set_add(&taken->seen, edge);
}

static bool build_rows(StructureBuilder *builder, const GraphDemands *demands, bool mirrored) {
    GraphKind kind = demands->kind;
    size_t count = builder->rows.end - builder->rows.start;
    bool spanned = kind.connected || graph_kind_is_forest(kind) || demands->stop_count > 1;
    size_t spanning = spanned ? MIN(count, (size_t)builder->vertex_count - 1) : 0;
    const int64_t *parents =
        trees_build(&builder->arena, &builder->random, builder->shape, spanning + 1, 0);
    Taken taken = {kind, edge_set_new(&builder->arena, kind.simple ? count : 0, kind.directed),
                   NULL};
    GraphDraft draft;
    if (graph_demands_are_special(demands) && builder->vertex_count <= MOST_VISITED) {
        draft = draft_new(&builder->arena, demands, (size_t)builder->vertex_count, count);
        taken.draft = &draft;
    }
    size_t tries = TRIES_PER_ROW * count + SPARE_TRIES;
    size_t misses = 0;
    for (size_t row = 0; row < count;) {
        size_t pass = builder->rows.start + row;
        // After a refusal, a child takes the vertex before it, which has had no child yet.
        bool placed = row < spanning
                          ? attach(builder, pass, misses ? (int64_t)row : parents[row + 1],
                                   (int64_t)row + 1, mirrored)
                          : draw_edge(builder, kind, pass);
        tries--;
        if (!placed || tries == 0 || (taken.draft && misses > (row < spanning ? 1 : SPARE_TRIES))) {
            return false;
        }
        misses = take(builder, &taken, pass) ? 0 : misses + 1;
        row += misses == 0;
    }
    shuffle_rows(builder);
    return true;
}

bool edges_build_in_order(StructureBuilder *builder, const GraphDemands *demands) {
    return !has_too_few_pairs(builder, demands->kind) &&
           (build_rows(builder, demands, false) || build_rows(builder, demands, true));
}
