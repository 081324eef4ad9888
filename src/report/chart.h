// Charts, as SVG within a page.
#pragma once

#include "base/buffer.h"
#include "timing/timing.h"

// Every run in one subtask, a row for each solution, against the time limit.
void chart_runs(Buffer *page, const ProblemResult *judged, size_t subtask);
// Time against size, both on a log scale.
void chart_growth(Buffer *page, const Timing *timing);
// Throughput against workers, beside the ideal.
void chart_scaling(Buffer *page, const Timing *timing);
