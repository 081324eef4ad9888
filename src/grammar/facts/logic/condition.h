// Facts that are made of other facts, each of which holds or fails in a single pass.
#pragma once

#include "grammar/model/fact.h"
#include "grammar/model/fact_kind.h"

// These take their text and place from `origin`. A list of one fact gives that fact.
const Fact *condition_all(Maker maker, const Fact *origin, FactList parts);
const Fact *condition_any(Maker maker, const Fact *origin, FactList parts);
// `if premise then conclusion`.
const Fact *condition_if(Maker maker, const Fact *origin, const Fact *premise,
                         const Fact *conclusion);
// Holds where the fact does not, and also where the fact says nothing.
const Fact *condition_not(Maker maker, const Fact *fact);
// The facts that a fact joins with `and`, or else the fact alone.
FactList condition_conjuncts(const Fact *const *fact);
// Appends "`s` is "ADD"", after " and " if something is there already.
void condition_explain_string(Buffer *out, const Cursor *cursor, int variable);
