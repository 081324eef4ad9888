// Finds the features of tests that a judging has made, on this machine's workers.
#pragma once

#include "search/harden/hardening.h"

// Puts the problem's tests into the pool, counts those that stay as chosen, and marks each mutant
// that one of them kills.
bool survey_before(Hardening *hardening, int64_t deadline, bool *killed);
// Marks the mutants that the hardened problem's tests kill.
bool survey_after(Hardening *hardening, const ProblemResult *after, int64_t deadline, bool *killed);
