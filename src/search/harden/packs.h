// Where an input is a count and that many cases, one test can hold hundreds of the pool's small
// inputs, and so catch what any of them would.
#pragma once

#include "search/harden/hardening.h"

// Packs the inputs with the rarest features into a few tests for each subtask, and takes those.
bool packs_take(Hardening *hardening);
