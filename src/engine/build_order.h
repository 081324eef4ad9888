// Chooses which headers a list of builds should precompile, and the order in which the builds
// start.
#pragma once

#include "engine/engine.h"
#include "run/program.h"

typedef struct {
    BuildRequest request;
    const Program *program; // null if it could not be built
    Fault fault;            // whose fault that is
    const char *failure;    // the error, as people read it
} Build;

// Sets `request.precompile` where enough uncached sources share a header, and fills in `order`. One
// source for each such header comes first, and makes it. The sources that need none come next, to
// keep the other workers busy meanwhile.
bool build_order_plan(Engine *engine, Build *builds, size_t count, Build **order, Error *error);
