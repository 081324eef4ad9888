// Makes the inputs of a job. Functions here fail through `worker->error`.
#pragma once

#include "search/harden/job/job.h"

// Makes the inputs of any lane but LANE_BOUNDARY, as prospects without answers.
bool inputs_make(const JobRun *run);
// Adds an input of the job's subtask to the harvest, unless the problem's programs refuse it.
bool inputs_offer(const JobRun *run, const Input *input);
// The same, whatever its size.
bool inputs_offer_any(const JobRun *run, const Input *input);
// Parses a prospect's text; null if the grammar refuses it.
const Input *inputs_read(Arena *arena, const HardenSetup *setup, Slice text);
// The same for the input of an origin.
bool inputs_add(const JobRun *run, const Origin *origin);
// One of the job's parents, parsed; or null.
const Input *inputs_parent(const JobRun *run, Arena *arena, size_t index);
// Makes the input of an origin in the worker's input buffer. It was refused if `fault` is set.
bool origin_make(Worker *worker, const HardenSetup *setup, const Origin *origin,
                 Candidate *candidate);
// The recipe of an origin that is `by_recipe`.
const Recipe *origin_recipe(Arena *arena, const HardenSetup *setup, const Origin *origin);
// Admits an input to a subtask, by index, and finds its other subtasks.
bool inputs_admit(Worker *worker, const HardenSetup *setup, size_t subtask, Candidate *candidate);
