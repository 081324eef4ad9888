// Fills in a matrix of outcomes, with a row for each program and a column for each test of its
// problem. Stored outcomes are used first, the other runs go through the queue, and runs that only
// just missed the time limit are measured again with the other workers idle.
#pragma once

#include "judge/stages/judging.h"

typedef struct {
    const ProblemResult *judged;
    const Program *program;
    Outcome *runs; // per test; those that are `known` already are left as they are
    bool all;      // skip nothing
    // If not 0, stands in for every test's limit. Such runs are never measured again.
    int64_t time_limit_us;
} MatrixRow;

bool run_matrix_fill(Judging *judging, const MatrixRow *rows, size_t count);
