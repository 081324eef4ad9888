// What the cells of a scoreboard hold, in every form that it is written in.
#pragma once

#include "report/scoreboard.h"

enum { LONGEST_CELL = 30000 }; // in bytes; a spreadsheet holds 32,767 characters

typedef struct {
    double points;
    bool known;     // false if the judge failed on a test that the points depend on
    bool submitted; // false if there was no source
} Mark;

// A contestant's score in a task. The total is the column after the tasks: `board->task_count`.
Mark scoreboard_mark(const Scoreboard *board, const Standing *standing, size_t task);
// The same as people read it: "40", "0 CE", "-" for no source, or "?" if it is not known.
StyledText scoreboard_cell(Arena *arena, const Scoreboard *board, const Standing *standing,
                           size_t task);
// A task's points, limits and size: "6 points, 1 s, 256 MiB, 20 tests".
const char *scoreboard_describe_task(Arena *arena, const Scoreboard *board, size_t task);
// The title of a column of totals in a sheet, which says so if they are estimates.
const char *scoreboard_total_title(Arena *arena, const Scoreboard *board);
// Empty for an absent contestant.
const char *scoreboard_rank_text(Arena *arena, const Standing *standing);
