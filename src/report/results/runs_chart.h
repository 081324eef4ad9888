// The chart of how long each run took.
#pragma once

#include "base/buffer.h"
#include "judge/results.h"

// Every run in one subtask, with a row for each solution, against the time limit.
void chart_runs(Buffer *page, const ProblemResult *judged, size_t subtask);
