// `reaches(s, t)`, as an option of a graph or as a fact after it: a path leads from s to t.
#include "grammar/facts/graphs/components.h"
#include "grammar/facts/graphs/property.h"

static int64_t vertex_at(Cursor *cursor, const Fact *fact, const Expr *expr) {
    return wide_clamp(cursor_evaluate(cursor, expr) - fact->of_graph->first_vertex);
}

static GraphFault find_fault(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph) {
    int64_t ends[] = {vertex_at(cursor, fact, fact->left), vertex_at(cursor, fact, fact->right)};
    graph_compact(arena, &graph, ends, COUNT_OF(ends));
    bool directed = fact->of_graph->graph.directed;
    if (graph_distances(arena, &graph, ends[0], directed, NULL)[ends[1]] >= 0) {
        return (GraphFault){0};
    }
    return (GraphFault){graph.count - 1,
                        arena_format(arena, "no path leads from vertex %lld to %lld",
                                     property_vertex(fact, &graph, ends[0]),
                                     property_vertex(fact, &graph, ends[1]))};
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return property_check(cursor, fact, violation, find_fault);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    property_explain(out, cursor, violation, find_fault);
}

static void demand(Cursor *cursor, const Fact *fact, const Fact *graph, GraphDemands *demands) {
    (void)graph;
    int64_t source = vertex_at(cursor, fact, fact->left);
    int64_t target = vertex_at(cursor, fact, fact->right);
    if (source != target) {
        graph_demands_add_path(demands, source, target);
    }
}

// Whether a fact says that the two ends of the path differ, which their ranges may not show.
static bool ends_differ(const Rules *rules, const Fact *fact) {
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *other = rules->all.items[i];
        if ((other->relation == UNEQUAL || other->relation == LESS) &&
            ((other->left->key == fact->left->key && other->right->key == fact->right->key) ||
             (other->left->key == fact->right->key && other->right->key == fact->left->key))) {
            return true;
        }
    }
    return false;
}

// Different vertices need an edge, and where all edges go up or down, so does the path.
static void imply(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph,
                  const Expr *edges, FactList *list) {
    const Expr *gap = expr_binary(maker, EXPR_SUBTRACT, fact->left, fact->right);
    const Expr *fewest = expr_number(maker, 1);
    if (!ends_differ(rules, fact)) {
        fewest = expr_binary(maker, EXPR_LESSER, expr_binary(maker, EXPR_ABS, gap, NULL), fewest);
    }
    fact_list_add(maker.arena, list, fact_implied(maker, fact, fewest, LESS_OR_EQUAL, edges));
    bool has_ends = graph->graph.directed && graph_rows_are_edges(graph);
    const Expr *sides[] = {fact->left, fact->right};
    for (size_t i = 0; has_ends && i < 2 * rules->all.count; i++) {
        const Fact *order = rules->all.items[i / 2];
        size_t low = i % 2;
        if (relation_is_less(order->relation) &&
            fact_relates(order, graph->subjects[low], graph->subjects[1 - low])) {
            fact_list_add(maker.arena, list,
                          fact_implied(maker, fact, sides[low], LESS_OR_EQUAL, sides[1 - low]));
        }
    }
}

static const GraphOps graph_ops = {.demand = demand, .imply = imply};

static const FactKind kind = FACT_KIND("reaches", check, explain, .graph = &graph_ops);

static bool parse_reaches(Parser *parser, const Fact *graph) {
    Fact fact = {.kind = &kind,
                 .subjects = graph->subjects,
                 .subject_count = graph->subject_count,
                 .of_graph = graph,
                 .scope = graph->scope};
    parser->token += 2;
    fact.left = parse_vertex(parser, graph);
    if (!fact.left || !parser_expect(parser, ",", "write it like reaches(1, n)")) {
        return false;
    }
    fact.right = parse_vertex(parser, graph);
    if (!fact.right) {
        return false;
    }
    parser_add(parser, fact);
    return parse_closing(parser);
}

bool parse_graph_end(Parser *parser, const Token *start, Fact fact) {
    const Token *end = parser->token;
    parser_add(parser, fact);
    const Fact *graph = parser->facts.items[parser->facts.count - 1];
    for (const Token *token = start; token < end; token++) {
        parser->token = token;
        if (token_is(token, "reaches") && token_is(token + 1, "(") &&
            !parse_reaches(parser, graph)) {
            return false;
        }
    }
    parser->token = end;
    return components_add(parser, start, graph) && parse_closing(parser);
}

static bool parse(Parser *parser) {
    size_t count = 0;
    const Fact *graph = parser_find_graph(parser, 0, &count);
    if (count != 1) {
        return parser_fail(parser, parser->token,
                           "give it as an option, like graph(n, u, v, directed, reaches(1, n))",
                           count ? "`reaches` could be about more than one graph"
                                 : "`reaches` needs a graph before it");
    }
    return parse_reaches(parser, graph);
}

static const char *const keywords[] = {"reaches", NULL};

const FactSyntax reaches_syntax = {.keywords = keywords, .parse = parse};
