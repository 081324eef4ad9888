// Finds the tokens that are not worth changing: input statements, preprocessor lines other than
// #define, blocks for debugging, and the macros, aliases, functions and classes that nothing uses.
#pragma once

#include "search/mutants/tokens.h"

// Sets their `idle`. A name that is a word of `callers`, the text of other sources, is in use.
void idle_mark(const Tokens *tokens, Slice callers);
