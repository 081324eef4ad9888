#include "search/mutants/idle.h"

#include <ctype.h>
#include <string.h>

// A name, and the tokens that define it.
typedef struct {
    const Token *name; // null if there is no definition
    const Token *last;
} Definition;

// Words before a bracket that name nothing, and functions that a runtime or a library calls.
static const char NOT_CALLED[] = "if for while switch catch constexpr synchronized try operator "
                                 "main run compare compareTo equals hashCode toString begin end";

static void mark(Token *first, const Token *last) {
    for (; first <= last; first++) {
        first->idle = true;
    }
}

static const Token *line_end(const Token *token) {
    while (!token[1].starts_line) {
        token++;
    }
    return token;
}

static bool is_used(const Tokens *tokens, const Token *first, Definition definition) {
    for (const Token *token = tokens->first; token < tokens->end; token++) {
        if (!token->idle && (token < first || token > definition.last) &&
            slice_equal(token->text, definition.name->text)) {
            return true;
        }
    }
    return false;
}

static bool in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_word(Slice text, Slice word) {
    for (size_t at = 0; word.size && at < text.size; at++) {
        const char *found = memmem(text.data + at, text.size - at, word.data, word.size);
        if (!found) {
            break;
        }
        at = (size_t)(found - text.data);
        size_t end = at + word.size;
        if ((at == 0 || !in_name(found[-1])) && (end == text.size || !in_name(text.data[end]))) {
            return true;
        }
    }
    return false;
}

// The last token before the #else or #endif that belongs to an #if.
static const Token *branch_end(const Tokens *tokens, const Token *hash) {
    size_t depth = 0;
    for (const Token *token = hash + 1; token < tokens->end; token++) {
        if (!token->directive || !token->starts_line) {
            continue;
        }
        if (!depth && token_among(tokens, token + 1, "else elif endif")) {
            return token - 1;
        }
        depth += token_among(tokens, token + 1, "if ifdef ifndef");
        depth -= token_among(tokens, token + 1, "endif");
    }
    return line_end(hash);
}

static void mark_directive(const Tokens *tokens, Token *hash) {
    bool never = token_among(tokens, hash + 1, "if") && token_among(tokens, hash + 2, "0");
    bool local = token_among(tokens, hash + 1, "ifdef") &&
                 token_among(tokens, hash + 2, "LOCAL DEBUG _DEBUG");
    if (never || local) {
        mark(hash, branch_end(tokens, hash));
    } else if (!token_among(tokens, hash + 1, "define")) {
        mark(hash, line_end(hash));
    }
}

static Definition python_definition(const Tokens *tokens, const Token *token) {
    if (!token_among(tokens, token, "def class") || slice_starts_with(token[1].text, "__")) {
        return (Definition){0};
    }
    const Token *last = line_end(token);
    while (last[1].column > token->column) {
        last = line_end(last + 1);
    }
    return (Definition){token + 1, last};
}

static Definition c_definition(const Tokens *tokens, const Token *token) {
    if (token->directive) {
        return token->starts_line ? (Definition){token + 2, line_end(token)} : (Definition){0};
    }
    if (token_among(tokens, token, "typedef")) {
        const Token *last = token_statement_end(tokens, token);
        return (Definition){last->kind == TOKEN_WORD ? last : NULL, last};
    }
    if (token_among(tokens, token, "using") && token_among(tokens, token + 2, "=")) {
        return (Definition){token + 1, token_statement_end(tokens, token)};
    }
    if (token_among(tokens, token, "struct class") && token_among(tokens, token + 2, "{") &&
        token[2].mate && token_among(tokens, token[2].mate + 1, ";")) {
        return (Definition){token + 1, token[2].mate};
    }
    // A function: its type, its name, its parameters and its body.
    const Token *name = token + 1;
    if ((token->kind == TOKEN_WORD || token->angle) &&
        !token_among(tokens, token, "else do operator new") && name->kind == TOKEN_WORD &&
        !token_among(tokens, name, NOT_CALLED) && token_among(tokens, name + 1, "(") &&
        name[1].mate && token_among(tokens, name[1].mate + 1, "{") && name[1].mate[1].mate) {
        return (Definition){name, name[1].mate[1].mate};
    }
    return (Definition){0};
}

void idle_mark(const Tokens *tokens, Slice callers) {
    Syntax syntax = tokens->dialect->syntax;
    for (Token *token = tokens->first; token < tokens->end; token++) {
        if (token->directive && token->starts_line) {
            mark_directive(tokens, token);
        }
    }
    // From the end, so that what only unused code uses is found too.
    for (Token *token = tokens->end - 1; syntax != SYNTAX_PASCAL && token >= tokens->first;
         token--) {
        Definition definition = syntax == SYNTAX_PYTHON ? python_definition(tokens, token)
                                                        : c_definition(tokens, token);
        if (!token->idle && definition.name && !is_used(tokens, token, definition) &&
            !has_word(callers, definition.name->text)) {
            mark(token, definition.last);
        }
    }
    for (Token *token = tokens->first; token < tokens->end; token++) {
        if (!token->idle && token_among(tokens, token, tokens->dialect->inputs)) {
            mark(token, token_statement_end(tokens, token));
        }
    }
}
