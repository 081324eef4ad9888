#include "grammar/model/edge_bounds.h"

void fact_bound_edges(Maker maker, const Fact *graph, const Fact *origin, FactList *list) {
    const Expr *edges =
        maker.grammar->scopes[maker.grammar->variables[graph->subjects[0]].scope].count;
    fact_bound_edge_count(maker, graph, edges, origin, list);
}

// A strong graph has a cycle through each vertex, unless there is just one. A bipartite cycle is
// even, so that an odd vertex out takes two edges.
static const Expr *fewest_strong_edges(Maker maker, const Fact *graph, const Expr *fewer) {
    const Expr *more = expr_number(maker, 1);
    if (graph->graph.bipartite) {
        more = expr_plus(maker,
                         expr_binary(maker, EXPR_REMAINDER, graph->left, expr_number(maker, 2)), 1);
    }
    return expr_binary(maker, EXPR_ADD, fewer, expr_binary(maker, EXPR_LESSER, fewer, more));
}

void fact_bound_edge_count(Maker maker, const Fact *graph, const Expr *edges, const Fact *origin,
                           FactList *list) {
    GraphKind kind = graph->graph;
    const Expr *fewer = expr_plus(maker, graph->left, -1);
    if (kind.acyclic && !kind.directed && edges->key == fewer->key) {
        return;
    }
    if (kind.acyclic && !kind.directed) {
        fact_list_add(
            maker.arena, list,
            fact_implied(maker, origin, edges, kind.connected ? EQUAL : LESS_OR_EQUAL, fewer));
        return;
    }
    if (kind.connected) {
        fact_list_add(maker.arena, list, fact_implied(maker, origin, fewer, LESS_OR_EQUAL, edges));
    }
    if (kind.strong) {
        const Expr *fewest = fewest_strong_edges(maker, graph, fewer);
        fact_list_add(maker.arena, list, fact_implied(maker, origin, fewest, LESS_OR_EQUAL, edges));
    }
    if (kind.simple && kind.bipartite) {
        const Expr *pairs = expr_binary(maker, EXPR_DIVIDE,
                                        expr_binary(maker, EXPR_MULTIPLY, graph->left, graph->left),
                                        expr_number(maker, 4));
        if (kind.directed && !kind.acyclic) {
            pairs = expr_binary(maker, EXPR_MULTIPLY, pairs, expr_number(maker, 2));
        }
        fact_list_add(maker.arena, list, fact_implied(maker, origin, edges, LESS_OR_EQUAL, pairs));
    } else if (kind.simple) {
        const Expr *pairs = expr_binary(maker, EXPR_MULTIPLY, graph->left, fewer);
        if (!kind.directed || kind.acyclic) {
            pairs = expr_binary(maker, EXPR_DIVIDE, pairs, expr_number(maker, 2));
        }
        fact_list_add(maker.arena, list, fact_implied(maker, origin, edges, LESS_OR_EQUAL, pairs));
    }
}
