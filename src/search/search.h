// Plays rounds on every worker, here and on other machines, until one fails.
#pragma once

#include "search/result.h"

typedef struct {
    size_t first_round;
    size_t round_limit;    // how many to play; 0 for no limit
    int64_t time_limit_us; // 0 for no limit
} SearchLimits;

// Fills in the result's counts, and its failure if there is one.
bool search_rounds(Engine *engine, const StressSetup *setup, SearchLimits limits,
                   StressResult *result, Error *error);
// Plays the input in the worker's buffer, with no hurry for its answer, and makes it the result's
// failure if it fails. Fails through `worker->error`.
bool search_play_input(Worker *worker, const StressSetup *setup, StressResult *result,
                       RoundResult *played);
