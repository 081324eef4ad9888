// How each language spells what mutants change. Lists of words are separated by spaces.
#pragma once

#include "base/slice.h"

typedef enum { SYNTAX_C, SYNTAX_JAVA, SYNTAX_PASCAL, SYNTAX_PYTHON } Syntax;

// Words, and what a mistake puts in their place. A list of these ends with a null.
typedef struct {
    const char *from;
    const char *to;
} Respelling;

typedef struct {
    Syntax syntax;
    const char *extensions;
    const char *line_comment;
    Respelling block_comments[3]; // from the opening to the closing
    const char *never;            // a condition that does not hold
    const char *remainder;
    const char *inputs;  // words that start reading, setting up streams, or debugging
    const char *outputs; // words that start writing
    const Respelling *logic;
    const Respelling *types;
    const Respelling *infinities;
} Dialect;

// The dialect of a file's extension, or null.
const Dialect *dialect_for(const char *path);
// Whether the text is one of the words. Letter case does not count in Pascal.
bool dialect_among(const Dialect *dialect, Slice text, const char *words);
