// The syntax of one value of `shape`: a named shape, or a formula such as `index zigzag low`.
#pragma once

#include "grammar/model/model.h"

const Formula *formula_parse(Arena *arena, const Grammar *grammar, Phrase phrase, Error *error);
// Fails if the formula has a part that means nothing for the variable, or for its length.
bool formula_check(const Grammar *grammar, const Formula *formula, int variable, bool is_length,
                   Place place, Error *error);
