// The terminal's table of scores: a column for each subtask, and two rows for each solution.
#pragma once

#include "judge/results.h"
#include "report/console.h"

// Leaves out the less telling figures, as far as it must to fit the console.
void score_table_print(const Console *console, const ProblemResult *judged);
