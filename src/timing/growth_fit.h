// From a solution's times on a ladder of sizes to its exponent.
#pragma once

#include "timing/timing.h"

// Fits a power law to the top rungs that stand out from the noise, and estimates the largest size
// that would fit the limit. `input_grows` says that the input's length grows with the size.
void growth_fit(Growth *growth, double limit_us, bool input_grows);
