#include "grammar/parse/parser.h"

#include "base/text.h"

#include <string.h>

static const char *const names[] = {"sorted",   "increasing",  "nonincreasing", "decreasing",
                                    "distinct", "permutation", "tree",          "graph"};

bool parse_is_structure(const Token *token) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (token_is(token, names[i])) {
            return true;
        }
    }
    return false;
}

static const Variable *subject(const Parser *parser, const Fact *fact, size_t index) {
    return &parser->maker.grammar->variables[fact->subjects[index]];
}

// Takes one more variable, which must repeat together with the earlier ones.
static bool parse_subject(Parser *parser, Fact *fact) {
    const Token *name = parser->token;
    int variable = parser_variable(parser);
    if (variable == NONE) {
        return false;
    }
    for (size_t i = 0; i < fact->subject_count; i++) {
        if (fact->subjects[i] == variable) {
            return parser_fail(parser, name, "name it once", "`%s` is named twice", name->text);
        }
    }
    int *subjects = (int *)fact->subjects;
    *ARENA_PUSH(parser->maker.arena, subjects, fact->subject_count) = variable;
    fact->subjects = subjects;
    const Variable *added = subject(parser, fact, fact->subject_count - 1);
    if (added->scope != subject(parser, fact, 0)->scope ||
        !guard_meet(fact->guard, added->guard, &fact->guard)) {
        return parser_fail(parser, name, "use variables of one `repeat`, or arrays of one length",
                           "`%s` does not repeat together with `%s`", name->text,
                           subject(parser, fact, 0)->name);
    }
    return true;
}

static bool check_repeats(Parser *parser, const Token *at, const Fact *fact) {
    return subject(parser, fact, 0)->scope != ROOT ||
           parser_fail(parser, at, "use it on an array, or on a variable within a `repeat`",
                       "`%s` has only one value", subject(parser, fact, 0)->name);
}

static bool parse_order(Parser *parser, const Token *name) {
    Fact fact = {.kind = FACT_ORDER};
    fact.relation =
        token_is(name, "increasing") || token_is(name, "decreasing") ? LESS : LESS_OR_EQUAL;
    fact.descending = token_is(name, "decreasing") || token_is(name, "nonincreasing");
    if (!parse_subject(parser, &fact) || !check_repeats(parser, name + 2, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return true;
}

// Single numbers are distinct from each other.
static void add_unequal_pairs(Parser *parser, const Fact *fact) {
    for (size_t later = 1; later < fact->subject_count; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            parser_add(parser, (Fact){FACT_COMPARE, UNEQUAL, subject(parser, fact, earlier)->expr,
                                      .right = subject(parser, fact, later)->expr});
        }
    }
}

static bool parse_distinct(Parser *parser, const Token *name) {
    Fact fact = {.kind = FACT_DISTINCT};
    bool strings = false;
    do {
        if (!parse_subject(parser, &fact)) {
            return false;
        }
        strings |= subject(parser, &fact, fact.subject_count - 1)->kind == VARIABLE_STRING;
    } while (parser_accept(parser, ","));
    if (subject(parser, &fact, 0)->scope == ROOT && fact.subject_count > 1 && !strings) {
        add_unequal_pairs(parser, &fact);
        return true;
    }
    if (!check_repeats(parser, name + 2, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return true;
}

// Takes a variable that numbers things.
static bool parse_index(Parser *parser, Fact *fact) {
    const Token *name = parser->token;
    if (!parse_subject(parser, fact) || !check_repeats(parser, name, fact)) {
        return false;
    }
    const Variable *variable = subject(parser, fact, fact->subject_count - 1);
    return (variable->kind == VARIABLE_NUMBER && !variable->decimals &&
            !variable->guard.branches) ||
           parser_fail(parser, name, "use a whole number outside `|` alternatives",
                       "`%s` cannot be a vertex or an index", name->text);
}

static bool parse_permutation(Parser *parser) {
    Fact fact = {.kind = FACT_DISTINCT};
    if (!parse_index(parser, &fact)) {
        return false;
    }
    const Variable *variable = subject(parser, &fact, 0);
    const Expr *count = parser->maker.grammar->scopes[variable->scope].count;
    parser_add(parser, (Fact){FACT_COMPARE, LESS_OR_EQUAL, expr_number(parser->maker, 1),
                              .right = variable->expr});
    parser_add(parser, (Fact){FACT_COMPARE, LESS_OR_EQUAL, variable->expr, .right = count});
    parser_add(parser, fact);
    return true;
}

// The neighbours must be an array whose length is a variable of the row.
static bool parse_neighbours(Parser *parser, Fact *fact) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *name = parser->token;
    if (!parse_index(parser, fact)) {
        return false;
    }
    const Scope *list = &grammar->scopes[subject(parser, fact, 0)->scope];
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

static bool parse_encoding(Parser *parser, Fact *fact) {
    const Token *key = parser->token;
    const char *remedy = fact->is_tree ? "write tree(n, u, v), tree(n, parent=p) or tree(n, adj=c)"
                                       : "write it like graph(n, u, v, connected, simple)";
    if (key->kind != TOKEN_NAME || !token_is(key + 1, "=")) {
        return parse_index(parser, fact) && parser_expect(parser, ",", remedy) &&
               parse_index(parser, fact);
    }
    if (!fact->is_tree || (!token_is(key, "parent") && !token_is(key, "adj"))) {
        return parser_fail(parser, key, remedy, "unknown encoding `%s`", key->text);
    }
    parser->token += 2;
    fact->kind = token_is(key, "parent") ? FACT_PARENTS : FACT_NEIGHBOURS;
    return fact->kind == FACT_PARENTS ? parse_index(parser, fact) : parse_neighbours(parser, fact);
}

static bool parse_option(Parser *parser, Fact *fact) {
    static const char *const options[] = {"connected", "simple", "directed", "acyclic", NULL};
    bool *flags[] = {&fact->graph.connected, &fact->graph.simple, &fact->graph.directed,
                     &fact->graph.acyclic};
    const Token *token = parser->token;
    if (token_is(token, "from") && token_is(token + 1, "=") && token[2].kind == TOKEN_NUMBER &&
        !token[2].decimals && range_has((Range){0, 1}, token[2].value)) {
        fact->first_vertex = (int64_t)token[2].value;
        parser->token += 3;
        return true;
    }
    for (size_t i = 0; !fact->is_tree && options[i]; i++) {
        if (parser_accept(parser, options[i])) {
            *flags[i] = true;
            return true;
        }
    }
    const char *nearest = fact->is_tree ? NULL : text_nearest(token->text, options);
    const char *remedy = fact->is_tree ? "a tree's only option is from=0"
                                       : "use connected, simple, directed, acyclic or from=0";
    return parser_unexpected(
        parser, "an option",
        nearest ? arena_format(parser->maker.arena, "did you mean `%s`?", nearest) : remedy);
}

// The bounds that a tree or a graph puts on its variables, so that sizes are chosen to fit it.
static void imply_bounds(Parser *parser, const Fact *fact, const Scope *rows) {
    Maker maker = parser->maker;
    const Expr *last = expr_plus(maker, fact->left, fact->first_vertex - 1);
    parser_imply(parser, expr_number(maker, 1), LESS_OR_EQUAL, fact->left);
    for (size_t i = 0; i < (fact->kind == FACT_EDGES ? 2U : 1U); i++) {
        const Expr *vertex = subject(parser, fact, i)->expr;
        parser_imply(parser, expr_number(maker, fact->first_vertex - fact->lists_root),
                     LESS_OR_EQUAL, vertex);
        parser_imply(parser, vertex, LESS_OR_EQUAL, last);
    }
    if (fact->kind == FACT_NEIGHBOURS) {
        parser_imply(parser, rows->count, EQUAL, fact->left);
        parser_imply(parser, subject(parser, fact, 1)->expr, LESS, fact->left);
    } else if (!fact->lists_root) {
        fact_bound_edges(maker, fact, &parser->facts);
    }
    if (fact->kind == FACT_EDGES && !fact->is_tree && (fact->graph.simple || fact->graph.acyclic)) {
        parser_imply(parser, subject(parser, fact, 0)->expr, UNEQUAL,
                     subject(parser, fact, 1)->expr);
    }
}

static bool parse_graph(Parser *parser, bool is_tree) {
    const Grammar *grammar = parser->maker.grammar;
    Fact fact = {FACT_EDGES, .is_tree = is_tree, .first_vertex = 1, .text = parser->origin.text,
                 .place = parser->origin.place};
    fact.graph = (GraphKind){.connected = is_tree, .acyclic = is_tree};
    const Token *start = parser->token;
    fact.left = parse_expr(parser);
    fact.left = fact.left ? bind_expr(parser, start, fact.left, ROOT) : NULL;
    if (!fact.left || !parser_expect(parser, ",", "write it like tree(n, u, v)") ||
        !parse_encoding(parser, &fact)) {
        return false;
    }
    while (parser_accept(parser, ",")) {
        if (!parse_option(parser, &fact)) {
            return false;
        }
    }
    const Scope *rows = &grammar->scopes[subject(parser, &fact, fact.subject_count - 1)->scope];
    if (!scope_encloses(grammar, fact.left->scope, rows->parent) || fact.left->decimals ||
        fact.left->guard.branches || fact.left->variables != fact.left->direct) {
        return parser_fail(parser, start, "give the number of vertices first, like tree(n, u, v)",
                           "this is not one whole number for all the edges");
    }
    fact.lists_root = fact.kind == FACT_PARENTS && rows->count->key == fact.left->key;
    imply_bounds(parser, &fact, rows);
    parser_add(parser, fact);
    return true;
}

bool parse_structure(Parser *parser) {
    const Token *name = parser->token;
    parser->token += 2;
    bool parsed = false;
    if (token_is(name, "tree") || token_is(name, "graph")) {
        parsed = parse_graph(parser, token_is(name, "tree"));
    } else if (token_is(name, "permutation")) {
        parsed = parse_permutation(parser);
    } else if (token_is(name, "distinct")) {
        parsed = parse_distinct(parser, name);
    } else {
        parsed = parse_order(parser, name);
    }
    return parsed && parser_expect(parser, ")", "close the bracket");
}
