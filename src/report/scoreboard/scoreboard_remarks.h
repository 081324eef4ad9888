// What a scoreboard says in words: why a score is zero, and what is amiss with the files.
#pragma once

#include "report/scoreboard.h"

typedef struct {
    StyledText *items;
    size_t count;
} Remarks;

// Why a source scored nothing in a task: "sum.cpp: RE on test 1: exit code 3", or the compiler's
// first error. Null for any other score, and without a source. It may have several lines.
const char *scoreboard_explain_zero(Arena *arena, const Scoreboard *board, const Standing *standing,
                                    size_t task);
// What concerns this contestant alone: the notes on their files, and the reason for each zero or
// unknown score of a source. Being absent or lacking a source is not among them.
Remarks scoreboard_own_remarks(Arena *arena, const Scoreboard *board, const Standing *standing);
// Those for the contestant's row, each cut to one line, with `separator` between them; or that they
// are absent. A sheet has no legend or heading, so `for_sheet` adds "no source for SUM, MAX", and
// says if the scores are estimates.
const char *scoreboard_row_remarks(Arena *arena, const Scoreboard *board, const Standing *standing,
                                   const char *separator, bool for_sheet);
// Whether the contestant is present and has handed in nothing for the task.
bool scoreboard_lacks_source(const Standing *standing, size_t task);
// The notes about the folders, and then those about each task. With `merged`, what is assumed
// alike of several tasks is said once, as "SUM, MAX: ...".
Notes scoreboard_notes(Arena *arena, const Scoreboard *board, bool merged);
