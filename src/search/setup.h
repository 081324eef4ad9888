// All that the rounds of one stress test share: the programs, and where inputs come from. Workers
// only read it.
#pragma once

#include "grammar/recipes.h"
#include "search/fast/checked.h"
#include "trial/draw.h"

enum { STRESS_TESTED, STRESS_TRUSTED, STRESS_FALLBACK, STRESS_PROGRAM_COUNT };

typedef struct {
    const Problem *problem;
    Toolbox toolbox;
    Trial trial;             // of the solution under test
    const Program *trusted;  // is asked for each answer first; null if the task needs no answers
    const Program *fallback; // is asked where that gives none; or null
    const Program *promiser; // is asked where there are promises about the answer; else null
    bool trusted_is_fast;    // it is the main solution, which is expected to finish every input
    const Tool *generators;
    size_t generator_count;
    bool uses_grammar;       // to make inputs; if false, they all come from the generators
    bool adds_final_newline; // see PackageRules
    size_t subtask;          // to stay within, from 1; or 0
    uint64_t seed;
    bool has_time_limit;
    // The same solutions, for fast runs. Null for those that there are not.
    CheckedProgram *programs[STRESS_PROGRAM_COUNT];
    // How long to get by with ordinary runs before fast builds are worth making; 0 for ever.
    int64_t patience_us;

    // Filled in by stress_setup_prepare.
    Region *regions;         // that inputs are drawn from, the widest first
    size_t *region_subtasks; // whose each of them is, from 1
    size_t region_count;
    const Recipe *maximal_recipes;
    size_t maximal_recipe_count;
} StressSetup;

void stress_setup_prepare(Arena *arena, StressSetup *setup);
void stress_setup_free(StressSetup *setup);
// Whether any of its solutions has fast runs.
bool stress_setup_is_fast(const StressSetup *setup);
// What decides on its inputs.
Gate stress_gate(const StressSetup *setup);

// Writes a setup for another machine, which needs its programs but none of the problem's files.
void stress_setup_send(const StressSetup *setup, RemoteBatch *batch);
// Reads and prepares it there. Fails through `remote->worker->error`, and leaves nothing to free.
bool stress_setup_read(Wire *wire, Arena *arena, RemoteContext *remote, StressSetup *setup);
// The same for the literals that a search's recipes draw on.
void literals_write(const Literals *literals, Buffer *out);
Literals literals_read(Wire *wire, Arena *arena);
