// What a stress test found.
#pragma once

#include "search/round.h"

// A failing input, with all that was seen of it.
typedef struct {
    Buffer input;
    Buffer answer;
    Buffer output;
    Buffer message;
    Outcome outcome;  // its message is in `message`
    bool answered;    // `answer` holds a reference solution's answer, or the task needs none
    bool by_fallback; // the answer is not the trusted solution's
} Counterexample;

// The rounds that ended in one way.
typedef struct {
    size_t count;
    size_t first_round;
    char reason[512]; // of the first, if it has one
} RoundTally;

typedef struct {
    size_t rounds;
    RoundTally ends[ROUND_END_COUNT];
    int64_t search_us;
    size_t workers;
    const Solution *trusted;  // is asked for each answer first; null if the task needs no answers
    const Solution *fallback; // is asked where that gives none; or null
    bool has_output; // false if the solution writes none to show, as in an interactive task

    bool found;
    size_t round; // of the failure, from 0
    Counterexample failure;
    size_t values_found; // numbers and characters before shrinking; 0 without a grammar
    size_t values_left;  // and after
    bool shrunk_fully;   // no single step helps; false if time ran out first
    Notes notes;
} StressResult;

void stress_result_free(StressResult *result);

// Makes the counterexample a copy of the round that the worker has just played.
void counterexample_take(Counterexample *failure, const Worker *worker, const RoundResult *played);
// Puts its input back into the worker's input buffer.
void counterexample_load(const Counterexample *failure, Worker *worker);
