// Chooses which headers a list of builds should precompile, and the order in which the builds
// start.
#pragma once

#include "engine/engine.h"
#include "run/program.h"

typedef struct {
    BuildRequest request;
    bool may_wait;          // builds_start need not finish it
    const Program *program; // null if it could not be built
    Fault fault;            // whose fault that is
    const char *failure;    // the error, as people read it
} Build;

// One source for each header to precompile goes first, and makes it. The sources that need none
// come next, to keep the other workers busy meanwhile.
typedef enum { TURN_MAKES_HEADER, TURN_PLAIN, TURN_USES_HEADER } BuildTurn;

typedef struct {
    Build *build;
    BuildForecast forecast;
    BuildTurn turn;
    bool waits; // it may wait and has to be compiled, so it comes after all that do not
} OrderedBuild;

// Fills in `order`, and sets `request.precompile` where enough uncached sources share a header.
bool build_order_plan(Engine *engine, Build *builds, size_t count, OrderedBuild *order,
                      Error *error);
