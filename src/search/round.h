// Plays an input of a stress test: gets a reference answer, and judges the solution by it. A
// failing input and its answer are left in the worker's buffers. Functions here fail through
// `worker->error`.
#pragma once

#include "search/reference.h"
#include "search/round_input.h"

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

// How a round ends whose input is not INPUT_MADE.
RoundEnd round_end_without_input(InputEnd end);
// Admits the input that is in the worker's input buffer, and plays it by ordinary runs. With a null
// budget no answer is sought, so only a crash or a broken limit can fail.
bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result);

// Inputs that have been admitted, to be played in order until one fails.
typedef struct {
    const Slice *inputs;
    size_t count;
    int64_t deadline; // after which the rest may be left out; or 0

    // Filled in by round_play_batch.
    RoundEnd *ends;   // of those that were played; the caller gives room for `count`
    size_t played;    // if the judge is at fault, those before its input
    RoundResult last; // if the last of them failed
} RoundBatch;

// Uses fast runs where it can. A failure and its answer always come from ordinary runs.
bool round_play_batch(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundBatch *batch);
// Whether the last input that was played failed.
bool round_batch_failed(const RoundBatch *batch);
