// Runs programs for one worker in one role, solution or tool. It holds that role's sandboxes, and
// the memory that its results point into. A run is role_runner_begin, then role_runner_finish, so
// that an interaction can begin two before it waits for either.
#pragma once

#include "run/execute/run_request.h"
#include "run/sandbox/factory.h"
#include "run/sandbox/files.h"

// A sandbox that is kept between runs. What its programs may read is fixed when it starts, so
// static executables share one slot, and each interpreted language has its own.
typedef struct {
    const ReadablePaths *readable;
    Sandbox sandbox;
    const Program *loaded;      // the program whose executable or files it holds
    struct timespec checked_at; // see cached_program_is_intact
} SandboxSlot;

// A zeroed RoleRunner is ready.
typedef struct {
    Arena scratch; // reset for each run
    SandboxSlot **slots;
    size_t slot_count;
    SandboxSlot *slot; // of the run in progress
    LaunchRequest launch;
    LaunchReply reply;
    Capture output;
    Capture collected[RUN_COLLECT_LIMIT];
    bool runs_alone;   // the disk is nearly full, so no other worker may run meanwhile
    bool found_damage; // a program's file in the cache has changed since it was loaded
} RoleRunner;

// Starts a run. `piped` has the PIPED_FD_COUNT descriptors of an interaction, or is null.
bool role_runner_begin(RoleRunner *runner, SandboxFactory *sandboxes, RunRole role,
                       const RunRequest *request, const Descriptors *piped, Error *error);
// A descriptor that becomes readable when the run in progress has ended.
int role_runner_socket(const RoleRunner *runner);
// Waits for the run's end, and reads what it left.
bool role_runner_finish(RoleRunner *runner, const RunRequest *request, RunResult *result,
                        Error *error);
// After a failure: stops the sandbox of the run in progress, so that the next run starts afresh.
void role_runner_abandon(RoleRunner *runner);
// Tells every supervisor to end, without waiting for it.
void role_runner_dismiss(RoleRunner *runner);
void role_runner_free(RoleRunner *runner);
