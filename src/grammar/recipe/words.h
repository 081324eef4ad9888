// The words that formulas are written in.
#pragma once

#include "base/buffer.h"
#include "grammar/model/model.h"

// Each list is in the order of its enum, and ends with a null. A member without a word has "".
extern const char *const source_words[];
extern const char *const map_words[];
extern const char *const placement_words[];
extern const char *const join_words[];

// Without a grammar, variables are written as their numbers.
void formula_print(const Grammar *grammar, const Formula *formula, Buffer *out);
