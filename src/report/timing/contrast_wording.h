// What `bench --compare` says, on the terminal and on the page.
#pragma once

#include "report/table.h"
#include "timing/contrast.h"

// When and where each side was timed.
const char *contrast_saved_caption(Arena *arena, const Contrast *contrast);
const char *contrast_new_caption(Arena *arena, const Contrast *contrast);
// How many times differ.
const char *contrast_conclusion(Arena *arena, const Contrast *contrast);
// A solution's file name, or its whole path if another has that file name too.
const char *contrast_short_name(const TimingRecord *record, const RecordedSolution *solution);
// A row for each solution and subtask: either of those that are listed only as wrong, or of the
// rest.
Table contrast_table(Arena *arena, const Contrast *contrast, bool only_wrong);
// The speed factor, and what to do with it.
const char *contrast_speed_advice(Arena *arena, const Contrast *contrast);
