// The sections of the page of `check` and `judge` that other pages include too.
#pragma once

#include "base/buffer.h"
#include "judge/judge.h"

// A problem's heading, scores, notes, charts and runs.
void results_page_add_problem(Buffer *page, const ProblemResult *judged);
// One solution's compiler messages and runs. Of very many runs, those that passed are left out.
void results_page_add_runs(Buffer *page, const ProblemResult *judged, const SolutionResult *result);
