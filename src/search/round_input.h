// The input of each round of a stress test. It depends only on the seed and the round's number.
#pragma once

#include "search/setup.h"

// Leaves the input in the worker's input buffer. `*usable` is false if this round has none: a
// generator's input is outside the subtask, or the grammar's facts could not be met this time.
// Fails through `worker->error`.
bool round_input_make(Worker *worker, const StressSetup *setup, size_t round, bool *usable);
