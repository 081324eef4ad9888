// `tree(n, u, v)` and `graph(n, u, v, ...)`: a tree or a graph with one edge in each row.
#include "generators/trees.h"
#include "grammar/edit/contract.h"
#include "grammar/generate/fill_structure.h"
#include "grammar/model/disjoint_sets.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

// A list of edges, between vertices that are numbered from 0.
typedef struct {
    Edge *edges;
    size_t count;
    size_t vertex_count;
} Graph;

// Numbers the vertices by rank, so that memory depends on the edges and not on a huge vertex count.
static void renumber(Arena *arena, Graph *graph) {
    int64_t *used = arena_alloc_raw(arena, 2 * graph->count, sizeof *used);
    for (size_t i = 0; i < graph->count; i++) {
        used[2 * i] = graph->edges[i].from;
        used[2 * i + 1] = graph->edges[i].to;
    }
    graph->vertex_count = 2 * graph->count;
    numbers_sort(used, graph->vertex_count);

    for (size_t i = 0; i < graph->count; i++) {
        graph->edges[i] =
            (Edge){(int64_t)numbers_rank(used, graph->vertex_count, graph->edges[i].from),
                   (int64_t)numbers_rank(used, graph->vertex_count, graph->edges[i].to)};
    }
}

// An edge on a directed cycle, or the number of edges if there is none.
static size_t find_cycle(Arena *arena, Graph graph) {
    uint32_t *last_into = ARENA_NEW(arena, uint32_t, graph.vertex_count); // an edge + 1
    uint32_t *earlier = arena_alloc_raw(arena, graph.count, sizeof *earlier);
    uint32_t *stack = arena_alloc_raw(arena, graph.vertex_count, sizeof *stack);
    char *state = ARENA_NEW(arena, char, graph.vertex_count);
    enum { UNSEEN, OPEN, DONE };
    for (size_t i = 0; i < graph.count; i++) {
        earlier[i] = last_into[graph.edges[i].to];
        last_into[graph.edges[i].to] = (uint32_t)i + 1;
    }
    for (size_t start = 0; start < graph.vertex_count; start++) {
        size_t depth = state[start] == UNSEEN;
        stack[0] = (uint32_t)start;
        while (depth) {
            uint32_t vertex = stack[depth - 1];
            uint32_t edge = last_into[vertex];
            state[vertex] = edge ? OPEN : DONE;
            if (!edge) {
                depth--;
                continue;
            }
            last_into[vertex] = earlier[edge - 1];
            int64_t next = graph.edges[edge - 1].from;
            if (state[next] == OPEN) {
                return edge - 1;
            }
            if (state[next] == UNSEEN) {
                stack[depth++] = (uint32_t)next;
            }
        }
    }
    return graph.count;
}

static bool check_edges(Arena *arena, Graph graph, GraphKind kind, size_t first,
                        Violation *violation) {
    bool forest_only = kind.acyclic && !kind.directed;
    size_t parts = graph.vertex_count;
    if (graph.vertex_count > 4 * graph.count + 16 && (kind.acyclic || kind.connected)) {
        renumber(arena, &graph);
    }
    bool joins = forest_only || kind.connected;
    bool hashes = kind.simple && !forest_only;
    uint32_t *forest = disjoint_sets_new(arena, joins ? graph.vertex_count : 0);
    EdgeSet seen = edge_set_new(arena, hashes ? graph.count : 0, kind.directed);
    for (size_t i = 0; i < graph.count; i++) {
        bool joined = joins && disjoint_sets_join(forest, graph.edges[i].from, graph.edges[i].to);
        parts -= joined;
        if (forest_only && !joined) {
            return violation_at(violation, first + i, "closes a cycle");
        }
        if (hashes && !edge_set_add(&seen, graph.edges[i])) {
            return violation_at(violation, first + i, "repeats an edge");
        }
    }
    size_t cycle = kind.acyclic && kind.directed ? find_cycle(arena, graph) : graph.count;
    if (cycle < graph.count) {
        return violation_at(violation, first + cycle, "lies on a cycle");
    }
    return !kind.connected || parts == 1 ||
           violation_at(violation, first + graph.count - 1,
                        "is the last edge of a graph that is not connected");
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const Input *input = cursor->input;
    const int64_t *first = input->columns[fact->subjects[0]].values;
    const int64_t *second = input->columns[fact->subjects[1]].values;
    Graph graph = {NULL, rows.end - rows.start,
                   (size_t)wide_clamp(cursor_evaluate(cursor, fact->left))};
    graph.edges = arena_alloc_raw(scratch, graph.count, sizeof *graph.edges);
    for (size_t i = 0; i < graph.count; i++) {
        graph.edges[i] = (Edge){first[rows.start + i] - fact->first_vertex,
                                second[rows.start + i] - fact->first_vertex};
    }
    return check_edges(scratch, graph, fact->graph, rows.start, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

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

static bool put_edge(StructureBuilder *builder, size_t pass, int64_t from, int64_t to) {
    structure_column(builder, 0)[pass] = from + builder->fact->first_vertex;
    structure_column(builder, 1)[pass] = to + builder->fact->first_vertex;
    return structure_row_fits(builder, pass);
}

// Joins a child to an earlier vertex. With `mirrored`, vertices are counted from the last.
static bool attach(StructureBuilder *builder, size_t pass, int64_t parent, int64_t child,
                   bool mirrored) {
    int64_t last = builder->vertex_count - 1;
    Range earlier = mirrored ? (Range){last - child + 1, last} : (Range){0, child - 1};
    parent = mirrored ? last - parent : parent;
    child = mirrored ? last - child : child;
    if (put_edge(builder, pass, parent, child)) {
        return true;
    }
    for (size_t side = 0; side < 2; side++) {
        if (structure_start_row(builder, pass) &&
            structure_settle_vertex(builder, 1 - side, range_point(child), child) &&
            structure_settle_vertex(builder, side, earlier, parent)) {
            return true;
        }
    }
    return false;
}

static Edge edge_at(const StructureBuilder *builder, size_t pass) {
    return (Edge){structure_column(builder, 0)[pass], structure_column(builder, 1)[pass]};
}

static bool draw_edge(StructureBuilder *builder, GraphKind kind, size_t pass) {

    if (!structure_start_row(builder, pass)) {
        return false;
    }
    for (size_t side = 0; side < 2; side++) {
        const Range *ranges = &builder->generator->solver.ranges[builder->fact->subjects[side]];
        int64_t proposal =
            random_between(&builder->random, wide_clamp(ranges->low), wide_clamp(ranges->high));
        if (!structure_settle_vertex(builder, side, RANGE_ALL,
                                     proposal - builder->fact->first_vertex) ||
            !solver_propagate(&builder->generator->solver)) {
            return false;
        }
    }
    // All edges of an acyclic graph go one way, where the facts leave the choice.
    Edge edge = edge_at(builder, pass);
    int64_t first = builder->fact->first_vertex;
    if (kind.acyclic && edge.from > edge.to &&
        !put_edge(builder, pass, edge.to - first, edge.from - first)) {
        put_edge(builder, pass, edge.from - first, edge.to - first);
    }
    return true;
}

// Shuffles the edges, unless a further fact ties them to their rows.
static void shuffle_rows(StructureBuilder *builder) {
    for (size_t i = 0; i < builder->further.count; i++) {
        const Fact *fact = builder->further.items[i];
        if (fact->positions || fact->variables & builder->generator->solver.known &
                                   builder->generator->grammar->scopes[fact->scope].variables) {
            return;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        Random same = builder->random;
        numbers_shuffle(&same, structure_column(builder, side) + builder->rows.start,
                        builder->rows.end - builder->rows.start);
    }
}

static bool build_edges_in_order(StructureBuilder *builder, GraphKind kind, bool mirrored) {

    size_t count = builder->rows.end - builder->rows.start;
    bool spanned = kind.connected || (kind.acyclic && !kind.directed);
    size_t spanning = spanned ? MIN(count, (size_t)builder->vertex_count - 1) : 0;
    const int64_t *parents =
        trees_build(&builder->arena, &builder->random, builder->shape, spanning + 1, 0);
    EdgeSet seen = edge_set_new(&builder->arena, kind.simple ? count : 0, kind.directed);
    size_t tries = TRIES_PER_ROW * count + SPARE_TRIES;
    for (size_t row = 0; row < count;) {
        size_t pass = builder->rows.start + row;
        bool placed = row < spanning
                          ? attach(builder, pass, parents[row + 1], (int64_t)row + 1, mirrored)
                          : draw_edge(builder, kind, pass);
        tries--;
        if (!placed || tries == 0) {
            return false;
        }
        if (!kind.simple || edge_set_add(&seen, edge_at(builder, pass))) {
            row++;
        }
    }
    shuffle_rows(builder);
    return true;
}

static bool build_edges(StructureBuilder *builder) {
    GraphKind kind = kind_to_build(builder);

    size_t count = builder->rows.end - builder->rows.start;
    if (count > (size_t)graphs_most_edges(kind, builder->vertex_count) ||
        (kind.connected && (size_t)builder->vertex_count > count + 1)) {
        return false;
    }
    const Edge *edges = graphs_build(&builder->arena, &builder->random, builder->shape, kind,
                                     builder->vertex_count, count);
    for (size_t i = 0; i < count; i++) {
        size_t pass = builder->rows.start + i;
        if (!put_edge(builder, pass, edges[i].from, edges[i].to) &&
            (kind.directed || !put_edge(builder, pass, edges[i].to, edges[i].from))) {
            return build_edges_in_order(builder, kind, false) ||
                   build_edges_in_order(builder, kind, true);
        }
    }
    return true;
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

static bool build(StructureBuilder *builder) {
    if (!build_edges(builder)) {
        return false;
    }
    sort_edges(builder, 1);
    sort_edges(builder, 0);
    return true;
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

// Two facts about the same edges, such as a problem's `connected` and a subtask's `acyclic`, make
// one graph that has the properties of both.
static const Fact *merge(Arena *arena, const Fact *earlier, const Fact *later) {
    if (earlier->direct != later->direct) {
        return earlier;
    }
    GraphKind a = earlier->graph;
    GraphKind b = later->graph;
    bool forest = (a.acyclic && !a.directed) || (b.acyclic && !b.directed);
    bool acyclic = a.acyclic || b.acyclic;
    bool one_way = (a.simple && !a.directed) || (b.simple && !b.directed);
    Fact *both = ARENA_NEW(arena, Fact, 1);
    *both = *earlier;
    both->graph = (GraphKind){
        .connected = a.connected || b.connected,
        .simple = a.simple || b.simple,
        .directed = !forest && (acyclic || ((a.directed || b.directed) && !one_way)),
        .acyclic = acyclic,
    };
    return both;
}

// Facts about one directed graph may together allow fewer edges than each does alone: with
// `simple` and `u < v`, half as many.
static void imply(Arena *arena, const Rules *rules, const Fact *fact, FactList *list) {
    if (!fact->is_tree && fact->graph.directed) {
        Fact narrower = *fact;
        narrower.graph.acyclic |=
            fact->graph.simple && rules_are_ordered(rules, fact->subjects[0], fact->subjects[1]);
        fact_bound_edges((Maker){arena, rules->grammar}, &narrower, fact, list);
    }
}

static const StructureOps structure =
    STRUCTURE_OPS(build, contract, .merge = merge, .imply = imply, .rows_are_edges = true);

static const FactKind edges_kind =
    FACT_KIND("edges", check, explain_subjects, .structure = &structure);

static bool parse_ends(Parser *parser, Fact *fact) {
    const Token *key = parser->token;
    const char *remedy = fact->is_tree ? "write tree(n, u, v), tree(n, parent=p) or tree(n, adj=c)"
                                       : "write it like graph(n, u, v, connected, simple)";
    if (key->kind == TOKEN_NAME && token_is(key + 1, "=")) {
        return parser_fail(parser, key, remedy, "unknown encoding `%s`", key->text);
    }
    return parse_index(parser, fact) && parser_expect(parser, ",", remedy) &&
           parse_index(parser, fact);
}

static bool parse(Parser *parser) {
    Fact fact = {.kind = &edges_kind};
    if (!parse_structure(parser, &fact, parse_ends)) {
        return false;
    }
    imply_vertex_bounds(parser, &fact, 2, fact.first_vertex);
    fact_bound_edges(parser->maker, &fact, &parser->origin, &parser->facts);
    if (!fact.is_tree && (fact.graph.simple || fact.graph.acyclic)) {
        parser_imply(parser, parser_subject(parser, &fact, 0)->expr, UNEQUAL,
                     parser_subject(parser, &fact, 1)->expr);
    }
    parser_add(parser, fact);
    return parse_closing(parser);
}

static const char *const keywords[] = {"tree", "graph", NULL};

const FactSyntax edges_syntax = {.keywords = keywords, .parse = parse};
