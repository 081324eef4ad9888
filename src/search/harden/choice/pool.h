// The prospects that are worth choosing from, and how often each feature has been seen in each
// subtask. Workers may read it while nothing is added.
#pragma once

#include "generators/random.h"
#include "search/harden/job/job.h"

typedef struct {
    Prospect prospect;
    SubtaskSet counted_in;
    bool is_test; // of the problem, already
} PoolItem;

typedef struct {
    size_t rounds;            // prospects that count in it, kept or not
    uint32_t *seen;           // per feature
    size_t *rival_tries;      // per rival
    const PoolItem **parents; // the members that are small enough to edit
    size_t parent_count;

    // Of the prospects that were made for it.
    size_t made;
    size_t most_bytes;
    size_t kept[LANE_COUNT];
    size_t *failures[LANE_COUNT]; // per rival
    const PoolItem **drawn;       // those that a drawn recipe gave, but for the tiny ones
    size_t drawn_count;
} SubtaskPool;

typedef struct {
    Arena arena;
    const HardenSetup *setup;
    PoolItem **items;
    size_t count;
    SubtaskPool *subtasks;
    uint64_t *digests; // a hash set of the items'
    size_t novelties;  // how many times an edge, an answer or a failure was seen for the first time
} InputPool;

void pool_open(InputPool *pool, const HardenSetup *setup);
// Takes a zeroed one too.
void pool_close(InputPool *pool);
// How many features there are.
size_t pool_feature_count(const InputPool *pool);
// Keeps a prospect, whatever its features. Null if the pool has that input already.
PoolItem *pool_add(InputPool *pool, const Prospect *prospect, bool is_test);
// Counts the features of a job's prospects, and keeps those that have a rare one.
void pool_take(InputPool *pool, const HardenJob *job, const Harvest *harvest);
// How rare a feature is in a subtask: 1 if every prospect has it, and more the fewer do.
float pool_rarity(const InputPool *pool, size_t subtask, uint32_t feature);
// The items of up to so many bytes that were made for a subtask, first the short ones with a rare
// feature. That bound is at most SMALL_TEST_BYTES, so they have their texts.
PoolItem **pool_rarest(Arena *arena, const InputPool *pool, size_t subtask, size_t most_bytes,
                       size_t *count);
// The text of a small prospect, likely one with rare features. The subtask must have parents.
Slice pool_pick_parent(const InputPool *pool, size_t subtask, Random *random);
// The seed of a recipe, likely one that gave a rare answer. The subtask must have `drawn` items.
uint64_t pool_pick_recipe(const InputPool *pool, size_t subtask, Random *random);
