// Looks for faults in a problem that has been judged, and adds each to its notes. No program is
// run. Private to src/judge.
#pragma once

#include "judge/options.h"
#include "judge/results.h"

// Compares each solution with what is expected of it, and fills in its `expected` and `met`.
void audit_solutions(Arena *arena, ProblemResult *judged, Purpose purpose);
// Compares the generated tests with their recorded digests, or under `update_digests` records them.
bool audit_digests(Arena *arena, ProblemResult *judged, const JudgeOptions *options, Error *error);
// Notes what is wrong with the tests: empty subtasks and answers, and under PURPOSE_CHECK bounds
// that are never reached, duplicates and the like.
void audit_tests(Arena *arena, ProblemResult *judged, Purpose purpose);
// Two parts of audit_tests.
void audit_test_count(Arena *arena, ProblemResult *judged);
void audit_constant_output(Arena *arena, ProblemResult *judged);
