// Which time limits would give every solution the score that it is meant to get.
#pragma once

#include "judge/results.h"

// The usual margins: a limit is at least twice the slowest accepted run, and a solution that is
// too slow takes at least one and a half times the limit.
#define PASSING_MARGIN 2.0
#define FAILING_MARGIN 1.5

// What a solution is meant to do on a subtask, as far as time goes.
typedef enum { INTENT_NONE, INTENT_PASS, INTENT_TOO_SLOW } Intent;

// A solution's worst time on a subtask.
typedef struct {
    const SolutionResult *solution; // null if there is none
    size_t subtask;
    int64_t cpu_us;
    bool stopped; // so the time is only a lower bound
} WorstTime;

// A limit between the two gives every solution its intended score.
typedef struct {
    WorstTime floor;   // the slowest that is meant to pass
    WorstTime ceiling; // the fastest that is meant to be too slow
} TimeLimitRange;

// One per subtask: by the solution's `verdicts`, or else by its role and expected score.
const Intent *solution_intents(Arena *arena, const ProblemResult *judged,
                               const SolutionResult *result);
TimeLimitRange time_limit_range_find(Arena *arena, const ProblemResult *judged);
// A sentence that advises on the limits in the range, with and without the usual margins.
const char *time_limit_range_advice(Arena *arena, TimeLimitRange range);
