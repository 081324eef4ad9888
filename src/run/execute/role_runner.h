// Runs programs for one worker in one role, solution or tool. It holds that role's sandboxes, and
// the memory that its results point into. A run is role_runner_begin, then role_runner_finish, so
// that an interaction can begin several before it waits for any.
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

// What joins a run to the others of an interaction. LaunchRequest explains the members.
typedef struct {
    size_t party;
    size_t party_count;
    bool has_manager;
    bool are_fifos; // the pipes among the descriptors are FIFOs, and not its standard streams
    Descriptors descriptors;
} RunLinks;

// Starts a run. `links` is null outside an interaction.
bool role_runner_begin(RoleRunner *runner, SandboxFactory *sandboxes, RunRole role,
                       const RunRequest *request, const RunLinks *links, Error *error);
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
