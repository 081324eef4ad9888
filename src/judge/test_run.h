// Runs a program on one of the tests that a judging has made.
#pragma once

#include "judge/results.h"
#include "trial/tasks/evaluate.h"

// The time limit of an entry's tests: their own, or else the one in force for the problem.
int64_t test_time_limit(const ProblemResult *judged, const TestEntry *entry);
// trial_new under the limits in force. The entry may be null, as there.
Trial test_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry,
                 const Program *program);
// Runs the trial on the test that the worker has loaded, or with no solution checks the output that
// it has loaded. The outcome's excerpts are put in `arena`.
Outcome test_run_loaded(Worker *worker, const Trial *trial, Arena *arena);
// The same for one of the tests, whose subtask is known.
Trial test_trial_on(Arena *arena, const ProblemResult *judged, const Test *test,
                    const Program *program);
// Loads the test and runs the trial on it. The outcome's message lasts as long as the engine.
// Fails through `worker->error`.
bool test_run(Worker *worker, const Trial *trial, const Test *test, Outcome *outcome);
// The same for an output that was handed in. The trial has no solution.
bool test_check(Worker *worker, const Trial *trial, const Test *test, const Blob *output,
                Outcome *outcome);
// What decides on the problem's inputs, once its programs are built.
Gate test_gate(Arena *arena, const ProblemResult *judged);
