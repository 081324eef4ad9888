// Builds a list of edges: with random labels if the further facts allow, and else in order.
#include "generators/arrays.h"
#include "grammar/facts/graphs/graph.h"

#include <string.h>

// The kind of graph to build, which the other constraints on the ends may change.
static GraphKind kind_to_build(const StructureBuilder *builder) {
    const Rules *rules = builder->generator->rules;
    const int *ends = builder->fact->subjects;
    GraphKind kind = builder->fact->graph;
    kind.simple |= constraints_distinct(&rules->constraints[ends[0]]) != NULL;
    // Where u < v gives the directions, any simple graph will do.
    if (kind.directed && kind.simple && !kind.connected &&
        rules_are_ordered(rules, ends[0], ends[1])) {
        return (GraphKind){.simple = true};
    }
    return kind;
}

// Writes the edges, each turned if it `may_turn` and fits only so. False if one does not fit.
static bool put_edges(StructureBuilder *builder, const Edge *edges, bool may_turn) {
    for (size_t pass = builder->rows.start; pass < builder->rows.end; pass++) {
        Edge edge = edges[pass - builder->rows.start];
        if (!edges_put(builder, pass, edge) &&
            !(may_turn && edges_put(builder, pass, (Edge){edge.to, edge.from}))) {
            return false;
        }
    }
    return true;
}

// Where to note the families of this group's edges, or null if no variable is weighed by them.
static uint8_t *family_room(StructureBuilder *builder) {
    Generator *generator = builder->generator;
    int scope = builder->fact->scope;
    FOR_EACH(variable, generator->grammar->scopes[scope].variables) {
        const Formula *formula = generator->design->styles[variable].number_formula;
        if (formula && formula->join == JOIN_ACROSS && !generator->families[scope]) {
            generator->families[scope] =
                ARENA_NEW(generator->scratch, uint8_t, generator->input->extents[scope].passes);
        }
    }
    return generator->families[scope] ? generator->families[scope] + builder->rows.start : NULL;
}

static bool build_plain(StructureBuilder *builder) {
    GraphKind kind = kind_to_build(builder);
    size_t count = builder->rows.end - builder->rows.start;
    if (count > (size_t)graphs_most_edges(kind, builder->vertex_count) ||
        (kind.connected && (size_t)builder->vertex_count > count + 1)) {
        return false;
    }
    GraphStyle style = {builder->shape, builder->unshuffled, family_room(builder)};
    const Edge *edges = graphs_build_styled(&builder->arena, &builder->random, style, kind,
                                            builder->vertex_count, count);
    GraphDemands demands = graph_demands_new(kind);
    return put_edges(builder, edges, !kind.directed) || edges_build_in_order(builder, &demands);
}

static bool build_special(StructureBuilder *builder, GraphDemands demands) {
    const Rules *rules = builder->generator->rules;
    const int *ends = builder->fact->subjects;
    GraphKind *kind = &demands.kind;
    bool ends_differ = kind->directed || graph_demands_limit_one_end(&demands);
    kind->simple |= constraints_distinct(&rules->constraints[ends[0]]) != NULL;
    demands.no_loops = builder->further.count > 0;
    if (ends_differ && !kind->acyclic && rules_are_ordered(rules, ends[0], ends[1])) {
        kind->directed = kind->acyclic = true;
    }
    GraphOrder order = {demands, builder->shape,
                        builder->unshuffled ? LABELS_ASCENDING : LABELS_SHUFFLED,
                        builder->vertex_count, builder->rows.end - builder->rows.start};
    for (; order.labelling < LABELS_COUNT; order.labelling++) {
        const Edge *edges = graph_build_to_order(&builder->arena, &builder->random, order);
        if (edges && put_edges(builder, edges, !ends_differ)) {
            return true;
        }
        if (!edges && order.labelling == LABELS_SHUFFLED) {
            return false;
        }
    }
    return edges_build_in_order(builder, &demands);
}

static bool has_repeat(StructureBuilder *builder, size_t side) {
    size_t count = builder->rows.end - builder->rows.start;
    int64_t *sorted = arena_alloc_raw(&builder->arena, count, sizeof *sorted);
    memcpy(sorted, structure_column(builder, side) + builder->rows.start, count * sizeof *sorted);
    numbers_sort(sorted, count);
    for (size_t i = 1; i < count; i++) {
        if (sorted[i] == sorted[i - 1]) {
            return true;
        }
    }
    return false;
}

// `distinct(u)` is `degree(u) <= 1`. A plain graph is tried first all the same, since with further
// facts such as `u = i` it has no repeats.
static bool build_edges(StructureBuilder *builder) {
    const Constraints *constraints = builder->generator->rules->constraints;
    GraphDemands demands = graph_gather_demands(builder->generator, builder->fact);
    bool built = !graph_demands_are_special(&demands) && build_plain(builder);
    for (size_t side = 0; side < 2; side++) {
        if (constraints_forbid_repeats(&constraints[builder->fact->subjects[side]])) {
            demands.degrees[side] = limits_meet(demands.degrees[side], (Limits){0, 1});
            built = built && !has_repeat(builder, side);
        }
    }
    return built || (graph_demands_are_special(&demands) && build_special(builder, demands));
}

// Puts the edges in the order that a fact asks of one of their ends.
static void sort_edges(StructureBuilder *builder, size_t side) {
    const Fact *order =
        constraints_order(&builder->generator->rules->constraints[builder->fact->subjects[side]]);
    size_t count = builder->rows.end - builder->rows.start;
    if (!order) {
        return;
    }
    int64_t *keys = structure_column(builder, side) + builder->rows.start;
    int64_t *others = structure_column(builder, 1 - side) + builder->rows.start;
    Edge *edges = arena_alloc_raw(&builder->arena, count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        edges[i] = (Edge){keys[i], others[i]};
    }
    graphs_sort(edges, count);
    for (size_t i = 0; i < count; i++) {
        Edge edge = edges[order->direction == DESCENDING ? count - 1 - i : i];
        keys[i] = edge.from;
        others[i] = edge.to;
    }
}

bool edges_build(StructureBuilder *builder) {
    if (!build_edges(builder)) {
        return false;
    }
    sort_edges(builder, 1);
    sort_edges(builder, 0);
    return true;
}
