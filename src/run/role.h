// One role's share of a Runner: its sandboxes, and the memory that its results point into. A run
// is role_begin, then role_finish.
#pragma once

#include "run/internal.h"

// A sandbox, and what it holds between runs.
typedef struct {
    const View *view;
    Sandbox sandbox;
    const Program *loaded;
} Berth;

// A zeroed Role is ready.
typedef struct {
    Arena scratch;
    Berth **berths; // one for each view, since a sandbox's view is fixed when it starts
    size_t berth_count;
    Berth *berth; // of the run in progress
    Order order;
    Outcome outcome;
    Capture output;
    Capture collected[RUN_COLLECT_LIMIT];
    bool lost_folder; // the last run failed because the cache was deleted under it
} Role;

// Starts a run. `piped` has the PIPED_FDS of an interaction, or is null.
bool role_begin(Role *role, Toolchain *toolchain, RunRole which, const RunRequest *request,
                const Descriptors *piped, Error *error);
// Waits for the run's end, and reads what it left.
bool role_finish(Role *role, const RunRequest *request, RunResult *result, Error *error);
// After a failure: ends the sandbox of the run in progress, so that the next run starts afresh.
void role_abandon(Role *role);
// Tells every supervisor to end.
void role_dismiss(Role *role);
void role_free(Role *role);
