// Makes a failing input smaller: the grammar's shrinker proposes smaller inputs, and candidates.h
// says whether the solution still fails on them in the same way.
#pragma once

#include "search/result.h"

// Shrinks the result's failure, on this machine's workers. The problem must have a grammar. If the
// judge is at fault, the failure is left as the smallest until then.
bool shrink_failure(Engine *engine, const StressSetup *setup, StressResult *result, Error *error);
