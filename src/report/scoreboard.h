// The ranked results of a class, and each form that they are written in.
#pragma once

#include "formats/contestants.h"
#include "judge/results.h"
#include "report/console.h"
#include "report/json.h"

// A workbook has this among its properties, by which a later run knows that it may replace it.
#define WORKBOOK_MARK "setjudge scoreboard"

// One contestant's row.
typedef struct {
    const Contestant *contestant;
    const SolutionResult **results; // per task; null where there was no source, or no judging
    double total;
    bool total_known; // false if a fault of the judge left some score unknown
    size_t rank;      // equal totals share one. Only the JSON gives that of an absent contestant
} Standing;

typedef struct {
    const char *name; // of a contest that has a contest file; else null
    const Task *tasks;
    size_t task_count;
    const ProblemResult **judged; // per task; null for one that has an error
    const Results *results;
    Standing *standings; // the best first
    size_t count;
    Notes notes; // about the folders
} Scoreboard;

// `results` must have a problem for each task without an error, whose solutions are the sources
// handed in for that task, in the contestants' order.
Scoreboard scoreboard_rank(Arena *arena, const Contest *contest, const Contestant *contestants,
                           size_t count, const Results *results, const Notes *notes);

void scoreboard_print(const Console *console, const Scoreboard *board);
void scoreboard_write_json(JsonWriter *writer, const Scoreboard *board);
bool scoreboard_write_csv(const char *path, const Scoreboard *board, Error *error);
bool scoreboard_write_xlsx(const char *path, const Scoreboard *board, Error *error);
bool scoreboard_write_html(const char *path, const Scoreboard *board, Error *error);
