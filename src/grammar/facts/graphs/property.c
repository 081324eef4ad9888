#include "grammar/facts/graphs/property.h"

enum { HAS_LEAST = 1, HAS_MOST = 2 };

// Without a tree or a graph, the values of the subjects are taken as the ends of edges.
static Graph read_ends(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    const int64_t *first = cursor->input->columns[fact->subjects[0]].values;
    const int64_t *last = cursor->input->columns[fact->subjects[fact->subject_count - 1]].values;
    Graph graph = {.count = rows.end - rows.start,
                   .vertex_count = SIZE_MAX,
                   .first = {fact->scope, rows.start, 0}};
    graph.edges = arena_alloc_raw(arena, graph.count, sizeof *graph.edges);
    for (size_t i = 0; i < graph.count; i++) {
        graph.edges[i] = (Edge){first[rows.start + i], last[rows.start + i]};
    }
    return graph;
}

static Graph read_graph(Arena *arena, Cursor *cursor, const Fact *fact, size_t index) {
    Group rows = cursor_enter(cursor, fact->scope, index);
    return fact->of_graph ? fact->of_graph->kind->graph->read(arena, cursor, fact->of_graph, rows)
                          : read_ends(arena, cursor, fact, rows);
}

bool property_check(Cursor *cursor, const Fact *fact, Violation *violation, FaultFinder *find) {
    SCOPED_ARENA Arena scratch = {0};
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        arena_reset(&scratch);
        Graph graph = read_graph(&scratch, cursor, fact, index);
        GraphFault fault = find(&scratch, cursor, fact, graph);
        if (fault.text) {
            return graph_blame(&graph, fault.edge, NULL, violation);
        }
    }
    return true;
}

void property_explain(Buffer *out, Cursor *cursor, const Violation *violation, FaultFinder *find) {
    SCOPED_ARENA Arena scratch = {0};
    const Fact *fact = violation->fact;
    Cursor own = *cursor;
    size_t index = own.pass[own.input->grammar->scopes[fact->scope].parent];
    GraphFault fault = find(&scratch, &own, fact, read_graph(&scratch, &own, fact, index));
    buffer_add_text(out, fault.text ? fault.text : "");
}

long long property_vertex(const Fact *fact, const Graph *graph, int64_t vertex) {
    return (graph->labels ? graph->labels[vertex] : vertex) +
           (fact->of_graph ? fact->of_graph->first_vertex : 0);
}

const Fact *parser_find_graph(const Parser *parser, Set subjects, size_t *count) {
    const FactList lists[] = {parser->maker.grammar->facts.list, parser->facts};
    const Fact *found = NULL;
    Set seen = 0;
    *count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i].count; k++) {
            const Fact *fact = lists[i].items[k];
            if (fact->kind->graph && fact->kind->graph->read && !(subjects & ~fact->constrains)) {
                *count += (fact->constrains & ~seen) != 0;
                seen |= fact->constrains;
                found = fact;
            }
        }
    }
    return found;
}

static const Expr *bind_graph_number(Parser *parser, const Token *start, const Expr *expr,
                                     int rows) {
    const Grammar *grammar = parser->maker.grammar;
    expr = expr ? bind_expr(parser, start, expr, ROOT) : NULL;
    if (expr && (!scope_encloses(grammar, expr->scope, grammar->scopes[rows].parent) ||
                 expr->decimals || expr->guard.branches || expr->variables != expr->direct)) {
        parser_fail(parser, start, "use a number, or variables that occur once for each graph",
                    "this is not one whole number for all the edges");
        return NULL;
    }
    return expr;
}

const Expr *parse_graph_number(Parser *parser, int rows) {
    const Token *start = parser->token;
    return bind_graph_number(parser, start, parse_expr(parser), rows);
}

const Expr *parse_vertex(Parser *parser, const Fact *graph) {
    Maker maker = parser->maker;
    const Expr *vertex = parse_graph_number(parser, graph->scope);
    if (vertex) {
        parser_imply(parser, expr_number(maker, graph->first_vertex), LESS_OR_EQUAL, vertex);
        parser_imply(parser, vertex, LESS_OR_EQUAL,
                     expr_plus(maker, graph->left, graph->first_vertex - 1));
    }
    return vertex;
}

bool token_starts_vertex(const Token *token) {
    return token_is(token, ",") && token_is(token + 1, "at") && token_is(token + 2, "=");
}

// A comparison sign, as the limits that the number after it gives to the measure before it.
typedef struct {
    const char *text;
    char limits;
    int gap; // how far within the number the limit lies
} Sign;

static const Sign *find_sign(const Token *token) {
    static const Sign signs[] = {{"<=", HAS_MOST, 0},
                                 {"<", HAS_MOST, 1},
                                 {">=", HAS_LEAST, 0},
                                 {">", HAS_LEAST, 1},
                                 {"=", HAS_LEAST | HAS_MOST, 0}};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (token_is(token, signs[i].text)) {
            return &signs[i];
        }
    }
    return NULL;
}

static bool is_measure(const Token *token, const char *const *keywords) {
    return syntax_is_called(&(FactSyntax){.keywords = keywords}, token);
}

size_t recognise_measure(const Parser *parser, const char *const *keywords) {
    for (const Token *token = parser->token; !token_ends_fact(token); token++) {
        if (find_sign(token)) {
            return is_measure(token + 1, keywords) ? 2 : 0;
        }
    }
    return 0;
}

// One side of the comparison.
typedef struct {
    const Token *start;
    const Expr *number;
    const Sign *sign;
} Side;

static bool add_limit(Parser *parser, Fact fact, Side side, bool comes_first) {
    char *limits = ARENA_NEW(parser->maker.arena, char, 1);
    *limits = side.sign->limits;
    if (comes_first && *limits != (HAS_LEAST | HAS_MOST)) {
        *limits ^= HAS_LEAST | HAS_MOST;
    }
    fact.details = (Slice){limits, 1};
    fact.left = bind_graph_number(parser, side.start, side.number, fact.scope);
    if (!fact.left) {
        return false;
    }
    if (!fact.of_graph && *limits & HAS_LEAST) {
        return parser_fail(parser, side.start, "put graph(n, u, v) or tree(n, u, v) before it",
                           "a least degree needs to know the vertices");
    }
    fact.left =
        expr_plus(parser->maker, fact.left, *limits == HAS_MOST ? -side.sign->gap : side.sign->gap);
    parser_add(parser, fact);
    return true;
}

// Takes `name(u, v)`, and finds the graph of those variables.
static bool parse_call(Parser *parser, Fact *fact, Measured measured) {
    const Token *name = parser->token;
    Set subjects = 0;
    parser->token += 2;
    do {
        const Token *subject = parser->token;
        if (!parse_subject(parser, fact) || !parser_require_repeats(parser, subject, fact)) {
            return false;
        }
        subjects |= SET_OF(fact->subjects[fact->subject_count - 1]);
    } while (fact->subject_count < 2 && !token_starts_vertex(parser->token) &&
             parser_accept(parser, ","));
    size_t count = 0;
    fact->of_graph = parser_find_graph(parser, subjects, &count);
    const Fact *graph = fact->of_graph;
    if (measured == MEASURE_OF_TREE &&
        !(graph && graph->graph.connected && graph_kind_is_forest(graph->graph))) {
        return parser_fail(parser, name, "put tree(n, u, v) or tree(n, parent=p) before it",
                           "`%s` needs a tree on these variables", name->text);
    }
    if (!graph && (measured == MEASURE_OF_VERTEX || subjects & parser->maker.grammar->strings ||
                   fact->guard.branches)) {
        return parser_fail(parser, name, "put graph(n, u, v) or tree(n, u, v) before it",
                           "`%s` needs a graph on these variables", name->text);
    }
    fact->scope = graph ? graph->scope : parser_subject(parser, fact, 0)->scope;
    if (measured == MEASURE_OF_VERTEX && token_starts_vertex(parser->token)) {
        parser->token += 3;
        fact->right = parse_vertex(parser, graph);
        return fact->right && parse_closing(parser);
    }
    return measured == MEASURE_OF_VERTEX
               ? parser_unexpected(parser, "the vertex", "write it like degree(u, v, at=1) = 1")
               : parse_closing(parser);
}

bool parse_measure(Parser *parser, const FactKind *kind, const char *const *keywords,
                   Measured measured) {
    const char *remedy = "compare it with <=, <, =, > or >=, like degree(u, v) <= 2";
    Side before = {parser->token, NULL, NULL};
    if (!is_measure(parser->token, keywords)) {
        before.number = parse_expr(parser);
        if (!before.number) {
            return false;
        }
        before.sign = find_sign(parser->token);
        if (!before.sign || !is_measure(parser->token + 1, keywords)) {
            return parser_unexpected(parser, "a comparison", remedy);
        }
        parser->token++;
    }
    Fact fact = {.kind = kind};
    if (!parse_call(parser, &fact, measured) ||
        (before.sign && !add_limit(parser, fact, before, true))) {
        return false;
    }
    Side after = {parser->token + 1, NULL, find_sign(parser->token)};
    if (!after.sign) {
        return before.sign || parser_unexpected(parser, "a comparison", remedy);
    }
    parser->token++;
    after.number = parse_expr(parser);
    return after.number && add_limit(parser, fact, after, false);
}

bool measure_has_least(const Fact *fact) {
    return fact->details.data[0] & HAS_LEAST;
}

bool measure_has_most(const Fact *fact) {
    return fact->details.data[0] & HAS_MOST;
}

Limits measure_limits(Cursor *cursor, const Fact *fact) {
    int64_t limit = wide_clamp(cursor_evaluate(cursor, fact->left));
    return (Limits){measure_has_least(fact) ? limit : 0,
                    measure_has_most(fact) ? limit : INT64_MAX};
}

DegreeKind measure_degree_kind(const Fact *fact, const Fact *graph) {
    if (fact->subject_count == 2) {
        return DEGREE_ALL;
    }
    return graph ? graph->kind->graph->degree_of(graph, fact->subjects[0]) : DEGREE_OUT;
}

GraphFault degree_fault(Arena *arena, size_t edge, long long vertex, DegreeKind which,
                        size_t degree) {
    static const char *const names[] = {"out-degree", "in-degree", "degree"};
    return (GraphFault){
        edge, arena_format(arena, "vertex %lld has %s %zu", vertex, names[which], degree)};
}
