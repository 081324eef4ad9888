// A trial is one solution on one test. This file has the parts that every kind of task shares;
// tasks/evaluate.h runs a whole trial.
#pragma once

#include "engine/remote_job.h"
#include "problem/problem.h"
#include "run/program.h"
#include "trial/outcome.h"
#include "trial/tool.h"

// What it takes to find an input's subtask: see told_subtask.h.
typedef struct {
    const Problem *problem;
    Toolbox toolbox; // has the subtasks' validators
    size_t assumed;  // the subtask that a search keeps to, from 1; or 0
} SubtaskFinder;

// Everything but the test's bytes that can change an outcome.
typedef struct {
    TaskKind task;
    const Program *solution;
    Limits limits;
    // The limits and the outcome's times are those of a machine this many times as fast as this
    // one. 0 means 1.
    double speed;
    IoMode io;
    const char *input_name;
    const char *output_name;
    bool unbuffered;                 // see PackageRules
    bool compares_interactor_output; // the same
    size_t process_count;            // see Manager
    bool solution_uses_fifos;        // the same
    bool manager_prints_output;      // for a checker, in place of a score
    Checker checker;
    const Program *checker_program; // null for a built-in comparison
    Tool task_tool; // what this kind of task runs beside the solution, such as an interactor
    const Program *task_program; // built from it; or null
    // Which of the two are asked for testlib's report file.
    bool checker_reports;
    bool task_tool_reports;
    SubtaskFinder subtasks; // is not written or sent with the rest
} Trial;

// The bytes that a verdict is based on.
typedef struct {
    Slice input;
    Slice answer;
    Slice output;
} TrialData;

// The CPU time at which a run is stopped. It is past the limit, so that a run that only just
// misses the limit ends by itself and has a true time.
int64_t trial_stop_time(int64_t time_limit_us);
// A time of the trial's machine as it would be on this one, and the other way round.
int64_t trial_real_time(const Trial *trial, int64_t estimated_us);
int64_t trial_estimated_time(const Trial *trial, int64_t real_us);
// The same trial for a solution that is to give answers. It gets generous limits, so that one which
// is a little too slow or too large still gives answers to judge the others by.
Trial trial_for_answers(Trial trial, const Program *solution);
// The request that runs the solution on an input, under the trial's limits.
RunRequest trial_request(const Trial *trial, Slice input);
// The outcome of a run by how it ended, with its time and memory. AC here means only that it ended
// normally: the output is not looked at. The message is in the worker's scratch arena.
Outcome trial_assess(Worker *worker, const Trial *trial, const RunResult *result);
// Under IO_EITHER, standard output is checked where there is no output file. If that gave WA, and
// the program made files of other names, adds those to the message.
void trial_show_made_files(Arena *arena, const Trial *trial, const RunResult *result,
                           Outcome *outcome);
// What the run printed about an exception that ended one of its threads; else empty.
Slice trial_thread_crash(const RunResult *result);
// If the run failed, and an exception ended one of its threads, adds that to the message. A WA
// becomes an MLE if the thread ran out of memory; the score never depends on it.
void trial_show_thread_crash(Arena *arena, const RunResult *result, Outcome *outcome);

// Appends the trial, with its programs as digests. Stored outcomes are keyed by these bytes.
void trial_write(const Trial *trial, Buffer *out);
// Appends it to a batch for another machine, and has its programs sent along.
void trial_send(const Trial *trial, RemoteBatch *batch);
// Reads it on that machine. False if the bytes make no sense.
bool trial_read(Wire *wire, Arena *arena, RemoteContext *remote, Trial *trial);
// The same for the parts of a trial. A program may be null; a tool travels without its path
// and its build options, since it is built already.
void trial_send_program(const Program *program, RemoteBatch *batch);
const Program *trial_read_program(Wire *wire, const RemoteContext *remote);
void trial_write_tool(const Tool *tool, Buffer *out);
void trial_read_tool(Wire *wire, Arena *arena, Tool *tool);
