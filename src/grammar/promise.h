// Promises about the answer, such as `answer != "-1"`. They are written among the facts, but no
// input shows whether it keeps them: the caller runs the main solution, and brings its output here.
#pragma once

#include "grammar/grammar.h"

// The facts that every input meets. Null for a null grammar.
const Facts *grammar_facts(const Grammar *grammar);
// Whether there is a promise among the facts, which may be null.
bool facts_have_promises(const Facts *facts);
// The part of an output that promises are about: its first word.
Slice promise_subject(Slice output);
// The first promise among the facts that this word breaks, as it was written; or null.
const char *promise_broken(const Facts *facts, Slice word);
