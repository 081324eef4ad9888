// `graph(n, adj=c)` for rows such as `d c[d]`: a graph with each vertex's neighbours in a row. An
// undirected edge is listed at both ends, and a loop once.
#include "generators/numbers.h"
#include "grammar/edit/contract.h"
#include "grammar/facts/graphs/property.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <string.h>

// Where no fact bounds sum(d), the graphs of one input share this many edges, or have
// UNSTATED_PER_VERTEX for each vertex if that is more.
enum { UNSTATED_EDGES = 500000, UNSTATED_PER_VERTEX = 2 };

static int list_scope(const Grammar *grammar, const Fact *fact) {
    return grammar->variables[fact->subjects[0]].scope;
}

// With `all`, an undirected edge is read from both its ends.
static Graph read_entries(Arena *arena, const Input *input, const Fact *fact, Group rows,
                          bool all) {
    int list = list_scope(input->grammar, fact);
    const int64_t *neighbours = input->columns[fact->subjects[0]].values;
    const size_t *starts = input->extents[list].starts;
    size_t entries = starts[rows.end] - starts[rows.start];
    Graph graph = {.edges = arena_alloc_raw(arena, entries, sizeof(Edge)),
                   .vertex_count = rows.end - rows.start,
                   .whole = {fact->scope, rows.start, 0},
                   .spots = arena_alloc_raw(arena, entries, sizeof(Spot))};
    for (size_t row = rows.start; row < rows.end; row++) {
        for (size_t pass = starts[row]; pass < starts[row + 1]; pass++) {
            Edge edge = {(int64_t)(row - rows.start), neighbours[pass] - fact->first_vertex};
            if (all || fact->graph.directed || edge.from <= edge.to) {
                graph.spots[graph.count] = (Spot){list, pass, 0};
                graph.edges[graph.count++] = edge;
            }
        }
    }
    return graph;
}

Graph lists_read(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    return read_entries(arena, cursor->input, fact, rows, false);
}

DegreeKind lists_degree_of(const Fact *fact, int subject) {
    if (!fact->graph.directed) {
        return DEGREE_ALL;
    }
    return subject == fact->subjects[0] ? DEGREE_IN : DEGREE_OUT;
}

// An entry that has no counterpart in the other vertex's list, or the number of entries. The sorted
// entries equal their sorted reverses if there is none.
static size_t find_one_sided(Arena *arena, const Graph *entries) {
    int64_t count = (int64_t)entries->vertex_count;
    int64_t *forth = arena_alloc_raw(arena, entries->count, sizeof *forth);
    int64_t *back = arena_alloc_raw(arena, entries->count, sizeof *back);
    for (size_t i = 0; i < entries->count; i++) {
        forth[i] = entries->edges[i].from * count + entries->edges[i].to;
        back[i] = entries->edges[i].to * count + entries->edges[i].from;
    }
    numbers_sort(forth, entries->count);
    numbers_sort(back, entries->count);
    size_t at = 0;
    while (at < entries->count && forth[at] == back[at]) {
        at++;
    }
    if (at == entries->count) {
        return at;
    }
    Edge lonely = forth[at] < back[at] ? (Edge){forth[at] / count, forth[at] % count}
                                       : (Edge){back[at] % count, back[at] / count};
    at = entries->count - 1;
    while (entries->edges[at].from != lonely.from || entries->edges[at].to != lonely.to) {
        at--;
    }
    return at;
}

static bool check_group(Arena *arena, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    if (!fact->graph.directed) {
        Graph entries = read_entries(arena, cursor->input, fact, rows, true);
        size_t lonely = find_one_sided(arena, &entries);
        if (lonely < entries.count) {
            return graph_blame(&entries, lonely, "does not list this vertex in return", violation);
        }
    }
    return graph_check(arena, lists_read(arena, cursor, fact, rows), fact->graph, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// The lists of one graph: where each starts in `neighbours`, and how long it is.
typedef struct {
    size_t *starts;
    int64_t *degrees;
    int64_t *neighbours;
} Lists;

// Writes the lists from starts[0] on, and returns where the last one ends.
static size_t write_lists(const Fact *fact, const Graph *graph, Lists lists) {
    bool both_ends = !fact->graph.directed;
    memset(lists.degrees, 0, graph->vertex_count * sizeof *lists.degrees);
    for (size_t i = 0; i < graph->count; i++) {
        Edge edge = graph->edges[i];
        lists.degrees[edge.from]++;
        lists.degrees[edge.to] += both_ends && edge.from != edge.to;
    }
    size_t end = lists.starts[0];
    for (size_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        lists.starts[vertex] = end;
        end += (size_t)lists.degrees[vertex];
        lists.degrees[vertex] = 0;
    }
    for (size_t i = 0; i < 2 * graph->count; i++) {
        Edge edge = graph->edges[i / 2];
        edge = i % 2 ? (Edge){edge.to, edge.from} : edge;
        if (i % 2 == 0 || (both_ends && edge.from != edge.to)) {
            lists.neighbours[lists.starts[edge.from] + (size_t)lists.degrees[edge.from]++] =
                edge.to + fact->first_vertex;
        }
    }
    return end;
}

static const Expr *entry_count(Maker maker, const Fact *fact) {
    const Grammar *grammar = maker.grammar;
    return expr_gathered(maker, EXPR_SUM, grammar->variables[fact->subjects[1]].expr,
                         grammar->scopes[fact->scope].parent);
}

// How many edges to build, or -1 if no number is possible. A stated bound is reached by the largest
// tests. Without one, their density varies.
static int64_t choose_edge_count(StructureBuilder *builder, const GraphDemands *demands) {
    Generator *generator = builder->generator;
    const Fact *fact = builder->fact;
    const Style *style = &generator->design->styles[fact->subjects[1]];
    int64_t ends = fact->graph.directed ? 1 : 2;
    const Expr *sum = entry_count((Maker){&builder->arena, generator->grammar}, fact);
    Limits limits = graph_demands_edge_limits(demands, builder->vertex_count);
    bool bounded = false;
    if (rules_slot(generator->rules, sum) != NONE) {
        Range stated = solver_range(&generator->solver, sum);
        bounded = stated.high / ends < limits.most;
        limits = limits_meet(limits, (Limits){wide_clamp((stated.low + ends - 1) / ends),
                                              wide_clamp(stated.high / ends)});
    }
    if (limits.least > limits.most) {
        return -1;
    }
    int64_t share = UNSTATED_EDGES / (int64_t)input_group_count(generator->input, fact->scope);
    size_t cap = generator->design->size_cap;
    if (cap || !bounded) {
        share = cap ? (int64_t)cap : share;
        share = MAX(share, UNSTATED_PER_VERTEX * builder->vertex_count);
        limits.most = MAX(MIN(limits.most, share), limits.least);
    }
    Shape shape = builder->shape;
    if (style->number == SHAPE_MIN) {
        return limits.least;
    }
    if (shape == SHAPE_SPARSE) {
        return MAX(MIN(builder->vertex_count - 1, limits.most), limits.least);
    }
    if (shape == SHAPE_DENSE || (style->largest && bounded)) {
        return limits.most;
    }
    return limits.least + numbers_draw(&builder->random,
                                       shape_is_for_trees(shape) ? SHAPE_LOG : SHAPE_UNIFORM, 0,
                                       limits.most - limits.least);
}

// Makes room for more neighbours. The column's size is the next power of two, as the number of
// edges in the later graphs is not known yet.
static bool grow_column(Generator *generator, int variable, size_t more) {
    Extent *extent = &generator->input->extents[generator->grammar->variables[variable].scope];
    Column *column = &generator->input->columns[variable];
    if (!generator_spend(generator, variable, (Wide)more)) {
        return false;
    }
    size_t room = 1;
    while (room < extent->passes + more) {
        room *= 2;
    }
    if (extent->passes <= room / 2) {
        int64_t *values = arena_alloc_raw(generator->arena, room, sizeof *values);
        column->values = extent->passes
                             ? memcpy(values, column->values, extent->passes * sizeof *values)
                             : values;
    }
    extent->passes += more;
    return true;
}

static bool put_lists(StructureBuilder *builder, const Graph *graph) {
    Generator *generator = builder->generator;
    const Fact *fact = builder->fact;
    Group rows = builder->rows;
    Lists lists = {generator->input->extents[list_scope(generator->grammar, fact)].starts +
                       rows.start,
                   structure_column(builder, 1) + rows.start, structure_column(builder, 0)};
    Group entries = {lists.starts[0], write_lists(fact, graph, lists)};
    lists.starts[graph->vertex_count] = entries.end;
    const Fact *order = constraints_order(&generator->rules->constraints[fact->subjects[0]]);
    for (size_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        fill_sort(order, lists.neighbours + lists.starts[vertex], (size_t)lists.degrees[vertex]);
    }
    return graph_values_fit(generator, fact, fact->subjects[0], entries) &&
           graph_values_fit(generator, fact, fact->subjects[1], rows);
}

static bool build(StructureBuilder *builder) {
    Generator *generator = builder->generator;
    const Fact *fact = builder->fact;
    GraphDemands demands = graph_gather_demands(generator, fact);
    Range degree = generator->solver.ranges[fact->subjects[1]];
    Limits *limits = &demands.degrees[lists_degree_of(fact, fact->subjects[1])];
    *limits = limits_meet(*limits, (Limits){wide_clamp(degree.low), wide_clamp(degree.high)});
    demands.kind.simple |=
        constraints_forbid_repeats(&generator->rules->constraints[fact->subjects[0]]);
    demands.no_loops = !fact->graph.directed;
    int64_t count = choose_edge_count(builder, &demands);
    if (count < 0 || !grow_column(generator, fact->subjects[0],
                                  (size_t)count * (fact->graph.directed ? 1 : 2))) {
        return false;
    }
    GraphOrder order = {demands, builder->shape, LABELS_SHUFFLED, builder->vertex_count,
                        (size_t)count};
    for (; order.labelling < LABELS_COUNT; order.labelling++) {
        Graph graph = {.edges = graph_build_to_order(&builder->arena, &builder->random, order),
                       .count = order.edge_count,
                       .vertex_count = (size_t)builder->vertex_count};
        if (graph.edges && put_lists(builder, &graph)) {
            return true;
        }
        order.demands.no_loops = true;
    }
    return false;
}

static bool open_lists(Generator *generator, const Fact *fact) {
    int list = list_scope(generator->grammar, fact);
    size_t rows = generator->input->extents[fact->scope].passes;
    generator->input->extents[list] = (Extent){0, ARENA_NEW(generator->arena, size_t, rows + 1)};
    generator->opened |= SET_OF(list);
    // The graph decides each row's length, which a share of `sum(d)` would then contradict.
    size_t kept = 0;
    for (size_t i = 0; i < generator->solver.share_count; i++) {
        if (generator->shares[i].aggregate->left->direct != SET_OF(fact->subjects[1])) {
            generator->shares[kept++] = generator->shares[i];
        }
    }
    generator->solver.share_count = kept;
    return true;
}

// The new lists are shorter, so they fit where the old ones were; the last row gets what is left.
static void rewrite_lists(InputEdit *edit, const Fact *fact, Group rows, const Graph *graph) {
    Extent *extent = &edit->input.extents[list_scope(edit->rules->grammar, fact)];
    if (!set_has(edit->copied, fact->subjects[1])) {
        size_t size = (edit->input.extents[fact->scope].passes + 1) * sizeof(size_t);
        extent->starts = memcpy(arena_alloc_raw(edit->arena, size, 1), extent->starts, size);
    }
    write_lists(fact, graph,
                (Lists){extent->starts + rows.start,
                        edit_column(edit, fact->subjects[1])->values + rows.start,
                        edit_column(edit, fact->subjects[0])->values});
}

static bool contract(Contraction *contraction) {
    const Fact *fact = contraction->fact;
    InputEdit *edit = contraction->edit;
    Graph graph = read_entries(edit->arena, contraction->old, fact, contraction->rows, false);
    for (size_t i = 0; !contraction->deletes && i < graph.count; i++) {
        if (!contraction_merge(contraction, graph.edges[i].from, graph.edges[i].to)) {
            contraction_merge(contraction, graph.edges[i].to, graph.edges[i].from);
        }
    }
    EdgeSet seen = edge_set_new(edit->arena, graph.count, fact->graph.directed);
    size_t kept = 0;
    for (size_t i = 0; i < graph.count; i++) {
        Edge edge = graph.edges[i];
        bool touched = contraction_removes(contraction, edge.from) ||
                       contraction_removes(contraction, edge.to);
        if (touched && contraction->deletes) {
            continue;
        }
        edge = (Edge){contraction_target(contraction, edge.from),
                      contraction_target(contraction, edge.to)};
        if (!(touched && edge.from == edge.to) &&
            (!fact->graph.simple || edge_set_add(&seen, edge))) {
            graph.edges[kept++] = edge;
        }
    }
    graph.count = kept;
    rewrite_lists(edit, fact, contraction->rows, &graph);
    for (size_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        if (contraction_removes(contraction, (int64_t)vertex)) {
            edit_mark(edit, fact->scope, contraction->rows.start + vertex);
        }
    }
    return true;
}

static Graph read_best(Arena *arena, const Shrinker *shrinker, const Fact *fact, size_t index) {
    return read_entries(arena, shrinker->best, fact,
                        input_group(shrinker->best, fact->scope, index), false);
}

static void shrink(Shrinker *shrinker, const Fact *fact) {
    graph_shrink_edges(shrinker, fact, read_best, rewrite_lists);
}

// A fact such as sum(d) = 2*m makes the number of edges a size, which must suit the graph.
static void imply(Arena *arena, const Rules *rules, const Fact *fact, FactList *list) {
    Maker maker = {arena, rules->grammar};
    const Expr *edges = entry_count(maker, fact);
    bool is_counted = false;
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *other = rules->all.items[i];
        is_counted |= other->relation != NO_RELATION && other->scope == edges->scope &&
                      set_has(other->variables, fact->subjects[1]);
    }
    if (is_counted && (fact->graph.directed || fact->graph.simple)) {
        edges = fact->graph.directed
                    ? edges
                    : expr_binary(maker, EXPR_DIVIDE, edges, expr_number(maker, 2));
        fact_bound_edge_count(maker, fact, edges, fact, list);
        graph_imply_properties(maker, rules, fact, edges, list);
    }
}

static const StructureOps structure =
    STRUCTURE_OPS(build, contract, .open = open_lists, .merge = graph_merge, .imply = imply);

static const GraphOps graph_ops = {.read = lists_read, .degree_of = lists_degree_of};

static const FactKind kind = FACT_KIND("lists", check, explain_subjects, .structure = &structure,
                                       .graph = &graph_ops, .shrink = shrink);

static size_t recognise(const Parser *parser) {
    return recognise_encoding(parser, "graph", "adj");
}

// The neighbours must be an array whose length is a variable of the row.
bool parse_neighbours(Parser *parser, Fact *fact) {
    const Grammar *grammar = parser->maker.grammar;
    parser->token += 2; // adj=
    const Token *name = parser->token;
    if (!parse_index(parser, fact)) {
        return false;
    }
    const Scope *list = &grammar->scopes[parser_subject(parser, fact, 0)->scope];
    if (list->parent == ROOT || list->count->kind != EXPR_VARIABLE ||
        list->count->scope != list->parent || set_has(grammar->strings, list->count->variable)) {
        return parser_fail(parser, name, "describe the rows like `repeat n: d c[d]`",
                           "`%s` is not a list of neighbours", name->text);
    }
    int *subjects = ARENA_NEW(parser->maker.arena, int, 2);
    subjects[0] = fact->subjects[0];
    subjects[1] = list->count->variable;
    fact->subjects = subjects;
    fact->subject_count = 2;
    return true;
}

static bool parse(Parser *parser) {
    const Token *start = parser->token;
    Fact fact = {.kind = &kind};
    if (!parse_structure(parser, &fact, parse_neighbours)) {
        return false;
    }
    const Variable *degree = parser_subject(parser, &fact, 1);
    imply_vertex_bounds(parser, &fact, 1, fact.first_vertex);
    parser_imply(parser, parser->maker.grammar->scopes[degree->scope].count, EQUAL, fact.left);
    if (fact.graph.simple || graph_kind_is_forest(fact.graph)) {
        parser_imply(parser, degree->expr, LESS, fact.left);
    }
    fact.scope = degree->scope; // a graph is a group of rows, and not one list of neighbours
    return parse_graph_end(parser, start, fact);
}

const FactSyntax lists_syntax = {.recognise = recognise, .parse = parse};
