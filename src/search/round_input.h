// The input of each round of a stress test. It depends only on the seed and the round's number.
#pragma once

#include "search/setup.h"

typedef enum {
    INPUT_MADE,
    INPUT_OUTSIDE, // a generator program made one that is not in the subtask that was asked for
    INPUT_UNMADE,  // the grammar's generator gave up; `worker->error` says why
} InputEnd;

// Makes the round's input in the worker's input buffer. Fails through `worker->error`.
bool round_input_make(Worker *worker, const StressSetup *setup, size_t round, InputEnd *end);
