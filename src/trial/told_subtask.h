// Tells a trial's checker, interactor or manager the subtask, if their arguments ask for it (see
// problem/subtask_arguments.h). It is the first subtask that the test belongs to.
#pragma once

#include "trial/trial.h"

// For one of the problem's tests. The arguments, and so the keys of stored outcomes, change only
// where they have a placeholder.
void trial_tell_subtask(Arena *arena, Trial *trial, const SubtaskSet *members);
// For any input, such as one of a search, if the trial has not been told yet. The subtask is found
// by its facts and its validator. Fails through `worker->error`.
bool trial_find_subtask(Worker *worker, Trial *trial, Slice text);
