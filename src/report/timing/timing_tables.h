// The figures of `bench`, as tables that the terminal and the page both show.
#pragma once

#include "report/table.h"
#include "timing/timing.h"

// A row for each solution and subtask: the repeats of its slowest test.
Table timing_table(Arena *arena, const Timing *timing);
// A row for each solution: how its time grows with the input's size.
Table timing_growth_table(Arena *arena, const Timing *timing);
// A row for each number of workers that was tried.
Table timing_scaling_table(Arena *arena, const Timing *timing);

// What goes above each of them.
const char *timing_caption(Arena *arena, const Timing *timing);
const char *timing_growth_caption(Arena *arena, const Timing *timing);
const char *timing_scaling_caption(Arena *arena, const Timing *timing);
