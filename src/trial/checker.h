// Checks a solution's output, with a built-in comparison or with the problem's checker program.
#pragma once

#include "trial/ruling.h"
#include "trial/tool.h"
#include "trial/trial.h"

// The ruling on `data->output`. Its message is in the worker's scratch arena.
Ruling checker_run(Worker *worker, const Trial *trial, const TrialData *data);
// The request that starts the trial's interactor, with the arguments and files of its protocol.
// What a testlib interactor writes to its `output` file comes back as COLLECTED_OUTPUT.
RunRequest checker_interactor_request(Arena *arena, const Trial *trial, const TrialData *data);
// The request that starts the trial's manager, which has the input as input.txt and on standard
// input.
RunRequest checker_manager_request(Arena *arena, const Trial *trial, Slice input);
// Finds out whether a checker or interactor of the testlib protocol writes testlib's report file.
// Only those that do are given the arguments that ask for it, since a program written without
// testlib may refuse them. It also finds out whether a checker expects `--group`. Fails through
// `worker->error`.
bool checker_probe(Worker *worker, BuiltTool *built);
