// The stages of judge_run, in order. Each works on all problems at once, so that they share the
// workers, and fails through `judging->error`. Private to src/judge.
#pragma once

#include "judge/stages/judging.h"

// Finds each subtask's region and default plan, and whether a main solution has to write answers.
bool stage_plan(Judging *judging);
// Compiles the solutions, the problems' own programs, and the main solutions that write answers.
// It may leave solutions for stage_runs to compile.
bool stage_build(Judging *judging);
// Keeps, of each pool of a default plan, the recipes whose answers differ most.
bool stage_choose(Judging *judging);
// Turns each problem's entries into its list of tests, which are not made yet.
bool stage_list(Judging *judging);
// Generates or reads each input, validates it, and drops the invalid ones with a finding.
bool stage_inputs(Judging *judging);
// Finds and reads, for each test, the output that a solution to an output-only task hands in.
bool stage_outputs(Judging *judging);
// Has the main solution write each answer that no file gives.
bool stage_answers(Judging *judging);
// Finds the time limits that packages leave open.
bool stage_time_limits(Judging *judging);
// Runs the solutions, while compiling those that are left, and scores them.
bool stage_runs(Judging *judging);
// Tries each naive solution briefly on the tests that it skipped.
bool stage_cross_check(Judging *judging);

// The test with this number, from 1, that a recipe of the default plan makes for a subtask.
Test plan_default_test(Arena *arena, const ProblemResult *judged, size_t subtask,
                       const Recipe *recipe, size_t number, uint64_t seed);
// Lists that test.
void plan_add_default_test(Arena *arena, ProblemResult *judged, const TestEntry *entry,
                           size_t subtask, const Recipe *recipe, size_t number, uint64_t seed);
// How the input of a test that comes from the grammar is drawn.
Draw inputs_draw(const ProblemResult *judged, const Test *test);
// Covers the rules and the programs that a subtask's drawn inputs depend on.
Digest inputs_digest(const Engine *engine, const ProblemResult *judged, const Gate *gate,
                     size_t subtask);
