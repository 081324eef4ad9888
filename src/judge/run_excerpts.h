// Chooses what a report will show of a run that failed.
#pragma once

#include "trial/trial.h"

// The start of the input, and the answer and the output around their first difference. Null unless
// the solution has failed. The answer's `data` is null if there is none.
const Excerpts *run_excerpts(Arena *arena, const Trial *trial, TrialData data, Verdict verdict);
