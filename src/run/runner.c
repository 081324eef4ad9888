#include "run/runner.h"

#include "run/execute/interaction.h"
#include "run/toolchain_parts.h"

#include <pthread.h>
#include <stdlib.h>

// A run is repeated if the machine spoilt it, as by a kill or by deleting the cache.
enum { ATTEMPTS = 4 };

// Held during every run: shared as a rule, and alone by a worker that found the disk nearly full.
static pthread_rwlock_t disk_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

struct Runner {
    Toolchain *toolchain;
    RoleRunner roles[RUN_ROLE_COUNT];
};

Runner *runner_new(Toolchain *toolchain) {
    Runner *runner = memory_new(1, sizeof *runner);
    runner->toolchain = toolchain;
    return runner;
}

void runner_free(Runner *runner) {
    if (!runner) {
        return;
    }
    // All the supervisors are told to end before any is waited for, so that they end in parallel.
    for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
        role_runner_dismiss(&runner->roles[i]);
    }
    for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
        role_runner_free(&runner->roles[i]);
    }
    free(runner);
}

Toolchain *runner_toolchain(const Runner *runner) {
    return runner->toolchain;
}

static void lock_disk(const Runner *runner) {
    if (runner->roles[ROLE_SOLUTION].runs_alone || runner->roles[ROLE_TOOL].runs_alone) {
        pthread_rwlock_wrlock(&disk_lock);
    } else {
        pthread_rwlock_rdlock(&disk_lock);
    }
}

// After a failed attempt: stops the side's sandbox, and passes on any damage that it found.
static void abandon(Runner *runner, RoleRunner *side) {
    role_runner_abandon(side);
    if (side->found_damage) {
        side->found_damage = false;
        atomic_store(&runner->toolchain->found_damage, true);
    }
}

bool runner_run(Runner *runner, RunRole role, const RunRequest *request, RunResult *result,
                Error *error) {
    RoleRunner *side = &runner->roles[role];
    for (int attempt = 1;; attempt++) {
        lock_disk(runner);
        bool done =
            role_runner_begin(side, &runner->toolchain->sandboxes, role, request, NULL, error) &&
            role_runner_finish(side, request, result, error);
        if (!done) {
            abandon(runner, side);
        }
        pthread_rwlock_unlock(&disk_lock);
        if (done || error->fault != FAULT_JUDGE || attempt == ATTEMPTS) {
            return done;
        }
    }
}

bool runner_interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Error *error) {
    for (int attempt = 1;; attempt++) {
        lock_disk(runner);
        bool done =
            interaction_run(runner->roles, &runner->toolchain->sandboxes, requests, results, error);
        for (size_t i = 0; !done && i < RUN_ROLE_COUNT; i++) {
            abandon(runner, &runner->roles[i]);
        }
        pthread_rwlock_unlock(&disk_lock);
        if (done || error->fault != FAULT_JUDGE || attempt == ATTEMPTS) {
            return done;
        }
    }
}
