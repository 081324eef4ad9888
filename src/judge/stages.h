// The stages of judge_run, in order. Each works on all problems at once, so that they share the
// workers. Private to this folder.
#pragma once

#include "judge/judge.h"
#include "trial/trial.h"

typedef struct {
    Engine *engine;
    Arena *arena;
    const JudgeOptions *options;
    Results *results;
    Error *error;
} Judging;

// One test of one problem.
typedef struct {
    ProblemResult *judged;
    Test *test;
} TestRef;

// Turns a problem's entries into its list of tests, as yet unmade.
void plan_tests(Arena *arena, ProblemResult *judged, uint64_t seed);
// Compiles the solutions, the problems' own programs, and the main solutions that are wanted.
bool stage_build(Judging *judging);
// Generates or reads each input, validates it, and drops the invalid ones with a finding.
bool stage_inputs(Judging *judging);
// Reads each answer, or has the main solution write it.
bool stage_answers(Judging *judging);
// Finds the time limits that packages leave open.
bool stage_time_limits(Judging *judging);
// Runs the solutions.
bool stage_runs(Judging *judging);
// Tries each naive solution briefly on the tests that it skipped.
bool stage_cross_check(Judging *judging);

// Fills in a solution's scores and verdicts from its runs.
void score_solution(Arena *arena, const ProblemResult *judged, SolutionResult *result);
// Notes what is wrong with a problem's data: empty subtasks and answers, and under PURPOSE_CHECK
// bounds never reached, duplicates and the like.
void audit_tests(Arena *arena, ProblemResult *judged, Purpose purpose);
// Holds the generated tests against their recorded digests, or records them.
bool audit_digests(Arena *arena, ProblemResult *judged, const JudgeOptions *options, Error *error);
// Holds each solution against what is expected of it.
void audit_solutions(Arena *arena, ProblemResult *judged, Purpose purpose);

// Every test of every problem.
TestRef *judging_tests(const Judging *judging, size_t *count);
// How a program is run and judged on an entry's tests. The names are in the arena.
Trial judging_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry,
                    const Program *program);
// The same for the main solution when it writes an answer: no limit of the problem's holds it back.
Trial judging_answer_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry);
// Runs a trial on a test. The message lasts as long as the engine. Fails through `worker->error`.
bool judging_measure(Worker *worker, const Trial *trial, const Test *test, Outcome *outcome);
