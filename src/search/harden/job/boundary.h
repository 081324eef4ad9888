// Finds pairs of inputs that differ by 1 in one number, and have different answers: the places
// where an off-by-one error shows. The number is moved by bisection.
#pragma once

#include "search/harden/job/job.h"

// Adds both sides of each boundary to the harvest, as prospects without answers. Fails through
// `worker->error`.
bool boundaries_make(const JobRun *run);
