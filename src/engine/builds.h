// Compiles a list of sources on every worker, here and on other machines.
#pragma once

#include "engine/build_order.h"
#include "engine/remote_job.h"

// Fills in each build's program or failure. A build that fails does not stop the others. A header
// that enough of the sources start with is precompiled.
bool builds_run(Engine *engine, Build *builds, size_t count, Error *error);
// Compiles one source for rank 0, on another machine.
RemoteJobHandler remote_job_build;
