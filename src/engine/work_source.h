// A supply of jobs that any worker can take, on this machine or another: the sources to compile,
// the runs of a judging, or the rounds of a stress test.
#pragma once

#include "engine/cluster.h"
#include "engine/queue.h"
#include "engine/remote_job.h"

// The functions are called from many threads at once. Those that take a worker fail through
// `worker->error`.
struct WorkSource {
    void *context; // passed to every function
    // Takes the next job. False when there is none left.
    bool (*claim)(void *context, Claimant *claimant, Claim *claim);
    // Does the job on this machine, and records its result.
    bool (*perform)(Worker *worker, void *context, Claim claim);

    // The rest serves jobs that go to another machine.

    RemoteJobKind kind; // selects the handler that does them there
    // Writes, once for each batch, what all its jobs share, such as the grammar of a stress test.
    // May be null.
    void (*preface)(void *context, RemoteBatch *batch);
    // Writes the request for one job.
    void (*describe)(Worker *worker, void *context, Claim claim, RemoteBatch *batch);
    // Reads the handler's reply, and records the result.
    bool (*accept)(Worker *worker, void *context, Claim claim, Wire *reply);
    // Takes back a job that was sent but not done, so that it can be claimed again. If this is
    // null, a slow batch is never cut short: only REMOTE_JOB_DONE_LAST ends one early.
    void (*release)(void *context, Claim claim);
};

// Keeps every worker, on this machine and the others, busy until the source has no jobs left.
bool work_source_run(Engine *engine, const WorkSource *source, Error *error);
// The number of workers on all the machines.
size_t work_source_worker_count(const Engine *engine);
