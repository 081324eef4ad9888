// Fills in solutions' outcomes: from the store, then from the queue, then by measuring near misses
// again with the other workers idle.
#pragma once

#include "judge/stages.h"

typedef struct {
    const ProblemResult *judged;
    const Program *program;
    Outcome *runs; // per test; those that are `known` already are left as they are
    bool all;      // skip nothing
    // If not 0, stands in for every test's limit. Such runs are never measured again.
    int64_t time_limit_us;
} MatrixRow;

bool run_matrix_fill(Judging *judging, const MatrixRow *rows, size_t count);
