// Compiles a list of sources on every worker, here and on other machines.
#pragma once

#include "engine/engine.h"
#include "run/program.h"

typedef struct {
    BuildRequest request;
    const Program *program;
    Fault fault; // if there is no program
    const char *failure;
} Build;

// One build that cannot be done does not stop the others.
bool builds_run(Engine *engine, Build *builds, size_t count, Error *error);
