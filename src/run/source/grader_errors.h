// Tells whose fault a compile error is, in Java and Pascal, whose graders cannot be compiled
// without a solution.
//
// An error in a grader's file may still come from the solution, as when a function is missing or
// has the wrong type. It is the grader's own if it is not about a name that a solution could
// define, and if the compiler repeats it word for word with the solution taken away.
#pragma once

#include "run/source/source_files.h"

// The first error in a compiler's messages, if it may be the grader's own. Else null.
const char *grader_errors_suspect(Arena *arena, const Sources *sources, const char *messages);
// Whether the messages on the grader alone show that it is.
bool grader_errors_confirm(const char *suspect, const char *messages);
// Adds to `alone`, which has only the grader's files, what must stand in for the solution among
// `all`: in Pascal, an empty unit for each of its sources.
void grader_errors_add_stand_ins(Arena *arena, const Sources *all, Sources *alone);
