#include "grammar/parse/parse_subjects.h"

#include "base/text.h"

bool parse_subject(Parser *parser, Fact *fact) {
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
    const Variable *added = parser_subject(parser, fact, fact->subject_count - 1);
    if (added->scope != parser_subject(parser, fact, 0)->scope ||
        !guard_meet(fact->guard, added->guard, &fact->guard)) {
        return parser_fail(parser, name, "use variables of one `repeat`, or arrays of one length",
                           "`%s` does not repeat together with `%s`", name->text,
                           parser_subject(parser, fact, 0)->name);
    }
    return true;
}

bool parser_require_repeats(Parser *parser, const Token *at, const Fact *fact) {
    return parser_subject(parser, fact, 0)->scope != ROOT ||
           parser_fail(parser, at, "use it on an array, or on a variable within a `repeat`",
                       "`%s` has only one value", parser_subject(parser, fact, 0)->name);
}

bool parse_index(Parser *parser, Fact *fact) {
    const Token *name = parser->token;
    if (!parse_subject(parser, fact) || !parser_require_repeats(parser, name, fact)) {
        return false;
    }
    const Variable *variable = parser_subject(parser, fact, fact->subject_count - 1);
    return (variable->kind == VARIABLE_NUMBER && !variable->decimals &&
            !variable->guard.branches) ||
           parser_fail(parser, name, "use a whole number outside `|` alternatives",
                       "`%s` cannot be a vertex or an index", name->text);
}

bool parse_closing(Parser *parser) {
    return parser_expect(parser, ")", "close the bracket");
}

size_t recognise_encoding(const Parser *parser, const char *word, const char *key) {
    const Token *first = parser->token;
    if (!token_is(first, word) || !token_is(first + 1, "(")) {
        return 0;
    }
    int depth = 0;
    for (const Token *token = first + 2; !token_ends_fact(token); token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 && token_is(token, ",")) {
            bool found = token_is(token + 1, key) && token_is(token + 2, "=");
            return found ? (size_t)(token + 3 - first) : 0;
        }
    }
    return 0;
}

static bool parse_option(Parser *parser, Fact *fact) {
    static const char *const options[] = {"connected",  "simple",    "directed",
                                          "acyclic",    "bipartite", "strong",
                                          "transitive", "unicyclic", NULL};
    bool *flags[] = {&fact->graph.connected,  &fact->graph.simple,    &fact->graph.directed,
                     &fact->graph.acyclic,    &fact->graph.bipartite, &fact->graph.strong,
                     &fact->graph.transitive, &fact->graph.unicyclic};
    const Token *token = parser->token;
    if (token_is(token, "from") && token_is(token + 1, "=") && token[2].kind == TOKEN_NUMBER &&
        !token[2].decimals && range_has((Range){0, 1}, token[2].value)) {
        fact->first_vertex = (int64_t)token[2].value;
        parser->token += 3;
        return true;
    }
    if (!fact->is_tree && token_is(token, "reaches") && token_is(token + 1, "(")) {
        int depth = 0;
        do {
            parser->token++;
            depth += token_is(parser->token, "(") - token_is(parser->token, ")");
        } while (depth > 0 && !token_ends_fact(parser->token));
        return parse_closing(parser);
    }
    for (size_t i = 0; !fact->is_tree && options[i]; i++) {
        if (parser_accept(parser, options[i])) {
            *flags[i] = true;
            return true;
        }
    }
    const char *nearest = fact->is_tree ? NULL : text_nearest(token->text, options);
    const char *remedy =
        fact->is_tree
            ? "a tree's only option is from=0"
            : "use connected, simple, directed, acyclic, transitive, unicyclic, bipartite, "
              "strong, reaches(s, t) or from=0";
    return parser_unexpected(
        parser, "an option",
        nearest ? arena_format(parser->maker.arena, "did you mean `%s`?", nearest) : remedy);
}

bool parse_structure(Parser *parser, Fact *fact, EncodingParser *parse_encoding) {
    const Grammar *grammar = parser->maker.grammar;
    bool is_tree = token_is(parser->token, "tree");
    parser->token += 2;
    fact->is_tree = is_tree;
    fact->first_vertex = 1;
    fact->graph = (GraphKind){.connected = is_tree, .acyclic = is_tree};
    const Token *start = parser->token;
    if (fact->left) {
        parser->token++;
    } else {
        fact->left = parse_expr(parser);
        fact->left = fact->left ? bind_expr(parser, start, fact->left, ROOT) : NULL;
    }
    if (!fact->left || !parser_expect(parser, ",", "write it like tree(n, u, v)") ||
        !parse_encoding(parser, fact)) {
        return false;
    }
    while (parser_accept(parser, ",")) {
        if (!parse_option(parser, fact)) {
            return false;
        }
    }
    if (fact->graph.strong && fact->graph.acyclic) {
        return parser_fail(parser, start - 2, "drop one of the two",
                           "a graph cannot be both `strong` and `acyclic`");
    }
    fact->graph.directed |= fact->graph.strong;
    fact->graph.connected |= fact->graph.strong;
    fact->graph.simple |= fact->graph.transitive;
    const Scope *rows =
        &grammar->scopes[parser_subject(parser, fact, fact->subject_count - 1)->scope];
    if (!scope_encloses(grammar, fact->left->scope, rows->parent) || fact->left->decimals ||
        fact->left->guard.branches || fact->left->variables != fact->left->direct) {
        return parser_fail(parser, start, "give the number of vertices first, like tree(n, u, v)",
                           "this is not one whole number for all the edges");
    }

    return true;
}

void imply_vertex_bounds(Parser *parser, const Fact *fact, size_t count, int64_t lowest) {
    Maker maker = parser->maker;
    const Expr *last = expr_plus(maker, fact->left, fact->first_vertex - 1);
    parser_imply(parser, expr_number(maker, 1), LESS_OR_EQUAL, fact->left);
    for (size_t i = 0; i < count; i++) {
        const Expr *vertex = parser_subject(parser, fact, i)->expr;
        parser_imply(parser, expr_number(maker, lowest), LESS_OR_EQUAL, vertex);
        parser_imply(parser, vertex, LESS_OR_EQUAL, last);
    }
}
