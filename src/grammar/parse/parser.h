// What the parsers of items, expressions and facts share. Each function that fails fills the error
// and returns false or null.
#pragma once

#include "grammar/parse/syntax.h"

// What the comparisons in one fact with `or` or `if` share, so that all speak of the same row.
typedef struct {
    int scope;  // the one that `i` counts
    Wide shift; // taken off `i`
} SharedRow;

struct Parser {
    Maker maker;
    const FactSyntax *const *syntaxes; // of every kind of fact; ends with a null
    Phrase phrase;
    const Token *token; // the next one
    int nesting;
    Error *error;
    FactList facts;
    Promises promises;
    Fact origin;          // the text and place of the fact being parsed
    const SharedRow *row; // null outside a fact with `or` or `if`
};

// parser.c: tokens and errors.
bool parser_start(Parser *parser, Phrase phrase);
bool parser_accept(Parser *parser, const char *text);
bool parser_expect(Parser *parser, const char *text, const char *remedy);
Place parser_place(const Parser *parser, const Token *token);
// What was written from `first` up to the next token.
const char *parser_text(const Parser *parser, const Token *first);
#define parser_fail(parser, token, remedy, ...)                                                    \
    (error_fill_at((parser)->error, parser_place((parser), (token)), __VA_ARGS__),                 \
     error_remedy((parser)->error, "%s", (remedy)))
// Fails at the next token, which is not what was `wanted`.
bool parser_unexpected(Parser *parser, const char *wanted, const char *remedy);
// The variable of that name, or NONE.
int grammar_find(const Grammar *grammar, const char *name);
// Takes the name of a variable, or returns NONE.
int parser_variable(Parser *parser);
// The variable that the next token names, or null. The token stays.
const Variable *parser_peek_variable(const Parser *parser);
// Notes a type for each name in the list `a, b, c` that starts at `first`.
void parser_note_type(Arena *arena, Types *types, const Token *first, Type type);
// Takes a quoted set of characters.
const Letters *parser_letters(Parser *parser);
// Adds a fact, with the text and place of the one being parsed.
void parser_add(Parser *parser, Fact fields);
// Adds a comparison that the fact being parsed states.
void parser_compare(Parser *parser, const Expr *left, Relation relation, const Expr *right);
// Adds a comparison that follows from the fact being parsed.
void parser_imply(Parser *parser, const Expr *left, Relation relation, const Expr *right);
// Whether the token is the `;` or the end that follows a fact.
bool token_ends_fact(const Token *token);
// The token after `a, b, c`.
const Token *token_after_names(const Token *token);
// Takes `a, b, c`, and adds the variables to the set.
bool parse_names(Parser *parser, Set *variables);
// Takes one of the words of a tag, and gives the value that stands for it.
bool parse_word(Parser *parser, const Variable *tag, int64_t *value);
// Whether the token is one of the syntax's keywords, and is followed by `(`.
bool syntax_is_called(const FactSyntax *syntax, const Token *token);

// parse_expr.c: an expression in which `i` belongs to no scope yet.
const Expr *parse_expr(Parser *parser);

// bind.c: which passes an expression ranges over.
// Ties `i` to a scope; to that of the variables if `scope` is NONE.
const Expr *bind_expr(Parser *parser, const Token *at, const Expr *expr, int scope);
// Adds the facts that one comparison amounts to.
bool bind_comparison(Parser *parser, const Token *at, Fact comparison);

// Whether the expression is i + offset.
bool position_offset(const Expr *expr, Wide *offset);

// parse_layout.c: fills in the variables, scopes and steps.
bool parse_layout(Parser *parser, Grammar *grammar, Types types, const Item *items, size_t count,
                  Hidden hidden);

// parse_fact.c
bool parse_types(Parser *parser, Where where, Types *types);
// Takes one fact, in whichever syntax recognises it.
bool parse_any_fact(Parser *parser);
// Adds the facts to the parser's list.
bool parse_facts(Parser *parser, Where where);
