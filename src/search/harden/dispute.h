// Inputs on which a solution that should be right fails. The first ends the search.
#pragma once

#include "search/harden/hardening.h"

bool dispute_is_found(const Hardening *hardening);
// Plays a suspicion by ordinary runs, with the other workers idle, and records it if it holds.
bool dispute_confirm(Hardening *hardening, Suspicion suspicion);
// Records the first such input among the tests of a judging.
bool dispute_find_in(Hardening *hardening, const ProblemResult *judged);
