// How far each subtask's tests reach towards its bounds.
#pragma once

#include "judge/results.h"
#include "report/table.h"

// A row for each subtask and a column for each measure, such as `n`. A cell has the smallest and
// largest value in the subtask's tests: "1..2e5". Subtasks' labels are cut at `label_width`.
Table coverage_table(Arena *arena, const ProblemResult *judged, size_t label_width);
