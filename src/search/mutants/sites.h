// The places in a source where a mistake can be made, each with the text that makes it.
#pragma once

#include "search/mutants/tokens.h"

typedef enum {
    MISTAKE_TYPE,
    MISTAKE_ARRAY,
    MISTAKE_LIMIT, // an infinity or an epsilon
    MISTAKE_COMPARISON,
    MISTAKE_OFFSET, // a "+ 1" too few or too many
    MISTAKE_CONSTANT,
    MISTAKE_LOGIC,
    MISTAKE_OPPOSITE, // such as min for max
    MISTAKE_CASE,
    MISTAKE_STATEMENT,
    MISTAKE_REMAINDER,
    MISTAKE_RESET, // a variable keeps its value from the last pass or call
    MISTAKE_COUNT,
} Mistake;

// `text` replaces the tokens from `first` to `last`, which lie on one line.
typedef struct {
    Mistake mistake;
    const Token *first;
    const Token *last;
    const char *text;
} Site;

// In the order in which they are met.
Site *sites_find(Arena *arena, const Tokens *tokens, size_t *count);
