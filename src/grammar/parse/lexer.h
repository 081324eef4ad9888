// Splits an item or a fact into tokens. Symbols pasted from a statement become their ASCII forms.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "grammar/model/range.h"

// Bytes in one item of `input` or one entry of `where`.
enum { PHRASE_LIMIT = 65536 };

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; // a string without its quotes; a new line is the symbol ";"
    Wide value;       // scaled by 10^decimals; WIDE_LIMIT if only the text can hold it
    int decimals;
    size_t start;
    size_t end;
} Token;

// The tokens, the last of which is TOKEN_END, or null.
const Token *lexer_split(Arena *arena, Phrase phrase, Error *error);
// Whether it is that symbol or name.
bool token_is(const Token *token, const char *text);
