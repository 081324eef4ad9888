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
    // By RunRole, and then for a solution's further processes, which are added when first needed.
    RoleRunner *sides[PARTY_LIMIT];
    size_t side_count;
};

static RoleRunner *side_at(Runner *runner, size_t index) {
    while (runner->side_count <= index) {
        runner->sides[runner->side_count++] = memory_new(1, sizeof(RoleRunner));
    }
    return runner->sides[index];
}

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
    for (size_t i = 0; i < runner->side_count; i++) {
        role_runner_dismiss(runner->sides[i]);
    }
    for (size_t i = 0; i < runner->side_count; i++) {
        role_runner_free(runner->sides[i]);
        free(runner->sides[i]);
    }
    free(runner);
}

Toolchain *runner_toolchain(const Runner *runner) {
    return runner->toolchain;
}

static void lock_disk(const Runner *runner) {
    bool runs_alone = false;
    for (size_t i = 0; i < runner->side_count; i++) {
        runs_alone |= runner->sides[i]->runs_alone;
    }
    if (runs_alone) {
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
    RoleRunner *side = side_at(runner, role);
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
    Interaction interaction = {.requests = requests, .process_count = 1};
    return runner_run_together(runner, &interaction, results, error);
}

bool runner_run_together(Runner *runner, const Interaction *interaction, RunResult *results,
                         Error *error) {
    size_t count = interaction->process_count;
    RoleRunner *sides[PARTY_LIMIT] = {side_at(runner, ROLE_SOLUTION)};
    for (size_t i = 1; i < count; i++) {
        sides[i] = side_at(runner, RUN_ROLE_COUNT + i - 1);
    }
    sides[count] = side_at(runner, ROLE_TOOL);
    for (int attempt = 1;; attempt++) {
        lock_disk(runner);
        bool done =
            interaction_run(interaction, sides, &runner->toolchain->sandboxes, results, error);
        for (size_t i = 0; !done && i <= count; i++) {
            abandon(runner, sides[i]);
        }
        pthread_rwlock_unlock(&disk_lock);
        if (done || error->fault != FAULT_JUDGE || attempt == ATTEMPTS) {
            return done;
        }
    }
}
