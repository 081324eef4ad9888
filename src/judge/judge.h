// The whole job: from problems and solutions to Results.
#pragma once

#include "judge/results.h"

typedef enum {
    PURPOSE_CHECK, // hold the problem's own solutions against what is expected, and audit its tests
    PURPOSE_JUDGE, // anything less than full score is a finding
    PURPOSE_GRADE, // nothing is expected, and a source that cannot be read is a CE
    PURPOSE_BENCH, // scores are not findings
    PURPOSE_TESTS, // only the tests and their answers are wanted
} Purpose;

typedef struct {
    Purpose purpose;
    uint64_t seed;
    bool all;   // run the tests that can no longer change a score
    bool rerun; // ignore stored results
    bool sanitize;
    bool update_digests;
} JudgeOptions;

// A problem, and the solutions to judge on it.
typedef struct {
    Problem *problem;
    const Solution *solutions;
    size_t solution_count;
} Assignment;

// The results point into the arena and into the engine.
bool judge_run(Engine *engine, Arena *arena, const JudgeOptions *options,
               const Assignment *assignments, size_t count, Results *results, Error *error);
