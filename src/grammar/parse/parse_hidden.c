// The `hidden` key: counts that are not printed, and the lists and blocks that give them away.
#include "grammar/parse/layout.h"

#include <string.h>

bool layout_hides(const Layout *layout, const Token *token) {
    for (size_t i = 0; token->kind == TOKEN_NAME && i < layout->hidden_count; i++) {
        if (strcmp(layout->hidden[i], token->text) == 0) {
            return true;
        }
    }
    return false;
}

// An item that cannot be split into tokens mentions nothing. Parsing it reports the error.
static bool mentions(const Item *items, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        SCOPED_ARENA Arena scratch = {0};
        Error unused;
        const Token *token = lexer_split(&scratch, items[i].line, &unused);
        while (token && token->kind != TOKEN_END && !token_is(token, name)) {
            token++;
        }
        if ((token && token->kind != TOKEN_END) ||
            mentions(items[i].children, items[i].child_count, name)) {
            return true;
        }
    }
    return false;
}

static bool parse_name(Layout *layout, const Item *items, size_t count) {
    Parser *parser = layout->parser;
    const Token *name = parser->token;
    if (name->kind != TOKEN_NAME) {
        return parser_unexpected(parser, "the name of a count", "write it like `hidden: [T, k]`");
    }
    if (layout_hides(layout, name)) {
        return parser_fail(parser, name, "list each count once", "`%s` is hidden twice",
                           name->text);
    }
    if (layout->hidden_count == VARIABLE_LIMIT) {
        return parser_fail(parser, name, "list only the counts that `input` uses",
                           "there are more than %d hidden counts", VARIABLE_LIMIT);
    }
    *ARENA_PUSH(parser->maker.arena, layout->hidden, layout->hidden_count) = name->text;
    parser->token++;
    parser_accept(parser, ",");
    return mentions(items, count, name->text) ||
           layout_add_silent_line(layout, &layout->grammar->body, name);
}

bool parse_hidden(Layout *layout, Hidden hidden, const Item *items, size_t count) {
    for (size_t i = 0; i < hidden.count; i++) {
        if (!parser_start(layout->parser, hidden.phrases[i])) {
            return false;
        }
        while (layout->parser->token->kind != TOKEN_END) {
            if (!parse_name(layout, items, count)) {
                return false;
            }
        }
    }
    return true;
}

// Whether the expression is a * variable + b, where a is a number other than zero.
static bool is_linear(const Expr *expr, int variable) {
    if (expr->kind != EXPR_ADD && expr->kind != EXPR_SUBTRACT && expr->kind != EXPR_MULTIPLY) {
        return expr->kind == EXPR_VARIABLE && expr->variable == variable;
    }
    bool on_left = set_has(expr->left->variables, variable);
    const Expr *other = on_left ? expr->right : expr->left;
    bool keeps = expr->kind == EXPR_MULTIPLY ? other->kind == EXPR_NUMBER && other->value != 0
                                             : !set_has(other->variables, variable);
    return keeps && is_linear(on_left ? expr->left : expr->right, variable);
}

bool layout_measure(Layout *layout, const Token *at, const Scope *scope, int *measured) {
    Set sought = scope->count->variables & layout->grammar->hidden & ~layout->found;
    // A sum over earlier passes uses counts that those passes have given.
    Set open = 0;
    FOR_EACH(around, layout->grammar->scopes[scope->parent].chain) {
        open |= layout->grammar->scopes[around].variables;
    }
    sought &= open;
    *measured = set_first(sought);
    if (!sought || (sought == SET_OF(*measured) && is_linear(scope->count, *measured))) {
        return true;
    }
    return parser_fail(layout->parser, at,
                       "first use each hidden count alone, in a count like k, k + 1 or 2*k",
                       "the hidden `%s` cannot be recovered from the count `%s`",
                       layout->grammar->variables[*measured].name, scope->count_text);
}
