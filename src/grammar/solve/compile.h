// Compiles facts into Rules: lists the constraints, finds the sizes, and narrows every range.
#pragma once

#include "grammar/solve/rules.h"

// The rules of `base`, which may be null, and more facts. Null if they cannot hold together, and
// then `blamed` is one of the facts, or null if there are too many aggregates. Without a base, a
// contradiction is not excused by an array that may be empty.
const Rules *rules_extend(Maker maker, const Rules *base, FactList more, const Fact **blamed);

// Whether an aggregate is a sum of sizes with an upper bound, which the cases must share.
bool rules_is_budget(const Rules *rules, int aggregate);
