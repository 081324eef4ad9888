// Commands that take a contest. A task that fails keeps its error, and the work on the others goes
// on; the errors end the command once everything has been reported.
#pragma once

#include "cli/session.h"
#include "formats/contest_read.h"
#include "report/contest_report.h"

// Reads an operand that is a contest or one problem, and applies session_adjust to each problem.
bool tasks_read(Session *session, const char *argument, Preference preference, Contest *contest);
// Judges the tasks that have no error, as session_judge does. There is an assignment for each task.
// `results` has those that could be judged, and a failure for each of the others. Fails if none
// could.
bool tasks_judge(Session *session, Purpose purpose, Contest *contest, const Assignment *assignments,
                 Results *results);

// A command's job on one task, with its report. `summary` is null for a problem that is given
// alone. Otherwise the job adds its cells to the last row, unless it fails.
typedef bool TaskJob(Session *session, const Task *task, Table *summary, void *context);
// Does the job on each task in turn. For a contest, each report gets a heading or a place in the
// JSON's `problems`. Fails only for a problem that is given alone.
bool tasks_each(Session *session, Contest *contest, Table *summary, TaskJob *job, void *context);
// Ends the report of tasks_each on a contest, with the summary and the contest's own notes.
void tasks_summarize(Session *session, const Contest *contest, const Table *summary);
// Adds `contest` to the JSON. Fails if any task has: the session gets the error that decides the
// exit code, and the others are printed.
bool tasks_finish(Session *session, const Contest *contest);
