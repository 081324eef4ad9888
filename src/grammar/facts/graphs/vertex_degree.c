// `degree(u, v, at=1) = 1`, `degree(v, at=s) = 0`: how many edges one given vertex has.
#include "grammar/facts/graphs/property.h"

// The fact's `right` is the vertex.
static int64_t vertex_at(Cursor *cursor, const Fact *fact) {
    return wide_clamp(cursor_evaluate(cursor, fact->right) - fact->of_graph->first_vertex);
}

static GraphFault find_fault(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph) {
    DegreeKind which = measure_degree_kind(fact, fact->of_graph);
    Limits limits = measure_limits(cursor, fact);
    int64_t vertex = vertex_at(cursor, fact);
    int64_t degree = 0;
    size_t blamed = graph.count - 1;
    for (size_t i = 0; i < graph.count; i++) {
        bool had_room = degree <= limits.most;
        degree += (which != DEGREE_IN && graph.edges[i].from == vertex) +
                  (which != DEGREE_OUT && graph.edges[i].to == vertex);
        blamed = had_room && degree > limits.most ? i : blamed;
    }
    if (limits.least <= degree && degree <= limits.most) {
        return (GraphFault){0};
    }
    return degree_fault(arena, blamed, property_vertex(fact, &graph, vertex), which,
                        (size_t)degree);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return property_check(cursor, fact, violation, find_fault);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    property_explain(out, cursor, violation, find_fault);
}

static void demand(Cursor *cursor, const Fact *fact, const Fact *graph, GraphDemands *demands) {
    graph_demands_add_pin(demands, vertex_at(cursor, fact), measure_degree_kind(fact, graph),
                          measure_limits(cursor, fact));
}

static void add(Maker maker, const Fact *fact, const Expr *left, const Expr *right,
                FactList *list) {
    fact_list_add(maker.arena, list, fact_implied(maker, fact, left, LESS_OR_EQUAL, right));
}

// The vertex needs edges and neighbours for its least, and its most limits a simple graph.
static void imply(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph,
                  const Expr *edges, FactList *list) {
    (void)rules;
    GraphKind kind = graph->graph;
    bool both_ends = measure_degree_kind(fact, graph) == DEGREE_ALL;
    bool both_ways = kind.directed && !kind.acyclic;
    const Expr *two = expr_number(maker, 2);
    const Expr *others = expr_plus(maker, graph->left, -1);
    const Expr *possible =
        both_ends && both_ways ? expr_binary(maker, EXPR_MULTIPLY, others, two) : others;
    if (measure_has_least(fact)) {
        bool loops_twice = both_ends && !(kind.simple || kind.acyclic || kind.bipartite);
        add(maker, fact, fact->left,
            loops_twice ? expr_binary(maker, EXPR_MULTIPLY, edges, two) : edges, list);
    }
    if (measure_has_least(fact) && kind.simple) {
        add(maker, fact, fact->left, possible, list);
    }
    if (measure_has_most(fact) && (kind.strong || (kind.connected && both_ends))) {
        add(maker, fact, expr_binary(maker, EXPR_LESSER, others, expr_number(maker, 1)), fact->left,
            list);
    }
    if (measure_has_most(fact) && kind.simple && (both_ends || both_ways)) {
        const Expr *pairs = expr_binary(maker, EXPR_MULTIPLY, others,
                                        both_ends ? expr_plus(maker, others, -1) : others);
        pairs = both_ways ? pairs : expr_binary(maker, EXPR_DIVIDE, pairs, two);
        const Expr *own = expr_binary(maker, EXPR_LESSER, fact->left, possible);
        add(maker, fact, edges, expr_binary(maker, EXPR_ADD, pairs, own), list);
    }
}

static const GraphOps graph_ops = {.demand = demand, .imply = imply};

static const FactKind kind = FACT_KIND("vertex degree", check, explain, .graph = &graph_ops);

static const char *const keywords[] = {"degree", NULL};

static size_t recognise(const Parser *parser) {
    bool of_degree = syntax_is_called(&(FactSyntax){.keywords = keywords}, parser->token) ||
                     recognise_measure(parser, keywords);
    for (const Token *token = parser->token; of_degree && !token_ends_fact(token); token++) {
        if (token_starts_vertex(token)) {
            return (size_t)(token - parser->token) + 3;
        }
    }
    return 0;
}

static bool parse(Parser *parser) {
    return parse_measure(parser, &kind, keywords, MEASURE_OF_VERTEX);
}

const FactSyntax vertex_degree_syntax = {.recognise = recognise, .parse = parse};
