// Checks a solution's output, with a built-in comparison or with the problem's checker program.
#pragma once

#include "trial/ruling.h"
#include "trial/trial.h"

// How a checker or an interactor receives what the solution writes.
typedef enum {
    OUTPUT_FINISHED, // all of it, after the solution has ended
    OUTPUT_PIPED,    // on standard input, while the solution runs
} OutputDelivery;

// The ruling on `data->output`. Its message is in the worker's scratch arena.
Ruling checker_run(Worker *worker, const Trial *trial, const TrialData *data);
// The request that starts a checker or an interactor, with the arguments and files of its protocol.
// Under OUTPUT_PIPED, what a testlib program writes to its `output` file comes back as
// `collected[0]`.
RunRequest checker_request(Arena *arena, const Trial *trial, const Tool *tool,
                           const Program *program, const TrialData *data, OutputDelivery delivery);
