// A solution that is slow to run meets only a few of each job's inputs, so it may never have met
// the rarest ones that the pool has gathered.
#pragma once

#include "search/harden/hardening.h"

// Runs each listed solution that nothing stops yet on the pool's small inputs, the rarest first,
// and marks those that stop it. A deadline of 0 is none.
bool sweep_pool(Hardening *hardening, int64_t deadline);
