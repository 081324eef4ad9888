// `depth(p) <= 20` and `diameter(u, v) <= 20`: the most edges on a path in a tree, from its root or
// from anywhere.
#include "grammar/facts/graphs/property.h"

// A vertex that is as far from another as any, and the edge that leads to it.
typedef struct {
    int64_t vertex;
    int64_t distance;
    size_t edge;
} Farthest;

static Farthest farthest_from(Arena *arena, const Graph *graph, int64_t start) {
    size_t *last_edges = arena_alloc_raw(arena, graph->vertex_count, sizeof *last_edges);
    const int32_t *distances = graph_distances(arena, graph, start, false, last_edges);
    Farthest farthest = {start, 0, graph->count};
    for (size_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        if (distances[vertex] > farthest.distance) {
            farthest = (Farthest){(int64_t)vertex, distances[vertex], last_edges[vertex]};
        }
    }
    return farthest;
}

static GraphFault find_longest(Arena *arena, Cursor *cursor, const Fact *fact, const Graph *graph,
                               int64_t start, const char *name) {
    Farthest end = farthest_from(arena, graph, start);
    Limits limits = measure_limits(cursor, fact);
    if (limits.least <= end.distance && end.distance <= limits.most) {
        return (GraphFault){0};
    }
    return (GraphFault){end.edge,
                        arena_format(arena, "the %s is %lld, from vertex %lld to %lld", name,
                                     (long long)end.distance, property_vertex(fact, graph, start),
                                     property_vertex(fact, graph, end.vertex))};
}

static GraphFault find_depth(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph) {
    return find_longest(arena, cursor, fact, &graph, graph.root, "depth");
}

// A longest path starts at a vertex that is farthest from any other.
static GraphFault find_diameter(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph) {
    int64_t start = farthest_from(arena, &graph, 0).vertex;
    return find_longest(arena, cursor, fact, &graph, start, "diameter");
}

static const FactKind depth_kind;

static FaultFinder *finder_of(const Fact *fact) {
    return fact->kind == &depth_kind ? find_depth : find_diameter;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return property_check(cursor, fact, violation, finder_of(fact));
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    property_explain(out, cursor, violation, finder_of(violation->fact));
}

static void demand(Cursor *cursor, const Fact *fact, const Fact *graph, GraphDemands *demands) {
    (void)graph;
    Limits *limits = fact->kind == &depth_kind ? &demands->depth : &demands->diameter;
    *limits = limits_meet(*limits, measure_limits(cursor, fact));
}

// A path is the longest tree, and a star the shortest.
static void imply(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph,
                  const Expr *edges, FactList *list) {
    (void)rules;
    (void)graph;
    const Expr *star = expr_binary(maker, EXPR_LESSER, edges,
                                   expr_number(maker, fact->kind == &depth_kind ? 1 : 2));
    if (measure_has_least(fact)) {
        fact_list_add(maker.arena, list,
                      fact_implied(maker, fact, fact->left, LESS_OR_EQUAL, edges));
    }
    if (measure_has_most(fact)) {
        fact_list_add(maker.arena, list,
                      fact_implied(maker, fact, star, LESS_OR_EQUAL, fact->left));
    }
}

static const GraphOps graph_ops = {.demand = demand, .imply = imply};

static const FactKind depth_kind = FACT_KIND("depth", check, explain, .graph = &graph_ops);
static const FactKind diameter_kind = FACT_KIND("diameter", check, explain, .graph = &graph_ops);

static const char *const keywords[] = {"depth", "diameter", NULL};

static size_t recognise(const Parser *parser) {
    return recognise_measure(parser, keywords);
}

static bool parse(Parser *parser) {
    const Token *name = parser->token;
    while (!syntax_is_called(&(FactSyntax){.keywords = keywords}, name)) {
        name++;
    }
    return parse_measure(parser, token_is(name, "depth") ? &depth_kind : &diameter_kind, keywords,
                         MEASURE_OF_TREE);
}

const FactSyntax distance_syntax = {.keywords = keywords, .recognise = recognise, .parse = parse};
