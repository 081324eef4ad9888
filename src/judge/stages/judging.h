// The state of one judge_run, which its stages share.
#pragma once

#include "judge/options.h"
#include "judge/results.h"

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
    size_t problem_index; // of `judged` in the results
    Test *test;
} TestRef;

// Every test of every problem, in order.
TestRef *judging_tests(const Judging *judging, size_t *count);
