// The charts of `bench`.
#pragma once

#include "base/buffer.h"
#include "timing/timing.h"

// Time against size, both on a log scale.
void chart_growth(Buffer *page, const Timing *timing);
// Throughput against workers, beside the ideal.
void chart_scaling(Buffer *page, const Timing *timing);
