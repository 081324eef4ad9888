// Chooses the new tests from the pool, greedily; docs/harden.md has the rules.
#pragma once

#include "search/harden/choice/goals.h"
#include "search/harden/choice/pool.h"
#include "search/mutants/mutants.h"

typedef struct {
    const PoolItem *item;
    size_t subtask; // that it is made for, by index
    const char *reason;
    bool stops; // a listed solution
} Pick;

typedef struct {
    Arena *arena;
    InputPool *pool;
    const ProblemResult *judged;
    const Mutant *mutants;
    Goal *goals;
    size_t goal_count;

    // Filled in by chooser_open. The arrays are per subtask.
    uint8_t **covered;      // per feature, by how many tests
    size_t *totals;         // tests
    size_t *hardened;       // of those, from this run and earlier ones
    size_t *added;          // from this run
    size_t *defaults;       // under `test_count`: default tests that are left to replace
    const PoolItem **tests; // that stay, and then those chosen
    size_t test_count;
    Pick *picks;
    size_t pick_count;
} Chooser;

void chooser_open(Chooser *chooser);
// Takes a zeroed one too.
void chooser_close(Chooser *chooser);
// Counts a test that the problem has, and keeps.
void chooser_count_test(Chooser *chooser, const PoolItem *item);
// Whether it is not chosen yet, and its subtasks have room for it. A test that is not `needed` must
// leave some room for those that are.
bool chooser_can_take(const Chooser *chooser, const PoolItem *item, bool needed);
void chooser_take(Chooser *chooser, const PoolItem *item, const char *reason, bool stops);
// The smallest input that brings a goal nearer, or null. One that leaves the solution its stated
// score goes first.
const PoolItem *chooser_find_stopper(const Chooser *chooser, const Goal *goal);
// Whether the solution scores too much, and there is no such input.
bool chooser_lacks_stopper(const Chooser *chooser, const Goal *goal);
// Takes such an input.
void chooser_take_stopper(Chooser *chooser, const Goal *goal, const PoolItem *item);
// Takes stoppers for every goal, while there are any.
void chooser_stop_solutions(Chooser *chooser);
