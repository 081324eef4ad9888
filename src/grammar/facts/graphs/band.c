// A band is what facts such as `abs(u-v) <= 10` or `u < v <= u+k` leave of a graph: the edges
// between vertices with close numbers. A simple graph in a band has few edges.
#include "grammar/facts/graphs/graph.h"

// A sum, as so many of each end of an edge and the rest.
typedef struct {
    int ends[2];
    const Expr *rest;
} Linear;

// Adds `sign` times the expression. False if it is not such a sum.
static bool add_terms(Maker maker, const Fact *graph, const Expr *expr, int sign, Linear *sum) {
    const Grammar *grammar = maker.grammar;
    if (scope_encloses(grammar, expr->scope, grammar->scopes[graph->scope].parent)) {
        sum->rest = expr_binary(maker, sign > 0 ? EXPR_ADD : EXPR_SUBTRACT, sum->rest, expr);
        return expr->variables == expr->direct && !expr->decimals && !expr->guard.branches;
    }
    if (expr->kind == EXPR_VARIABLE && set_has(graph->constrains, expr->variable)) {
        sum->ends[expr->variable == graph->subjects[1]] += sign;
        return true;
    }
    return (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) &&
           add_terms(maker, graph, expr->left, sign, sum) &&
           add_terms(maker, graph, expr->right, expr->kind == EXPR_ADD ? sign : -sign, sum);
}

// Notes what `sign * left + gap <= right` says. widths[0] is the most that u may be above v, and
// widths[1] the most that v may be above u.
static void note_width(Maker maker, const Fact *graph, const Expr *left, int sign,
                       const Expr *right, int gap, const Expr *widths[2]) {
    Linear room = {.rest = expr_number(maker, -gap)};
    if (add_terms(maker, graph, right, 1, &room) && add_terms(maker, graph, left, -sign, &room) &&
        room.ends[0] * room.ends[1] == -1) {
        const Expr **width = &widths[room.ends[1] < 0];
        *width = *width ? expr_binary(maker, EXPR_LESSER, *width, room.rest) : room.rest;
    }
}

const Expr *band_pairs(Maker maker, const Expr *vertices, const Expr *width) {
    const Expr *two = expr_number(maker, 2);
    width = expr_binary(maker, EXPR_GREATER, width, expr_number(maker, 0));
    width = expr_binary(maker, EXPR_LESSER, width, expr_plus(maker, vertices, -1));
    // width * (2 * vertices - width - 1) / 2
    const Expr *twice = expr_binary(maker, EXPR_MULTIPLY, vertices, two);
    const Expr *ends = expr_binary(maker, EXPR_SUBTRACT, expr_plus(maker, twice, -1), width);
    return expr_binary(maker, EXPR_DIVIDE, expr_binary(maker, EXPR_MULTIPLY, width, ends), two);
}

void band_imply(Maker maker, const Rules *rules, const Fact *graph, FactList *list) {
    GraphKind kind = graph->graph;
    const Expr *widths[2] = {0};
    const Fact *origin = NULL;
    for (size_t i = 0; kind.simple && !graph_kind_is_forest(kind) && i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        if (!relation_bounds(fact->relation) || fact->scope != graph->scope ||
            fact->guard.branches || graph->constrains & ~fact->direct) {
            continue;
        }
        int gap = fact->relation == LESS;
        origin = fact;
        if (fact->left->kind == EXPR_ABS) {
            note_width(maker, graph, fact->left->left, 1, fact->right, gap, widths);
            note_width(maker, graph, fact->left->left, -1, fact->right, gap, widths);
        } else {
            note_width(maker, graph, fact->left, 1, fact->right, gap, widths);
        }
        if (fact->relation == EQUAL) {
            note_width(maker, graph, fact->right, 1, fact->left, 0, widths);
        }
    }
    if (!widths[0] || !widths[1]) {
        return;
    }
    const Expr *pairs =
        kind.directed && !kind.acyclic
            ? expr_binary(maker, EXPR_ADD, band_pairs(maker, graph->left, widths[0]),
                          band_pairs(maker, graph->left, widths[1]))
            : band_pairs(maker, graph->left,
                         expr_binary(maker, EXPR_GREATER, widths[0], widths[1]));
    const Expr *edges = maker.grammar->scopes[graph->scope].count;
    fact_list_add(maker.arena, list, fact_implied(maker, origin, edges, LESS_OR_EQUAL, pairs));
}
