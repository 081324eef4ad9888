// Plays rounds on every worker, here and on other machines, until one fails.
#pragma once

#include "search/result.h"

typedef struct {
    size_t first_round;
    size_t round_limit;    // no round from this number on is played; 0 for no limit
    int64_t time_limit_us; // includes the result's `search_us` so far; 0 for no limit
} SearchLimits;

// Adds to the result's counts, and fills in its failure if there is one.
bool search_rounds(Engine *engine, const StressSetup *setup, SearchLimits limits,
                   StressResult *result, Error *error);

// Plays one of a search's rounds on behalf of another machine.
RemoteJobHandler remote_job_round;
