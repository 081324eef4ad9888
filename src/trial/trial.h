// One solution on one test: run it, check its output, and give the verdict.
#pragma once

#include "engine/work_source.h"
#include "problem/problem.h"
#include "run/program.h"
#include "trial/outcome.h"

// Everything but the test's bytes that can change an outcome.
typedef struct {
    const Program *solution;
    Limits limits;
    IoMode io;
    const char *input_name;
    const char *output_name;
    Checker checker;
    const Program *checker_program; // or null
    Tool interactor;
    const Program *interactor_program; // or null
} Trial;

// The time at which a run is stopped: late enough for near misses to have a true time.
int64_t trial_stop_time(int64_t time_limit_us);
// What the runner is asked for, to run the solution on an input.
RunRequest trial_request(const Trial *trial, Slice input);
// The verdict and message of a run that did not end well, and the figures of any run.
// The message is in the worker's scratch arena.
Outcome trial_assess(Worker *worker, const Trial *trial, const RunResult *result);
// Runs and judges. A fault of the judge gives JE. The message is in the worker's scratch arena.
// `output`, if not null, is left pointing at what the solution wrote.
Outcome trial_run(Worker *worker, const Trial *trial, Slice input, Slice answer, Slice *output);

// Appends the trial, with its programs as digests: this is what keys its outcome.
void trial_write(const Trial *trial, Buffer *out);
// The same into an order, which then needs those programs.
void trial_send(const Trial *trial, RemoteBatch *remote_batch);
bool trial_read(Wire *wire, Arena *arena, RemoteContext *remote, Trial *trial);
// The same for the parts of a trial. A program may be null; a tool travels without its path.
void trial_send_program(const Program *program, RemoteBatch *remote_batch);
const Program *trial_read_program(Wire *wire, const RemoteContext *remote);
void trial_write_tool(const Tool *tool, Buffer *out);
void trial_read_tool(Wire *wire, Arena *arena, Tool *tool);
