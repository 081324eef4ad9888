// One round of a stress test: make an input, get a reference answer, and judge the solution on it.
// The input and the answer stay in the worker's buffers. Functions here fail through
// `worker->error`.
#pragma once

#include "search/reference.h"
#include "search/setup.h"

typedef enum {
    ROUND_PASSED,
    ROUND_FAILED,
    ROUND_UNANSWERED, // the solution ended normally, but there was no answer to check it by
    ROUND_REJECTED,   // a validator refused the input, or it breaks a promise
    ROUND_OUTSIDE,    // a generator program's input is not in the subtask that was asked for
    ROUND_UNMADE,     // no input could be made from the grammar
} RoundEnd;

enum { ROUND_END_COUNT = ROUND_UNMADE + 1 };

typedef struct {
    RoundEnd end;
    const char *reason; // for ROUND_REJECTED or ROUND_UNMADE, in the worker's scratch arena
    Outcome outcome;
    bool answered;    // the worker's answer buffer has the answer, or the task needs none
    bool by_fallback; // the answer is not the trusted solution's
    Slice output;     // valid until the worker's next run
} RoundResult;

// Plays the round with this number.
bool round_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, size_t round,
                RoundResult *result);
// Plays the input that is already in the worker's input buffer. With a null budget no answer is
// sought, so only a crash or a broken limit can fail.
bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result);
