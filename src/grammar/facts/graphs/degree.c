// `degree(u, v) <= 2`, `degree(u) = 1`: how many edges each vertex has.
#include "grammar/facts/graphs/property.h"

// After graph_compact: a vertex that was dropped, since it has no edge.
static int64_t first_dropped(const Graph *graph) {
    size_t vertex = 0;
    while (vertex < graph->vertex_count && graph->labels[vertex] == (int64_t)vertex) {
        vertex++;
    }
    return (int64_t)vertex;
}

static GraphFault find_fault(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph) {
    DegreeKind which = measure_degree_kind(fact, fact->of_graph);
    Limits limits = measure_limits(cursor, fact);
    graph_compact(arena, &graph, NULL, 0);
    if (graph.labels && fact->of_graph && (limits.least > 0 || limits.most < 0)) {
        return degree_fault(arena, graph.count - 1,
                            first_dropped(&graph) + fact->of_graph->first_vertex, which, 0);
    }
    uint32_t *degrees = ARENA_NEW(arena, uint32_t, graph.vertex_count);
    size_t blamed = graph.count - 1;
    int64_t faulty = NONE;
    for (size_t i = 0; i < graph.count; i++) {
        const int64_t ends[] = {graph.edges[i].from, graph.edges[i].to};
        for (DegreeKind end = DEGREE_OUT; end <= DEGREE_IN; end++) {
            if ((which == end || which == DEGREE_ALL) && ++degrees[ends[end]] > limits.most &&
                faulty == NONE) {
                faulty = ends[end];
                blamed = i;
            }
        }
    }
    for (size_t vertex = 0; faulty == NONE && vertex < graph.vertex_count; vertex++) {
        if (degrees[vertex] < limits.least || degrees[vertex] > limits.most) {
            faulty = (int64_t)vertex;
        }
    }
    return faulty == NONE ? (GraphFault){0}
                          : degree_fault(arena, blamed, property_vertex(fact, &graph, faulty),
                                         which, degrees[faulty]);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return property_check(cursor, fact, violation, find_fault);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    property_explain(out, cursor, violation, find_fault);
}

static void demand(Cursor *cursor, const Fact *fact, const Fact *graph, GraphDemands *demands) {
    Limits *limits = &demands->degrees[measure_degree_kind(fact, graph)];
    *limits = limits_meet(*limits, measure_limits(cursor, fact));
}

// The most edges that the limit allows, doubled if both ends count.
static const Expr *most_ends(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph) {
    GraphKind kind = graph->graph;
    const Expr *two = expr_number(maker, 2);
    const Expr *vertices = graph->left;
    bool ordered = graph_rows_are_edges(graph) && kind.simple &&
                   rules_are_ordered(rules, graph->subjects[0], graph->subjects[1]);
    if (measure_degree_kind(fact, graph) != DEGREE_ALL && (kind.acyclic || ordered)) {
        const Expr *fewer = expr_plus(maker, vertices, -1);
        return kind.simple ? band_pairs(maker, vertices, fact->left)
                           : expr_binary(maker, EXPR_MULTIPLY, fewer, fact->left);
    }
    if (kind.bipartite) {
        // Each edge has an end on the smaller side. Directed edges leave both sides.
        const Expr *half = expr_binary(maker, EXPR_DIVIDE, vertices, two);
        vertices = measure_degree_kind(fact, graph) == DEGREE_ALL
                       ? expr_binary(maker, EXPR_MULTIPLY, half, two)
                       : vertices;
    }
    return expr_binary(maker, EXPR_MULTIPLY, vertices, fact->left);
}

// The degrees add up to the number of edges, or to twice that.
static void imply(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph,
                  const Expr *edges, FactList *list) {
    const Expr *ends = expr_number(maker, measure_degree_kind(fact, graph) == DEGREE_ALL ? 2 : 1);
    const Expr *total = expr_binary(maker, EXPR_MULTIPLY, edges, ends);
    const Expr *least = expr_binary(maker, EXPR_MULTIPLY, graph->left, fact->left);
    const Expr *most = most_ends(maker, rules, fact, graph);
    if (graph->is_tree) {
        // Every tree has a leaf, and a path has the lowest degrees.
        const Expr *leaf = expr_binary(maker, EXPR_LESSER, edges, expr_plus(maker, ends, -1));
        least = fact->left;
        most = fact->left;
        if (measure_has_least(fact)) {
            fact_list_add(maker.arena, list, fact_implied(maker, fact, least, LESS_OR_EQUAL, leaf));
        }
        total = expr_binary(maker, EXPR_LESSER, edges, ends);
    } else if (measure_has_least(fact)) {
        fact_list_add(maker.arena, list, fact_implied(maker, fact, least, LESS_OR_EQUAL, total));
    }
    if (measure_has_most(fact)) {
        fact_list_add(maker.arena, list, fact_implied(maker, fact, total, LESS_OR_EQUAL, most));
    }
}

static const GraphOps graph_ops = {.demand = demand, .imply = imply};

static const FactKind kind = FACT_KIND("degree", check, explain, .graph = &graph_ops);

static const char *const keywords[] = {"degree", NULL};

static size_t recognise(const Parser *parser) {
    return recognise_measure(parser, keywords);
}

static bool parse(Parser *parser) {
    return parse_measure(parser, &kind, keywords, MEASURE_OF_GRAPH);
}

const FactSyntax degree_syntax = {.keywords = keywords, .recognise = recognise, .parse = parse};
