// The ranked results of a class, and each form that they are written in.
#pragma once

#include "formats/contestants.h"
#include "judge/results.h"
#include "report/console.h"
#include "report/json.h"

typedef struct {
    const Contestant *contestant;
    const SolutionResult **results; // per task; null where there was no source
    double total;
    bool total_known; // false if a fault of the judge bears on it
    size_t rank;      // equal totals share one
} Standing;

typedef struct {
    const Task *tasks;
    size_t task_count;
    const Results *results;
    Standing *standings; // the best first
    size_t count;
    Notes notes; // about the tasks and the folders
} Scoreboard;

// A figure of a standing: its score in a task, or its total if `task` is the number of tasks.
typedef struct {
    double points;
    bool known;
    bool submitted;
} Mark;

// The results have a problem for each task, and in it the contestants' sources in their order.
Scoreboard scoreboard_rank(Arena *arena, const Contest *contest, const Contestant *contestants,
                           size_t count, const Results *results, const Notes *notes);
Mark scoreboard_mark(const Scoreboard *board, const Standing *standing, size_t task);
// That figure as people read it: "40", "0 CE", "-" for no source or "?" if it is not known.
Cell scoreboard_cell(Arena *arena, const Scoreboard *board, const Standing *standing, size_t task);
// What there is to say about a contestant's files, on one line.
const char *scoreboard_remarks(Arena *arena, const Scoreboard *board, const Standing *standing);

void scoreboard_print(const Console *console, const Scoreboard *board);
void scoreboard_write_json(JsonWriter *writer, const Scoreboard *board);
bool scoreboard_write_csv(const char *path, const Scoreboard *board, Error *error);
bool scoreboard_write_xlsx(const char *path, const Scoreboard *board, Error *error);
bool scoreboard_write_html(const char *path, const Scoreboard *board, Error *error);
