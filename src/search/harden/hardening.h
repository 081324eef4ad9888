// The state of one `harden`, which its stages share. Functions that take it fail through `error`.
#pragma once

#include "search/harden/choice/chooser.h"
#include "search/harden/result.h"

// A generator that takes a seed, with one value of $i.
typedef struct {
    const TestEntry *entry;
    size_t number;
} GeneratorSource;

typedef struct {
    Engine *engine;
    Arena *arena;
    const HardenRequest *request;
    const Problem *problem;
    HardenResult *result;
    Error *error;

    const ProblemResult *before; // the judging of the problem as it stands
    const SolutionResult *main;
    HardenSetup setup;
    GeneratorSource *generators; // for each of the setup's
    Mutant *mutants;
    size_t mutant_count;
    size_t first_mutant; // among the rivals
    Goal *goals;
    size_t goal_count;
    InputPool pool;
    Chooser chooser;
    int64_t started_at; // the search
} Hardening;

// The time at which so much of the search's time will have passed; 0 if it has no limit.
static inline int64_t hardening_deadline(const Hardening *hardening, int percent) {
    int64_t limit_us = hardening->request->time_limit_us;
    return limit_us ? hardening->started_at + limit_us * percent / 100 : 0;
}
