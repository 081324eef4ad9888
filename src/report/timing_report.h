// Timings, as `bench` reports them.
#pragma once

#include "report/console.h"
#include "report/json.h"
#include "timing/timing.h"

// The three tables, which the terminal and the page both show.
Table timing_table(Arena *arena, const Timing *timing);
Table timing_growth_table(Arena *arena, const Timing *timing);
Table timing_scaling_table(Arena *arena, const Timing *timing);
// What goes above each of them.
const char *timing_caption(Arena *arena, const Timing *timing);
const char *timing_growth_caption(Arena *arena, const Timing *timing);
const char *timing_scaling_caption(Arena *arena, const Timing *timing);

void timing_print(const Console *console, const Timing *timing);
void timing_write_json(JsonWriter *writer, const Timing *timing);
