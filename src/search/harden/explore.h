// Fills the pool, by jobs on every worker, here and on other machines.
//
// The jobs go in waves. A wave's jobs are planned from the pool as it was at the wave's start, and
// their harvests are added in order at its end. So a search without a time limit finds the same for
// any number of workers.
#pragma once

#include "search/harden/hardening.h"

// Ends at the deadline if that is not 0, at the request's number of rounds, at a dispute, or when
// nothing new has turned up for a long while.
bool explore(Hardening *hardening, int64_t deadline);
