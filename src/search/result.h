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

// How one of the solutions was being run when the work ended.
typedef struct {
    const Solution *solution; // null if there is none in this role
    FastWay way;
} ProgramWay;

typedef struct {
    size_t rounds;
    RoundTally ends[ROUND_END_COUNT];
    int64_t search_us;
    size_t workers;
    const Solution *trusted;  // is asked for each answer first; null if the task needs no answers
    const Solution *fallback; // is asked where that gives none; or null
    ProgramWay ways[STRESS_PROGRAM_COUNT];
    bool has_output; // false if the solution writes none to show, as in an interactive task

    bool found;
    size_t round; // of the failure, from 0
    Counterexample failure;
    size_t values_found;   // numbers and characters before shrinking; 0 without a grammar
    size_t values_left;    // and after
    bool shrunk_fully;     // no single step helps; false if time ran out first
    bool shrinking_failed; // the judge was at fault, and the failure is the smallest until then
    Notes notes;
} StressResult;

void stress_result_free(StressResult *result);
// Adds `count` rounds, of which the first has this number and this reason, which may be null.
void tally_add(RoundTally *tally, size_t count, size_t first_round, const char *reason);

void counterexample_free(Counterexample *failure);
// Makes the counterexample a copy of the round that the worker has just played.
void counterexample_take(Counterexample *failure, const Worker *worker, const RoundResult *played);
void counterexample_copy(Counterexample *failure, const Counterexample *from);
// Puts its input back into the worker's input buffer.
void counterexample_load(const Counterexample *failure, Worker *worker);
// Whether the search should go on for a smaller failure. It does not if this one can be shrunk, or
// is a TLE, of which each more would cost a whole time limit.
bool failure_wants_a_smaller(const StressSetup *setup, const Outcome *outcome);
