// Judges one program on many inputs, to find the first that it fails. Fast runs only clear inputs:
// whatever they do not clear is judged by an ordinary run.
#pragma once

#include "search/fast/checked.h"
#include "trial/trial.h"

typedef struct {
    const Trial *trial;
    CheckedProgram *program; // the trial's solution
    const Slice *inputs;
    // Where `data` is null there is no answer. The checker is then not asked, and an ordinary run's
    // WA says only that the output is not empty.
    const Slice *answers;
    size_t count;
    int64_t deadline; // on clock_now's scale, after which no run is started; or 0
} Screening;

typedef struct {
    size_t passed; // inputs, from the first
    bool failed;   // on the next one
    // Of the ordinary run that failed, which may be a JE. The message is in the worker's scratch
    // arena, and the output is valid until its next run.
    Outcome outcome;
    Slice output;
} Screened;

// Resets the worker's scratch arena. Fails through `worker->error`.
bool screen_inputs(Worker *worker, const Screening *screening, Screened *screened);
// The trial for an input that has no answer.
Trial screen_without_answer(Trial trial);
