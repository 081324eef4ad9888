// A program that is run in batches, and held to its ordinary runs: a sample of its fast runs is
// repeated by ordinary ones, and the first difference ends its fast runs for good.
#pragma once

#include "engine/engine.h"
#include "run/fast/batch.h"

// Workers may share one. It has no fast runs until checked_build_fast or checked_use_fast.
typedef struct {
    BuildRequest source; // of `plain`; without a path if no fast build is to be made here
    const Program *plain;
    const Program *fast; // or null
    FastProgram *batches;
    atomic_size_t clean_runs;  // fast ones that exited with 0
    atomic_size_t broken_runs; // fast ones that crashed
    atomic_bool differed;      // from an ordinary run
} CheckedProgram;

CheckedProgram *checked_new(const Program *plain, BuildRequest source);
// Takes null too.
void checked_free(CheckedProgram *program);

// These two are called while no worker runs the programs.

// Makes the fast builds that have not been tried yet, on this machine's workers. Null programs are
// passed over, and one whose fast build fails keeps to ordinary runs.
bool checked_build_fast(Engine *engine, CheckedProgram *const *programs, size_t count,
                        Error *error);
void checked_use_fast(CheckedProgram *program, const Program *fast);

// False for null.
bool checked_is_fast(const CheckedProgram *program);
// Records that an ordinary run has contradicted a fast one.
void checked_switch_off(CheckedProgram *program);

// As batch_run. `*usable` is how many results, from the first, were run and may be used: none if
// the sample differed. Fails through `worker->error`.
bool checked_run(Worker *worker, CheckedProgram *program, const BatchRequest *request, Arena *arena,
                 BatchResult *results, size_t *usable);
