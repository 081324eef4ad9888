// The operands of a chain such as `1 <= a, b <= 10^1000`, and the values of the constant ones.
#pragma once

#include "grammar/facts/big/integer.h"
#include "grammar/parse/lexer.h"

typedef struct {
    const char *text;
    Relation relation;
    bool flipped; // a >= b is kept as b <= a
} ChainSign;

// The comparison sign that the token is, or null.
const ChainSign *chain_sign(const Token *token);
// The sign, the comma or the end of the fact that follows the operand at `first`.
const Token *chain_operand_end(const Token *first);

typedef enum { NOT_CONSTANT, CONSTANT, CONSTANT_TOO_LARGE } Constancy;

// Evaluates the tokens before `end`, if they are whole numbers with + - * / ^ and brackets.
Constancy constant_evaluate(const Token *first, const Token *end, mpz_t value);
