// What `or` and `if` need to know about `s = "ADD"`.
#pragma once

#include "grammar/model/fact.h"

// Turns `=` into `!=` and back. Null for any other kind of fact.
const Fact *literal_opposite(Maker maker, const Fact *fact);
// Appends "`s` is "ADD"", after " and " if something is there already.
void literal_explain_string(Buffer *out, const Cursor *cursor, int variable);
