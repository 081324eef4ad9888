// `tree(n, u, v)` and `graph(n, u, v, ...)`: a tree or a graph with one edge in each row.
#include "grammar/edit/contract.h"
#include "grammar/facts/graphs/property.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/validate/explain.h"

static Graph read_edges(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    const Input *input = cursor->input;
    const int64_t *first = input->columns[fact->subjects[0]].values;
    const int64_t *second = input->columns[fact->subjects[1]].values;
    int around = input->grammar->scopes[fact->scope].parent;
    Graph graph = {.count = rows.end - rows.start,
                   .vertex_count = (size_t)wide_clamp(cursor_evaluate(cursor, fact->left)),
                   .whole = {around, cursor->pass[around], 0},
                   .first = {fact->scope, rows.start, 0}};
    graph.edges = arena_alloc_raw(arena, graph.count, sizeof *graph.edges);
    for (size_t i = 0; i < graph.count; i++) {
        graph.edges[i] = (Edge){first[rows.start + i] - fact->first_vertex,
                                second[rows.start + i] - fact->first_vertex};
    }
    return graph;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    return graph_check(scratch, read_edges(scratch, cursor, fact, rows), fact->graph, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static bool contract(Contraction *contraction) {
    bool deletes = contraction->deletes;
    const Fact *fact = contraction->fact;
    int64_t *from = contraction_column(contraction, 0);
    int64_t *to = contraction_column(contraction, 1);
    int64_t first = fact->first_vertex;
    for (size_t pass = contraction->rows.start; pass < contraction->rows.end; pass++) {
        int64_t a = from[pass] - first;
        int64_t b = to[pass] - first;
        if (deletes
                ? contraction_removes(contraction, a) || contraction_removes(contraction, b)
                : contraction_merge(contraction, a, b) || contraction_merge(contraction, b, a)) {
            edit_mark(contraction->edit, fact->scope, pass);
        }
    }
    const bool *dropped = contraction->edit->dropped[fact->scope];
    EdgeSet seen =
        edge_set_new(contraction->edit->arena,
                     fact->graph.simple ? contraction->rows.end - contraction->rows.start : 0,
                     fact->graph.directed);
    for (size_t pass = contraction->rows.start; !deletes && pass < contraction->rows.end; pass++) {
        if (dropped && dropped[pass]) {
            continue;
        }
        Edge edge = {contraction_target(contraction, from[pass] - first),
                     contraction_target(contraction, to[pass] - first)};
        if ((edge.from == edge.to && from[pass] != to[pass]) ||
            (fact->graph.simple && !edge_set_add(&seen, edge))) {
            edit_mark(contraction->edit, fact->scope, pass);
        }
        from[pass] = edge.from + first;
        to[pass] = edge.to + first;
    }
    return true;
}

// Facts about one graph may together allow fewer edges than each does alone: a directed one with
// `simple` and `u < v` has half as many.
static void imply(Arena *arena, const Rules *rules, const Fact *fact, FactList *list) {
    Maker maker = {arena, rules->grammar};
    if (!fact->is_tree && (fact->graph.directed || fact->graph.bipartite)) {
        Fact narrower = *fact;
        narrower.graph.acyclic |= fact->graph.directed && fact->graph.simple &&
                                  rules_are_ordered(rules, fact->subjects[0], fact->subjects[1]);
        fact_bound_edges(maker, &narrower, fact, list);
    }
    band_imply(maker, rules, fact, list);
    graph_imply_properties(maker, rules, fact, rules->grammar->scopes[fact->scope].count, list);
}

static const StructureOps structure = STRUCTURE_OPS(edges_build, contract, .merge = graph_merge,
                                                    .imply = imply, .rows_are_edges = true);

static const GraphOps graph_ops = {.read = read_edges, .degree_of = graph_degree_of_end};

static const FactKind edges_kind =
    FACT_KIND("edges", check, explain_subjects, .structure = &structure, .graph = &graph_ops);

static bool parse_ends(Parser *parser, Fact *fact) {
    const Token *key = parser->token;
    const char *remedy = fact->is_tree
                             ? "write tree(n, u, v), tree(n, parent=p) or tree(n, adj=c)"
                             : "write graph(n, u, v), graph(n, adj=c) or graph(n, matrix=g)";
    if (key->kind == TOKEN_NAME && token_is(key + 1, "=")) {
        return parser_fail(parser, key, remedy, "unknown encoding `%s`", key->text);
    }
    return parse_index(parser, fact) && parser_expect(parser, ",", remedy) &&
           parse_index(parser, fact);
}

static bool parse(Parser *parser) {
    const Token *start = parser->token;
    Fact fact = {.kind = &edges_kind};
    if (!parse_structure(parser, &fact, parse_ends)) {
        return false;
    }
    imply_vertex_bounds(parser, &fact, 2, fact.first_vertex);
    fact_bound_edges(parser->maker, &fact, &parser->origin, &parser->facts);
    if (!fact.is_tree && (fact.graph.simple || fact.graph.acyclic || fact.graph.bipartite)) {
        parser_imply(parser, parser_subject(parser, &fact, 0)->expr, UNEQUAL,
                     parser_subject(parser, &fact, 1)->expr);
    }
    return parse_graph_end(parser, start, fact);
}

static const char *const keywords[] = {"tree", "graph", NULL};

const FactSyntax edges_syntax = {.keywords = keywords, .parse = parse};
