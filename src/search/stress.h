// Looks for an input on which a solution fails, and shrinks it.
#pragma once

#include "search/result.h"

typedef struct {
    const Problem *problem;
    Solution solution;
    const Solution *against; // or null for the naive solution, then the main one
    Tool generator;          // in place of the problem's grammar and generators, if it has a path
    const char *from;        // a failing input to shrink, in place of a search; or null
    size_t subtask;          // from 1, or 0
    uint64_t seed;
    uint64_t only_round;   // from 1, to play just that one; or 0
    uint64_t round_limit;  // 0 for none
    int64_t time_limit_us; // of the search; 0 for none
    bool sanitize;
    bool no_fast; // start a process for every run
} StressRequest;

// A solution that does not compile is a FAULT_FINDING. Free the result with stress_result_free,
// whether this succeeds or not. If it fails with `shrinking_failed`, the result is whole.
bool stress_run(Engine *engine, Arena *arena, const StressRequest *request, StressResult *result,
                Error *error);
