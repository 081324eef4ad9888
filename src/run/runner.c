#include "run/runner.h"

#include "run/execute/interaction.h"
#include "run/toolchain_parts.h"

#include <stdlib.h>

// A run is repeated only if it failed because the cache was deleted under it.
enum { ATTEMPTS = 3 };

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

bool runner_run(Runner *runner, RunRole role, const RunRequest *request, RunResult *result,
                Error *error) {
    RoleRunner *side = &runner->roles[role];
    for (int attempt = 1;; attempt++) {
        if (role_runner_begin(side, &runner->toolchain->sandboxes, role, request, NULL, error) &&
            role_runner_finish(side, request, result, error)) {
            return true;
        }
        role_runner_abandon(side);
        if (!side->lost_folder || attempt == ATTEMPTS) {
            return false;
        }
    }
}

bool runner_interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Error *error) {
    for (int attempt = 1;; attempt++) {
        if (interaction_run(runner->roles, &runner->toolchain->sandboxes, requests, results,
                            error)) {
            return true;
        }
        bool lost_folder = false;
        for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
            role_runner_abandon(&runner->roles[i]);
            lost_folder = lost_folder || runner->roles[i].lost_folder;
        }
        if (!lost_folder || attempt == ATTEMPTS) {
            return false;
        }
    }
}
