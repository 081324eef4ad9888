// The sources of a C or C++ grader are compiled apart from the solution, and the objects are
// cached. So a class of solutions compiles them once, an error in them is known to be the
// problem's, and the solution's compiler has no copy of them to quote.
#pragma once

#include "run/build/compile.h"

// Does compile_sources, with objects in place of such sources. A grader that is known not to
// compile is a FAULT_JUDGE.
bool compile_with_grader(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                         Compilation *compilation, Error *error);
// The inputs that it compiles for the solution, as far as they are known before the objects are.
BuildInputs grader_objects_left_out(Arena *arena, const BuildInputs *inputs);
