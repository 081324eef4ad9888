#include "search/mutants/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NESTING_LIMIT = 256, TEMPLATE_TOKENS = 64, NUMBER_SIZE = 64, EXPONENT_LIMIT = 64 };

static bool starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

static const char *after(const char *text, const char *closing) {
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : text + strlen(text);
}

// Passes one blank or comment, if there is one.
static const char *pass_blank(const Dialect *dialect, const char *text) {
    if (starts(text, dialect->line_comment)) {
        return text + strcspn(text, "\n");
    }
    for (const Respelling *comment = dialect->block_comments; comment->from; comment++) {
        if (starts(text, comment->from)) {
            return after(text + strlen(comment->from), comment->to);
        }
    }
    return starts(text, "\\\n") ? text + 2 : text + char_is_space(*text);
}

static const char *string_end(const Dialect *dialect, const char *text) {
    bool escapes = dialect->syntax != SYNTAX_PASCAL;
    bool triple = escapes && text[1] == text[0] && text[2] == text[0];
    size_t quotes = triple ? 3 : 1;
    const char *next = text + quotes;
    while (*next && (triple || *next != '\n') && strncmp(next, text, quotes) != 0) {
        next += escapes && *next == '\\' && next[1] ? 2 : 1;
    }
    return *next == *text ? next + quotes : next;
}

// Of R"tag(...)tag" in C++.
static const char *raw_string_end(Arena *arena, const char *quote) {
    Slice tag = {quote + 1, strcspn(quote + 1, "(\n")};
    return after(tag.data + tag.size, arena_format(arena, ")%.*s\"", SLICE_ARGS(tag)));
}

static const char *number_end(const char *text) {
    const char *next = text + 1;
    while (is_word_character(*next) || (*next == '.' && next[1] != '.') ||
           (*next == '\'' && isxdigit((unsigned char)next[1])) ||
           ((*next == '-' || *next == '+') && tolower(next[-1]) == 'e')) {
        next++;
    }
    return next;
}

static const char *symbol_end(const Dialect *dialect, const char *text) {
    static const char longer[] = "<<= >>= >>> //= <= >= == != <> && || << >> ++ -- += -= *= /= %= "
                                 "&= |= ^= -> :: := .. ** //";
    for (size_t size = strnlen(text, 3); size > 1; size--) {
        if (dialect_among(dialect, (Slice){text, size}, longer)) {
            return text + size;
        }
    }
    return text + 1;
}

static void read_token(Arena *arena, const Dialect *dialect, const char *text, Token *token) {
    const char *end = text;
    if (dialect->syntax == SYNTAX_C && starts(text, "R\"")) {
        token->kind = TOKEN_STRING;
        end = raw_string_end(arena, text + 1);
    } else if (*text == '"' || *text == '\'') {
        token->kind = TOKEN_STRING;
        end = string_end(dialect, text);
    } else if (char_is_digit(*text) || (*text == '.' && char_is_digit(text[1]))) {
        token->kind = TOKEN_NUMBER;
        end = number_end(text);
    } else if (is_word_character(*text)) {
        token->kind = TOKEN_WORD;
        while (is_word_character(*end)) {
            end++;
        }
    } else {
        token->kind = TOKEN_SYMBOL;
        end = symbol_end(dialect, text);
    }
    token->text = (Slice){text, (size_t)(end - text)};
}

static void match_brackets(const Tokens *tokens) {
    Token *open[NESTING_LIMIT];
    size_t depth = 0;
    for (Token *token = tokens->first; token < tokens->end; token++) {
        token->starts_line &= !depth || tokens->dialect->syntax != SYNTAX_PYTHON;
        if (token_among(tokens, token, "( [ {") && depth < NESTING_LIMIT) {
            open[depth++] = token;
        } else if (token_among(tokens, token, ") ] }") && depth) {
            token->mate = open[--depth];
            token->mate->mate = token;
        }
    }
}

// A `<` opens a template's arguments if only what a type may hold comes before its `>`.
static void match_angle(const Tokens *tokens, Token *opening) {
    size_t depth = 1;
    for (Token *token = opening + 1; token < tokens->end && token - opening < TEMPLATE_TOKENS;
         token++) {
        if (token_among(tokens, token, "> >> >>>")) {
            if (token->text.size >= depth) {
                opening->angle = token->angle = true;
                return;
            }
            depth -= token->text.size;
        } else if (token_among(tokens, token, "<")) {
            depth++;
        } else if (token->mate > token && token_among(tokens, token, "( [")) {
            token = token->mate;
        } else if (token_among(tokens, token, "and or") ||
                   (token->kind == TOKEN_SYMBOL &&
                    !token_among(tokens, token, ", :: * & . .. + - = <> <<"))) {
            return;
        }
    }
}

Tokens tokens_read(Arena *arena, const Dialect *dialect, Slice source) {
    Token *items = NULL;
    size_t count = 0;
    ARENA_PUSH(arena, items, count)->kind = TOKEN_END;
    Token next = {.line = 1, .starts_line = true};
    for (const char *text = source.data; *text;) {
        const char *end = pass_blank(dialect, text);
        if (*text == '\n') {
            next.starts_line = true;
            next.directive = false;
        } else if (end == text) {
            next.directive |= dialect->syntax == SYNTAX_C && next.starts_line && *text == '#';
            read_token(arena, dialect, text, &next);
            *ARENA_PUSH(arena, items, count) = next;
            next.starts_line = false;
            end = text + next.text.size;
        }
        for (; text < end; text++) {
            next.line += *text == '\n';
            next.column = *text == '\n' ? 0 : next.column + 1;
        }
    }
    ARENA_PUSH(arena, items, count)->starts_line = true;
    ARENA_PUSH(arena, items, count)->starts_line = true;
    Tokens tokens = {dialect, items + 1, items + count - 2};
    match_brackets(&tokens);
    bool has_templates = dialect->syntax == SYNTAX_C || dialect->syntax == SYNTAX_JAVA;
    for (Token *token = tokens.first; has_templates && token < tokens.end; token++) {
        if (token[-1].kind == TOKEN_WORD && token_among(&tokens, token, "<")) {
            match_angle(&tokens, token);
        }
    }
    return tokens;
}

bool token_among(const Tokens *tokens, const Token *token, const char *words) {
    return token->kind != TOKEN_END && dialect_among(tokens->dialect, token->text, words);
}

const Token *token_statement_end(const Tokens *tokens, const Token *token) {
    Syntax syntax = tokens->dialect->syntax;
    bool by_line = syntax == SYNTAX_PYTHON || token->directive;
    const char *enders = syntax == SYNTAX_PASCAL ? "; ) ] end else until" : "; ) ] }";
    for (;; token++) {
        token = token->mate > token ? token->mate : token;
        if (token + 1 >= tokens->end || (by_line && token[1].starts_line) ||
            token_among(tokens, token + 1, enders)) {
            return token;
        }
    }
}

static long double number_value(Slice text) {
    char digits[NUMBER_SIZE] = {0};
    size_t size = 0;
    for (size_t i = 0; i < text.size && size + 1 < sizeof digits; i++) {
        if (text.data[i] != '\'' && text.data[i] != '_') {
            digits[size++] = text.data[i];
        }
    }
    return tolower(digits[1]) == 'b' ? (long double)strtoull(digits + 2, NULL, 2)
                                     : strtold(digits, NULL);
}

static long double power(long double base, long double exponent) {
    long double result = 1;
    for (int i = 0; i < exponent && i < EXPONENT_LIMIT; i++) {
        result *= base;
    }
    return result;
}

// Takes the next operator and number, if the operator is one of those given.
static bool take(const Tokens *tokens, Constant *constant, const char *operators) {
    bool found = token_among(tokens, constant->last + 1, operators) &&
                 constant->last[2].kind == TOKEN_NUMBER;
    constant->last += found ? 2 : 0;
    return found;
}

static Constant read_product(const Tokens *tokens, const Token *token) {
    Constant product = {1, token};
    do {
        long double factor = number_value(product.last->text);
        if (take(tokens, &product, "**")) {
            factor = power(factor, number_value(product.last->text));
        }
        product.value *= factor;
    } while (take(tokens, &product, "*"));
    return product;
}

Constant token_constant(const Tokens *tokens, const Token *token) {
    Constant sum = read_product(tokens, token);
    while (take(tokens, &sum, "+ -")) {
        Constant term = read_product(tokens, sum.last);
        sum.value += token_among(tokens, sum.last - 1, "+") ? term.value : -term.value;
        sum.last = term.last;
    }
    if (!token_among(tokens, token - 1, "<<") && take(tokens, &sum, "<< shl")) {
        sum.value *= power(2, number_value(sum.last->text));
    }
    return sum;
}
