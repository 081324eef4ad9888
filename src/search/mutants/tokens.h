// A source as tokens, without its comments.
#pragma once

#include "base/arena.h"
#include "search/mutants/dialect.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct Token Token;
struct Token {
    TokenKind kind;
    Slice text;
    size_t line;
    size_t column;
    Token *mate;      // the bracket that matches this one, or null
    bool starts_line; // a line that continues another does not count
    bool directive;   // it is part of a preprocessor line
    bool angle;       // it opens or closes a template's arguments
    bool idle;        // changing it would be useless; see idle.h
};

// A TOKEN_END lies before the first token, and two lie after the last, so neighbours can be read.
typedef struct {
    const Dialect *dialect;
    Token *first;
    Token *end;
} Tokens;

// A number, or an expression of numbers such as 1e9+7, 1<<20 or 10**18.
typedef struct {
    long double value;
    const Token *last;
} Constant;

// The source must be followed by a NUL.
Tokens tokens_read(Arena *arena, const Dialect *dialect, Slice source);
// Whether the token is one of the words, which are separated by spaces.
bool token_among(const Tokens *tokens, const Token *token, const char *words);
// The last token of the statement that goes on from this one, before any semicolon.
const Token *token_statement_end(const Tokens *tokens, const Token *token);
// The constant that starts at a TOKEN_NUMBER.
Constant token_constant(const Tokens *tokens, const Token *token);
