// The state of one judge_run, which its stages share.
#pragma once

#include "judge/build_plan.h"
#include "judge/options.h"
#include "judge/results.h"

typedef struct {
    Engine *engine;
    Arena *arena;
    const JudgeOptions *options;
    Results *results;
    Error *error;
    BuildPlan *builds;
    // Of the time that the runs took, what went on compiling or waiting for it, over all workers.
    _Atomic int64_t compiling_us;
} Judging;

// One test of one problem.
typedef struct {
    ProblemResult *judged;
    size_t problem_index; // of `judged` in the results
    Test *test;
} TestRef;

// Every test of every problem, in order.
TestRef *judging_tests(const Judging *judging, size_t *count);
