// All that the jobs of one `harden` share, here and on other machines. Workers only read it.
#pragma once

#include "grammar/coverage.h"
#include "grammar/recipes.h"
#include "search/setup.h"

// A rival is a program whose output is held against the main solution's.
typedef enum {
    RIVAL_TRUSTED, // is expected to score in full, so it must never fail
    RIVAL_NAIVE,   // must agree wherever it finishes
    RIVAL_TARGET,  // scores more than is expected
    RIVAL_MUTANT,  // the main solution with one change
} RivalRole;

typedef struct {
    RivalRole role;
    size_t index;           // among the problem's solutions, or among the mutants
    const Program *program; // for a mutant that has only a fast build, that one
    const Program *fast;    // or null
    FastProgram *batches;
} Rival;

typedef struct {
    // Its program under test is the main solution, whose fast build has coverage.
    StressSetup base;
    const size_t *generator_subtasks; // for each of its generators, from 1; or 0 if not stated
    Literals literals;
    Rival *rivals; // the mutants come last
    size_t rival_count;

    // Filled in by harden_setup_prepare, per subtask, if there is a grammar.
    Region *regions;
    const BoundsCoverage **bounds;
} HardenSetup;

void harden_setup_prepare(Arena *arena, HardenSetup *setup);
void harden_setup_free(HardenSetup *setup);
void harden_setup_send(const HardenSetup *setup, RemoteBatch *batch);
// Reads and prepares it on another machine. Fails through `remote->worker->error`.
bool harden_setup_read(Wire *wire, Arena *arena, RemoteContext *remote, HardenSetup *setup);
