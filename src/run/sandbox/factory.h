// Chooses the isolation mode, once, by trying what this machine offers, and starts sandboxes in
// that mode. Safe to use from many threads.
#pragma once

#include "run/sandbox/sandbox.h"

#include <pthread.h>

typedef struct {
    const char *supervisor;     // the executable
    const char *scratch_folder; // where sandboxes on disk make their folders
    Isolation wanted;
    int landlock_abi; // the newest version to use

    pthread_mutex_t lock; // guards all that follows
    Isolation isolation;  // ISOLATION_AUTO until it has been chosen
    Sandbox test_sandbox; // started only to see if a mode works; waited for at the close
} SandboxFactory;

// `scratch_folder` must be absolute, since supervisors change their current folder.
void sandbox_factory_open(SandboxFactory *factory, Arena *arena, const char *scratch_folder,
                          Isolation wanted);
void sandbox_factory_close(SandboxFactory *factory);
// The mode in force. Fails, with a remedy, if this machine cannot provide what was asked for.
bool sandbox_factory_isolation(SandboxFactory *factory, Isolation *isolation, Error *error);
// Starts a sandbox in that mode. `readable` may be null.
bool sandbox_factory_start(SandboxFactory *factory, const ReadablePaths *readable,
                           bool for_compiler, Sandbox *sandbox, Error *error);
