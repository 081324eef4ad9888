// The input of each round of a stress test. It depends only on the seed and the round's number.
#pragma once

#include "search/setup.h"

// What a round's number says of its input.
typedef enum {
    KIND_TINY,
    KIND_SMALL,
    KIND_MEDIUM,
    KIND_MAXIMAL,
    KIND_GENERATED, // by a generator program
    KIND_ANY,       // stands for all of them
} RoundKind;

enum { ROUND_KIND_COUNT = KIND_ANY + 1 };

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

// Whether the search has rounds of this kind.
bool round_kind_occurs(const StressSetup *setup, RoundKind kind);
// The first round of a kind that occurs, from this number on.
size_t round_next(const StressSetup *setup, RoundKind kind, size_t from);

// These fail through `worker->error`.

// Makes the round's input in the worker's input buffer, and admits it.
bool round_input_make(Worker *worker, const StressSetup *setup, size_t round, RoundInput *made);
// Admits the input that is there already, whose facts have been checked, to a subtask or to none.
bool round_input_admit(Worker *worker, const StressSetup *setup, size_t subtask, RoundInput *made);
