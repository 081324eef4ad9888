// Compiles a list of sources on every worker, here and on other machines.
#pragma once

#include "engine/build_order.h"
#include "engine/remote_job.h"

// Builds in the order in which they start. Those from `next` on have not started.
typedef struct {
    OrderedBuild *items;
    size_t count;
    atomic_size_t next;
} BuildBacklog;

// Fills in each build's program or failure. A build that fails does not stop the others. A header
// that enough of the sources start with is precompiled.
bool builds_run(Engine *engine, Build *builds, size_t count, Error *error);
// The same, but builds that `may_wait` are started only to keep workers busy until the others are
// done. The rest are left in `backlog`. With other machines, none is left.
bool builds_start(Engine *engine, Arena *arena, Build *builds, size_t count, BuildBacklog *backlog,
                  Error *error);
size_t builds_left(const BuildBacklog *backlog);
// Does the next build of a backlog and returns it, or returns null if all have been started.
const Build *builds_do_next(Worker *worker, BuildBacklog *backlog);
// Compiles one source for rank 0, on another machine.
RemoteJobHandler remote_job_build;
