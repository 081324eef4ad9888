// Looks for an input on which a solution fails, and shrinks it.
#pragma once

#include "search/stress_round.h"

typedef struct {
    Problem *problem;
    Solution solution;
    const Solution *against; // or null for the naive solution, then the main one
    Tool generator;          // in place of the problem's grammar and generators, if it has a path
    const char *from;        // a failing input to shrink, in place of a search; or null
    size_t subtask;          // from 1, or 0
    uint64_t seed;
    uint64_t round_limit;  // 0 for none
    int64_t time_limit_us; // of the search; 0 for none
    bool sanitize;
} StressRequest;

// A failing input, with all that was seen of it.
typedef struct {
    Buffer input;
    Buffer answer;
    Buffer output;
    Buffer message;
    Outcome outcome; // its message is in `message`
    bool answered;
    bool by_fallback;
} Counterexample;

typedef struct {
    size_t rounds;
    size_t unanswered; // of those, with no answer to compare with
    size_t rejected;   // of those, with an invalid input
    int64_t search_us;
    size_t workers;
    const Solution *trusted;  // or null
    const Solution *fallback; // or null
    bool has_output; // the solution writes an output to show; false if it talks with an interactor

    bool found;
    size_t round; // in which, from 0
    Counterexample failure;
    size_t values_found; // numbers and characters before shrinking; 0 without a grammar
    size_t values_left;
    bool shrunk_fully; // no single step helps; false if time ran out first
    Notes notes;
} StressResult;

// A solution that does not compile is a FAULT_FINDING.
bool stress_run(Engine *engine, Arena *arena, const StressRequest *request, StressResult *result,
                Error *error);
void stress_result_free(StressResult *result);

// Between the parts of a stress test; private to this folder.

// Copies what the worker has just played.
void counterexample_take(Counterexample *failure, const Worker *worker, const Bout *bout);
// Finds the first failing round from `first_round` on, within the request's limits.
bool stress_search(Engine *engine, const Duel *duel, const StressRequest *request,
                   size_t first_round, StressResult *result, Error *error);
// Shrinks the result's failure, on one worker.
bool stress_shrink(Worker *worker, const Duel *duel, StressResult *result);
