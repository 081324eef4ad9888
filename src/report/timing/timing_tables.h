// The figures of `bench`, as tables that the terminal and the page both show.
#pragma once

#include "problem/units.h"
#include "report/table.h"
#include "timing/timing.h"

// The same timing with only some of its solutions: those listed only as wrong, or the rest.
Timing timing_part(Arena *arena, const Timing *timing, bool only_wrong);
// The first of those, as "a.c, b.c"; or null.
const char *timing_folded_names(Arena *arena, const Timing *timing);
// A speed, or a ratio of times, with at least two significant digits: "0.031", "1.50", "12".
Figure timing_factor(double factor);
// Adds two cells to the last row: the median and its interval.
void timing_add_median(Table *table, const Summary *cpu_us, bool stopped);

// A row for each solution and subtask: the repeats of its slowest test.
Table timing_table(Arena *arena, const Timing *timing);
// A row for each solution: the speeds at which its score drops.
Table timing_drops_table(Arena *arena, const Timing *timing);
// A row for each solution: how its time grows with the input's size.
Table timing_growth_table(Arena *arena, const Timing *timing);
// A row for each number of workers that was tried.
Table timing_scaling_table(Arena *arena, const Timing *timing);

// What goes above each of them.
const char *timing_caption(Arena *arena, const Timing *timing);
const char *timing_drops_caption(void);
const char *timing_growth_caption(Arena *arena, const Timing *timing);
const char *timing_scaling_caption(Arena *arena, const Timing *timing);
