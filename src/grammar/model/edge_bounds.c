#include "grammar/model/edge_bounds.h"

void fact_bound_edges(Maker maker, const Fact *graph, const Fact *origin, FactList *list) {
    GraphKind kind = graph->graph;
    const Expr *edges =
        maker.grammar->scopes[maker.grammar->variables[graph->subjects[0]].scope].count;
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
    if (kind.simple) {
        const Expr *pairs = expr_binary(maker, EXPR_MULTIPLY, graph->left, fewer);
        if (!kind.directed || kind.acyclic) {
            pairs = expr_binary(maker, EXPR_DIVIDE, pairs, expr_number(maker, 2));
        }
        fact_list_add(maker.arena, list, fact_implied(maker, origin, edges, LESS_OR_EQUAL, pairs));
    }
}
