// Adds a problem's grader to the files of a solution.
#pragma once

#include "problem/grader.h"
#include "run/source/source_files.h"

// In C and C++, the header that is included ahead of a solution, if its grader asks for anything.
#define GRADER_PRELUDE "setjudge-prelude.h"

// Adds the grader's files in place of any of the same names, renames a lone solution, and sets the
// entry point. `path` is the solution's. A failure is the problem's fault, and so a FAULT_JUDGE.
bool grader_files_add(Arena *arena, const Languages *languages, const Grader *grader,
                      const char *problem_name, const char *path, Sources *sources, Error *error);
