// Makes a failing input smaller: the grammar's shrinker proposes smaller inputs, and this file
// runs the solution on each to see whether it still fails in the same way.
#pragma once

#include "search/result.h"

// Shrinks the result's failure, on one worker. The problem must have a grammar. Fails through
// `worker->error`.
bool shrink_failure(Worker *worker, const StressSetup *setup, StressResult *result);
