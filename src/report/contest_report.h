// What the reports of all commands say about a contest as a whole.
#pragma once

#include "problem/contest.h"
#include "report/json.h"
#include "report/table.h"

// A table for a row on each task. Its columns are the task, its points, and `headers`, which ends
// with a null.
Table contest_summary_new(Arena *arena, const char *const *headers);
// Starts a task's row.
void contest_summary_row(Table *summary, const Task *task);
// The contest's name and size, the table, and the notes about no one task.
void contest_print_summary(const Console *console, const Contest *contest, const Table *summary);
// Adds a failure for each task that has an error: which task, where and why.
void contest_note_errors(Arena *arena, const Contest *contest, Notes *notes);
// Adds `contest` to the open object.
void contest_write_json(JsonWriter *writer, const Contest *contest);
