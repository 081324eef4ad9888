// Tries the shrinker's candidates: plays each, to see whether it fails as the original did.
#pragma once

#include "search/result.h"

// What a candidate has to meet. Workers only read it.
typedef struct {
    const StressSetup *setup;
    Outcome original;
    const Region *region;
    const Tool *repair; // or null
    size_t least_bytes; // of the inputs that have failed
    int64_t deadline;   // after which no more are tried
} CandidateRules;

// What one worker keeps from one call to the next. Starts zeroed.
typedef struct {
    alignas(CACHE_LINE) ReferenceBudget budget;
    Counterexample failure;
} CandidateTrier;

typedef struct {
    size_t rejected; // candidates, from the first
    // The next one, if it fails alike. It lies in one of the triers, until their next use.
    const Counterexample *failure;
} CandidateFinding;

// Finds the first of the inputs that fails alike, whatever the number of workers. There is a trier
// for each worker. If the judge is at fault, `rejected` counts those before that input.
bool candidates_try(Engine *engine, const CandidateRules *rules, CandidateTrier *triers,
                    const Slice *inputs, size_t count, CandidateFinding *finding, Error *error);
