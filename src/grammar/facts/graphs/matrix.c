// `graph(n, matrix=g)`: a graph as n rows of n numbers, or of n characters, each 0 or 1. It is
// symmetric unless it is directed. To the shrinker it is a grid, which loses a row and a column
// with each vertex.
#include "generators/numbers.h"
#include "grammar/facts/graphs/property.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <string.h>

static const Letters bits = {.has = {['0'] = true, ['1'] = true}};

static int cell_scope(const Input *input, const Fact *fact) {
    return input->grammar->variables[fact->subjects[0]].scope;
}

static Spot cell_spot(const Input *input, const Fact *fact, size_t row, size_t column) {
    int scope = cell_scope(input, fact);
    return fact->alphabet ? (Spot){scope, row, column}
                          : (Spot){scope, input->extents[scope].starts[row] + column, 0};
}

static int64_t cell_at(const Input *input, const Fact *fact, size_t row, size_t column) {
    const Column *cells = &input->columns[fact->subjects[0]];
    return fact->alphabet ? cells->texts[row][column] - '0'
                          : cells->values[cell_spot(input, fact, row, column).pass];
}

// An undirected edge is taken from below the diagonal.
static Graph read_rows(Arena *arena, const Input *input, const Fact *fact, Group rows) {
    size_t count = rows.end - rows.start;
    Graph graph = {.vertex_count = count,
                   .whole = cell_spot(input, fact, rows.start, 0),
                   .in_string = fact->alphabet != NULL};
    size_t ones = 0;
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < (fact->graph.directed ? count : from + 1); to++) {
            ones += cell_at(input, fact, rows.start + from, to) != 0;
        }
    }
    graph.edges = arena_alloc_raw(arena, ones, sizeof *graph.edges);
    graph.spots = arena_alloc_raw(arena, ones, sizeof *graph.spots);
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < (fact->graph.directed ? count : from + 1); to++) {
            if (cell_at(input, fact, rows.start + from, to)) {
                graph.spots[graph.count] = cell_spot(input, fact, rows.start + from, to);
                graph.edges[graph.count++] = (Edge){(int64_t)from, (int64_t)to};
            }
        }
    }
    return graph;
}

static Graph read_matrix(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    return read_rows(arena, cursor->input, fact, rows);
}

// The ones in a row.
static DegreeKind degree_of(const Fact *fact, int subject) {
    (void)subject;
    return fact->graph.directed ? DEGREE_OUT : DEGREE_ALL;
}

static const char *cell_fault(const Input *input, const Fact *fact, Group rows, size_t from,
                              size_t to) {
    int64_t cell = cell_at(input, fact, rows.start + from, to);
    if (cell != 0 && cell != 1) {
        return "is neither 0 nor 1";
    }
    if (cell && from == to && fact->graph.simple) {
        return "is a loop";
    }
    bool differs =
        !fact->graph.directed && to < from && cell != cell_at(input, fact, rows.start + to, from);
    return differs ? "differs from its mirror image across the diagonal" : NULL;
}

static bool check_group(Arena *arena, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const Input *input = cursor->input;
    size_t count = rows.end - rows.start;
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < count; to++) {
            const char *reason = cell_fault(input, fact, rows, from, to);
            if (reason) {
                Graph cell = {.whole = cell_spot(input, fact, rows.start + from, to),
                              .in_string = fact->alphabet != NULL};
                return graph_blame(&cell, 0, reason, violation);
            }
        }
    }
    GraphKind rest = fact->graph;
    rest.simple = false; // a matrix cannot repeat an edge
    return graph_check(arena, read_rows(arena, input, fact, rows), rest, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    if (!fact->alphabet) {
        explain_subjects(out, cursor, violation);
        return;
    }
    int rows = fact->subjects[0];
    buffer_format(out, "`%s` has \"%c\"", cursor->input->grammar->variables[rows].name,
                  cursor->input->columns[rows].texts[violation->pass][violation->letter]);
}

// Replaces the rows of one graph in a column that may be written to.
static void write_rows(Arena *arena, const Input *input, Column *column, const Fact *fact,
                       Group rows, const Graph *graph) {
    size_t count = graph->vertex_count;
    char *letters = fact->alphabet ? arena_alloc_raw(arena, count, count) : NULL;
    int64_t *numbers = column->values + cell_spot(input, fact, rows.start, 0).pass;
    if (letters) {
        memset(letters, '0', count * count);
    } else {
        memset(numbers, 0, count * count * sizeof *numbers);
    }
    for (size_t row = 0; letters && row < count; row++) {
        column->texts[rows.start + row] = letters + row * count;
        column->values[rows.start + row] = (int64_t)count;
    }
    for (size_t i = 0; i < 2 * graph->count; i += fact->graph.directed ? 2 : 1) {
        Edge edge = graph->edges[i / 2];
        int64_t cell =
            i % 2 ? edge.to * (int64_t)count + edge.from : edge.from * (int64_t)count + edge.to;
        if (letters) {
            letters[cell] = '1';
        } else {
            numbers[cell] = 1;
        }
    }
}

// The shapes of values say how many ones there are. Any other gives a density of any magnitude.
static int64_t choose_edge_count(Random *random, Shape shape, Limits limits, int64_t vertices) {
    int64_t spare = limits.most - limits.least;
    if (shape == SHAPE_MIN || shape == SHAPE_MAX) {
        return shape == SHAPE_MIN ? limits.least : limits.most;
    }
    if (shape == SHAPE_LOW || shape == SHAPE_HIGH) {
        int64_t few = random_between(random, 0, MIN(spare, vertices));
        return shape == SHAPE_LOW ? limits.least + few : limits.most - few;
    }
    return limits.least +
           numbers_draw(random, shape == SHAPE_UNIFORM ? shape : SHAPE_LOG, 0, spare);
}

static GraphDemands gather_demands(Generator *generator, const Fact *fact) {
    GraphDemands demands = graph_gather_demands(generator, fact);
    FactList facts = generator->rules->constraints[fact->subjects[0]].facts;
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i]->kind == fact->kind) {
            demands.kind = graph_kind_meet(demands.kind, facts.items[i]->graph);
        }
    }
    return demands;
}

// Where the graph may have loops, each vertex gets one by chance.
static void add_loops(Arena *arena, Random *random, Graph *graph) {
    Edge *edges = arena_alloc_raw(arena, graph->count + graph->vertex_count, sizeof *edges);
    graph->edges = memcpy(edges, graph->edges, graph->count * sizeof *edges);
    size_t density = 2 * graph->count / graph->vertex_count + 1;
    for (int64_t vertex = 0; vertex < (int64_t)graph->vertex_count; vertex++) {
        if (random_below(random, graph->vertex_count + 1) < density) {
            edges[graph->count++] = (Edge){vertex, vertex};
        }
    }
}

static bool fill_group(Generator *generator, Random *random, const Fact *fact, Group rows) {
    static const Shape skeletons[] = {SHAPE_RANDOM, SHAPE_RANDOM, SHAPE_DEEP,  SHAPE_PATH,
                                      SHAPE_PATH,   SHAPE_STAR,   SHAPE_BINARY};
    int variable = fact->subjects[0];
    const Style *style = &generator->design->styles[variable];
    int64_t count = (int64_t)(rows.end - rows.start);
    GraphOrder order = {gather_demands(generator, fact),
                        skeletons[random_below(random, COUNT_OF(skeletons))], LABELS_SHUFFLED,
                        count, 0};
    GraphKind kind = order.demands.kind;
    bool loops = !kind.simple && !kind.acyclic && !graph_demands_are_special(&order.demands);
    order.demands.kind.simple = true;
    Limits limits = graph_demands_edge_limits(&order.demands, count);
    if (limits.least > limits.most) {
        return false;
    }
    order.edge_count = (size_t)choose_edge_count(
        random, fact->alphabet ? style->content : style->number, limits, count);
    for (; order.labelling < LABELS_COUNT; order.labelling++) {
        SCOPED_ARENA Arena scratch = {0};
        Graph graph = {.edges = graph_build_to_order(&scratch, random, order),
                       .count = order.edge_count,
                       .vertex_count = (size_t)count};
        if (!graph.edges) {
            return false;
        }
        if (loops && order.labelling == LABELS_SHUFFLED) {
            add_loops(&scratch, random, &graph);
        }
        Input *input = generator->input;
        write_rows(generator->arena, input, &input->columns[variable], fact, rows, &graph);
        Group cells = {cell_spot(input, fact, rows.start, 0).pass,
                       cell_spot(input, fact, rows.end, 0).pass};
        if (graph_values_fit(generator, fact, variable, cells)) {
            return true;
        }
    }
    return false;
}

static bool is_square(const Input *input, const Fact *fact, Group rows) {
    size_t count = rows.end - rows.start;
    size_t cells =
        cell_spot(input, fact, rows.end, 0).pass - cell_spot(input, fact, rows.start, 0).pass;
    return count > 0 && (fact->alphabet || cells == count * count);
}

static bool fill(Generator *generator, const Fact *fact) {
    int variable = fact->subjects[0];
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + variable);
    input_add_column(generator->arena, generator->input, variable);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group rows = cursor_enter(&generator->cursor, fact->scope, index);
        Wide count = (Wide)(rows.end - rows.start);
        if (!is_square(generator->input, fact, rows) ||
            (fact->alphabet && !generator_spend(generator, variable, count * count)) ||
            !fill_group(generator, &random, fact, rows)) {
            return false;
        }
    }
    return true;
}

static Set variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return SET_OF(fact->subjects[0]);
}

static Graph read_best(Arena *arena, const Shrinker *shrinker, const Fact *fact, size_t index) {
    return read_rows(arena, shrinker->best, fact, input_group(shrinker->best, fact->scope, index));
}

static void rewrite_rows(InputEdit *edit, const Fact *fact, Group rows, const Graph *graph) {
    write_rows(edit->arena, &edit->input, edit_column(edit, fact->subjects[0]), fact, rows, graph);
}

static void shrink(Shrinker *shrinker, const Fact *fact) {
    graph_shrink_edges(shrinker, fact, read_best, rewrite_rows);
}

static const ConstructionOps construction = CONSTRUCTION_OPS(variables, fill, );

static const GraphOps graph_ops = {.read = read_matrix, .degree_of = degree_of};

static const FactKind kind = FACT_KIND("matrix", check, explain, .construction = &construction,
                                       .graph = &graph_ops, .shrink = shrink);

static size_t recognise(const Parser *parser) {
    return recognise_encoding(parser, "graph", "matrix");
}

// The matrix is a string in each row, or an array of whole numbers.
static bool parse_matrix(Parser *parser, Fact *fact) {
    const Grammar *grammar = parser->maker.grammar;
    parser->token += 2; // matrix=
    const Token *name = parser->token;
    if (!parse_subject(parser, fact)) {
        return false;
    }
    const Variable *cells = parser_subject(parser, fact, 0);
    bool is_text = cells->kind == VARIABLE_STRING;
    fact->alphabet = is_text ? &bits : NULL;
    fact->scope =
        is_text || cells->scope == ROOT ? cells->scope : grammar->scopes[cells->scope].parent;
    if (fact->scope == ROOT || cells->kind == VARIABLE_TAG || cells->decimals ||
        cells->guard.branches ||
        !scope_encloses(grammar, fact->left->scope, grammar->scopes[fact->scope].parent)) {
        return parser_fail(parser, name,
                           "write `repeat n: g[n]` for numbers, or `repeat n: g` with g in \"01\"",
                           "`%s` is not a matrix", name->text);
    }
    return true;
}

static bool parse(Parser *parser) {
    const Token *start = parser->token;
    Maker maker = parser->maker;
    Fact fact = {.kind = &kind};
    if (!parse_structure(parser, &fact, parse_matrix)) {
        return false;
    }
    const Variable *cells = parser_subject(parser, &fact, 0);
    const Scope *scopes = maker.grammar->scopes;
    const Expr *sides[] = {scopes[fact.scope].count,
                           fact.alphabet ? cells->expr : scopes[cells->scope].count};
    imply_vertex_bounds(parser, &fact, 0, 0);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (sides[i]->key != fact.left->key) {
            parser_imply(parser, sides[i], EQUAL, fact.left);
        }
    }
    if (!fact.alphabet) {
        parser_imply(parser, expr_number(maker, 0), LESS_OR_EQUAL, cells->expr);
        parser_imply(parser, cells->expr, LESS_OR_EQUAL, expr_number(maker, 1));
    }
    return parse_graph_end(parser, start, fact);
}

const FactSyntax matrix_syntax = {.recognise = recognise, .parse = parse};
