// The input of each round of a stress test. It depends only on the seed and the round's number.
#pragma once

#include "search/setup.h"

typedef enum {
    INPUT_MADE,
    INPUT_OUTSIDE, // a generator program made one that is not in the subtask that was asked for
    INPUT_REFUSED, // by a validator, or for breaking a promise
    INPUT_UNMADE,  // the grammar's generator gave up
} InputEnd;

typedef struct {
    InputEnd end;
    const char *reason; // for INPUT_REFUSED or INPUT_UNMADE, in the worker's scratch arena
} RoundInput;

// These fail through `worker->error`.

// Makes the round's input in the worker's input buffer, and admits it.
bool round_input_make(Worker *worker, const StressSetup *setup, size_t round, RoundInput *made);
// Admits the input that is there already, whose facts have been checked, to a subtask or to none.
bool round_input_admit(Worker *worker, const StressSetup *setup, size_t subtask, RoundInput *made);
// Follows PackageRules.adds_final_newline.
void round_end_last_line(const StressSetup *setup, Buffer *text);
