// The message for a broken fact, such as "`a` is 5, which came before and so breaks `distinct(a)`".
#pragma once

#include "grammar/validate/check.h"

// The variable whose value the error points at, or NONE.
int violation_variable(const Grammar *grammar, const Violation *violation);
// Fills in an error at `place` with the values and the fact. The cursor is where it is broken.
bool violation_explain(Cursor *cursor, const Violation *violation, Place place, Error *error);

// The rest helps a kind of fact to write its `explain` operation.

// The whole `explain` of most kinds: the subjects and their values, such as "`x y` is 3 4".
void explain_subjects(Buffer *out, Cursor *cursor, const Violation *violation);
// Appends "`n` is 7", or "`len(s)` is 7", after " and " if something is there already.
void explain_variable(Buffer *out, const Cursor *cursor, int index);
// Appends a number that is scaled by 10^decimals.
void explain_number(Buffer *out, Wide value, int decimals);
