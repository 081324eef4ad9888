// How far each subtask's tests reach towards its bounds.
#pragma once

#include "judge/results.h"
#include "report/table.h"

// A column for each subtask and a row for each measure, such as `n`. A cell has the smallest and
// largest value in the subtask's tests: "1..2e5".
Table coverage_table(Arena *arena, const ProblemResult *judged);
