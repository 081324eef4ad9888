// What the toolchain, the programs and the runner know of each other. Nothing outside src/run
// includes this.
#pragma once

#include "run/entry.h"
#include "run/program.h"
#include "run/tools.h"

#include <pthread.h>

struct Program {
    ProgramInfo info;
    Arena arena;
    Entry entry;
    const Language *language;
    const Tools *tools; // may be null if `view` is
    const View *view;   // null for a static executable, which reads nothing
    Program *next;
};

struct Toolchain {
    const char *programs_folder;
    const char *scratch_folder;
    const char *supervisor;
    Isolation wanted;
    int landlock_abi;
    Languages languages;

    pthread_mutex_t lock; // guards all that follows
    Arena arena;
    Isolation isolation; // ISOLATION_AUTO until it has been tried
    Sandbox trial;       // the supervisor that proved it, on its way out
    const Tools **tools; // by language; null until needed
    Program *programs;
    size_t executable_count;
};

// Starts a supervisor in the mode in force. `view` may be null.
bool toolchain_start_sandbox(Toolchain *toolchain, const View *view, bool builds, Sandbox *sandbox,
                             Error *error);
// A language's tools, looked up once.
const Tools *toolchain_tools(Toolchain *toolchain, const Language *language, Error *error);
// The language of that name, or a FAULT_INPUT.
const Language *toolchain_language(const Toolchain *toolchain, const char *name, Error *error);
Toolchain *runner_toolchain(const Runner *runner);
