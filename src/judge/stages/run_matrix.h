// Fills in a matrix of outcomes, with a row for each solution and a column for each test of its
// problem. Stored outcomes are used first, the other runs go through the queue, and runs that only
// just missed the time limit are measured again with the other workers idle.
#pragma once

#include "judge/stages/judging.h"

typedef struct {
    const ProblemResult *judged;
    const char *name; // of the solution; it groups the stored outcomes of `outputs`
    const Program *program;
    const HandedOutput *outputs; // per test, in place of a program
    const Build *awaited;        // the build in the backlog that will give `program`, or null
    Outcome *runs;               // per test; those that are `known` already are left as they are
    bool all;                    // skip nothing
    // If not 0, stands in for every test's limit. Such runs are never measured again.
    int64_t time_limit_us;
} MatrixRow;

bool run_matrix_fill(Judging *judging, const MatrixRow *rows, size_t count);
// Compiles the judging's backlog, and does each row's runs as soon as it has a program. That leaves
// only the second measurements, and what follows from them, for run_matrix_fill.
bool run_matrix_fill_while_compiling(Judging *judging, MatrixRow *rows, size_t count);
