// Sets up and runs a trial of any kind of task.
#pragma once

#include "trial/tool.h"
#include "trial/trial.h"

// The trial of a program on an entry's tests, or with a null entry on an input that is none of the
// problem's tests. The toolbox holds the problem's checker and the task's tool.
Trial trial_new(Arena *arena, const Problem *problem, const Toolbox *toolbox,
                const TestEntry *entry, const Program *solution);
// Runs the solution and gives its verdict. A fault of the judge gives JE. The message is in the
// worker's scratch arena. `output`, if not null, is left pointing at what was checked, until the
// worker's next run.
Outcome trial_run(Worker *worker, const Trial *trial, Slice input, Slice answer, Slice *output);
