// Compiles a list of sources on every worker, here and on other machines.
#pragma once

#include "engine/engine.h"
#include "engine/remote_job.h"
#include "run/program.h"

typedef struct {
    BuildRequest request;
    const Program *program; // null if it could not be built
    Fault fault;            // whose fault that is
    const char *failure;    // the error, as people read it
} Build;

// Fills in each build's program or failure. A build that fails does not stop the others.
bool builds_run(Engine *engine, Build *builds, size_t count, Error *error);
// Compiles one source for rank 0, on another machine.
RemoteJobHandler remote_job_build;
