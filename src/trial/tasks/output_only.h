// The trial of an output that was handed in, where no solution is run.
#pragma once

#include "trial/trial.h"

// The outcome's message is in the worker's scratch arena.
Outcome output_only_check(Worker *worker, const Trial *trial, const TrialData *data);
