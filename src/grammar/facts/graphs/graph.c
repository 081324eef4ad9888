#include "grammar/facts/graphs/graph.h"

DegreeKind graph_degree_of_end(const Fact *graph, int subject) {
    return subject == graph->subjects[0] ? DEGREE_OUT : DEGREE_IN;
}

GraphKind graph_kind_meet(GraphKind a, GraphKind b) {
    bool forest = graph_kind_is_forest(a) || graph_kind_is_forest(b);
    bool acyclic = a.acyclic || b.acyclic;
    bool strong = a.strong || b.strong;
    bool one_way = (a.simple && !a.directed) || (b.simple && !b.directed);
    return (GraphKind){
        .connected = a.connected || b.connected,
        .simple = a.simple || b.simple,
        .directed = !forest && (acyclic || strong || ((a.directed || b.directed) && !one_way)),
        .acyclic = acyclic,
        .bipartite = a.bipartite || b.bipartite,
        .strong = strong,
    };
}

// Two facts about the same edges, such as a problem's `connected` and a subtask's `acyclic`, make
// one graph that has the properties of both.
const Fact *graph_merge(Arena *arena, const Fact *earlier, const Fact *later) {
    if (earlier->direct != later->direct) {
        return earlier;
    }
    Fact *both = ARENA_NEW(arena, Fact, 1);
    *both = *earlier;
    both->graph = graph_kind_meet(earlier->graph, later->graph);
    return both;
}

static bool is_property_of(const Fact *fact, const Fact *graph) {
    return fact->kind->graph && fact->kind->graph->demand &&
           !(fact->constrains & ~graph->constrains);
}

GraphDemands graph_gather_demands(Generator *generator, const Fact *graph) {
    GraphDemands demands = graph_demands_new(graph->graph);
    FactList facts = generator->rules->all;
    for (size_t i = 0; i < facts.count; i++) {
        if (is_property_of(facts.items[i], graph)) {
            facts.items[i]->kind->graph->demand(&generator->cursor, facts.items[i], graph,
                                                &demands);
        }
    }
    return demands;
}

void graph_imply_properties(Maker maker, const Rules *rules, const Fact *graph, const Expr *edges,
                            FactList *list) {
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        if (is_property_of(fact, graph) && fact->kind->graph->imply) {
            fact->kind->graph->imply(maker, rules, fact, graph, edges, list);
        }
    }
}

bool graph_values_fit(Generator *generator, const Fact *graph, int variable, Group passes) {
    int scope = generator->grammar->variables[variable].scope;
    Set known = generator->solver.known | graph->constrains;
    FactList facts = generator->rules->all;
    Cursor cursor = generator->cursor;
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        if (!fact->kind->holds_here || fact->scope != scope || fact->text == graph->text ||
            !set_has(fact->direct, variable) || fact->variables & ~known) {
            continue;
        }
        for (size_t pass = passes.start; pass < passes.end; pass++) {
            cursor_seek(&cursor, scope, pass);
            if (!check_here(&cursor, fact)) {
                return false;
            }
        }
    }
    return true;
}
