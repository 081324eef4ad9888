#include "search/harden/choice/pool.h"

#include <math.h>
#include <stdlib.h>

enum {
    // A prospect is kept if it is among the first to have some feature, and later at each doubling.
    KEPT_AT_FIRST = 3,
    KEPT_UNTIL = 64,
    KEPT_PER_LANE = 100, // whatever their features, for variety
    ROOMY_COUNT = 20000, // past this only a new feature earns a place
    ITEM_LIMIT = 1 << 17,
    DIGEST_SLOTS = 2 * ITEM_LIMIT,
    // A parent or a recipe is the best of so many that are taken at random.
    TOURNAMENT = 4,
    RECIPE_TOURNAMENT = 8,
};

size_t pool_feature_count(const InputPool *pool) {
    return feature_of_rival(pool->setup->rival_count);
}

void pool_open(InputPool *pool, const HardenSetup *setup) {
    size_t count = setup->base.problem->subtask_count;
    *pool = (InputPool){.setup = setup, .digests = memory_new(DIGEST_SLOTS, sizeof(uint64_t))};
    pool->subtasks = ARENA_NEW(&pool->arena, SubtaskPool, count);
    for (size_t s = 0; s < count; s++) {
        pool->subtasks[s].seen = memory_new(pool_feature_count(pool), sizeof(uint32_t));
        pool->subtasks[s].rival_tries = ARENA_NEW(&pool->arena, size_t, setup->rival_count);
        for (InputLane lane = 0; lane < LANE_COUNT; lane++) {
            pool->subtasks[s].failures[lane] = ARENA_NEW(&pool->arena, size_t, setup->rival_count);
        }
    }
}

void pool_close(InputPool *pool) {
    for (size_t s = 0; pool->setup && s < pool->setup->base.problem->subtask_count; s++) {
        free(pool->subtasks[s].seen);
    }
    free(pool->digests);
    arena_free(&pool->arena);
}

// The slot that holds the digest, or the empty one where it would go.
static uint64_t *digest_slot(const InputPool *pool, Digest digest) {
    size_t at = digest.high % DIGEST_SLOTS;
    while (pool->digests[at] && pool->digests[at] != (digest.low | 1)) {
        at = (at + 1) % DIGEST_SLOTS;
    }
    return &pool->digests[at];
}

// Counts its features, and says whether one of them is rare enough to keep it for.
static bool count_features(InputPool *pool, const Prospect *prospect,
                           const SubtaskSet *counted_in) {
    bool is_rare = false;
    for (size_t s = 0; s < pool->setup->base.problem->subtask_count; s++) {
        if (!subtasks_have(counted_in, s)) {
            continue;
        }
        pool->subtasks[s].rounds++;
        for (size_t i = 0; i < prospect->feature_count; i++) {
            uint32_t feature = prospect->features[i];
            uint32_t seen = pool->subtasks[s].seen[feature];
            pool->subtasks[s].seen[feature] += seen < UINT32_MAX;
            if (seen >= KEPT_UNTIL) {
                continue;
            }
            Signal signal = feature_signal(feature);
            bool is_due =
                seen < KEPT_AT_FIRST || (seen & (seen - 1)) == 0 || signal == SIGNAL_RIVAL;
            is_rare |= seen == 0 || (is_due && pool->count < ROOMY_COUNT);
            pool->novelties += seen == 0 && signal != SIGNAL_TRAIT;
        }
    }
    return is_rare;
}

static PoolItem *keep(InputPool *pool, const Prospect *prospect, SubtaskSet counted_in) {
    if (pool->count == ITEM_LIMIT) {
        return NULL;
    }
    *digest_slot(pool, prospect->digest) = prospect->digest.low | 1;
    PoolItem *item = ARENA_NEW(&pool->arena, PoolItem, 1);
    *item = (PoolItem){.prospect = prospect_copy(&pool->arena, prospect), .counted_in = counted_in};
    *ARENA_PUSH(&pool->arena, pool->items, pool->count) = item;
    const Origin *origin = &prospect->origin;
    if (origin->by_recipe && !origin->recipe && origin->lane != LANE_TINY) {
        SubtaskPool *own = &pool->subtasks[origin->subtask];
        *ARENA_PUSH(&pool->arena, own->drawn, own->drawn_count) = item;
    }
    bool can_edit = item->prospect.text.data && prospect->bytes <= SMALL_TEST_BYTES;
    for (size_t s = 0; s < pool->setup->base.problem->subtask_count && can_edit; s++) {
        SubtaskPool *subtask = &pool->subtasks[s];
        // A sample belongs to no subtask, but its edits may.
        if (subtasks_have(&prospect->members, s) || subtasks_empty(&prospect->members)) {
            *ARENA_PUSH(&pool->arena, subtask->parents, subtask->parent_count) = item;
        }
    }
    return item;
}

PoolItem *pool_add(InputPool *pool, const Prospect *prospect, bool is_test) {
    if (*digest_slot(pool, prospect->digest)) {
        return NULL;
    }
    SubtaskSet counted_in = problem_counted_in(pool->setup->base.problem, prospect->members);
    count_features(pool, prospect, &counted_in);
    PoolItem *item = keep(pool, prospect, counted_in);
    if (item) {
        item->is_test = is_test;
        // A sample scores nothing, so its input may yet become a test.
        if (subtasks_empty(&counted_in)) {
            *digest_slot(pool, prospect->digest) = 0;
        }
    }
    return item;
}

// A prospect's failures are the last of its features. Says whether a listed solution is among them.
static bool count_failures(const InputPool *pool, size_t *failures, const Prospect *prospect) {
    bool stops = false;
    for (size_t i = prospect->feature_count;
         i-- > 0 && feature_signal(prospect->features[i]) == SIGNAL_RIVAL;) {
        size_t rival = prospect->features[i] - FIRST_RIVAL_FEATURE;
        failures[rival]++;
        stops |= pool->setup->rivals[rival].role == RIVAL_TARGET;
    }
    return stops;
}

void pool_take(InputPool *pool, const HardenJob *job, const Harvest *harvest) {
    SubtaskPool *own = &pool->subtasks[job->subtask];
    own->made += harvest->count;
    for (size_t i = 0; i < job->rival_count; i++) {
        own->rival_tries[job->rivals[i]] += harvest->turns[i].tries;
    }
    for (const Prospect *prospect = harvest->prospects;
         prospect < harvest->prospects + harvest->count; prospect++) {
        own->most_bytes = MAX(own->most_bytes, prospect->bytes);
        bool stops = count_failures(pool, own->failures[job->lane], prospect);
        if (*digest_slot(pool, prospect->digest)) {
            continue;
        }
        SubtaskSet counted_in = problem_counted_in(pool->setup->base.problem, prospect->members);
        bool is_rare = count_features(pool, prospect, &counted_in);
        // The two sides of a boundary are wanted together.
        size_t variety = job->lane == LANE_BOUNDARY ? 8 * KEPT_PER_LANE : KEPT_PER_LANE;
        if (is_rare || stops || own->kept[job->lane] < variety) {
            own->kept[job->lane]++;
            keep(pool, prospect, counted_in);
        }
    }
}

// The square root keeps one freak among a million prospects from outweighing all else.
float pool_rarity(const InputPool *pool, size_t subtask, uint32_t feature) {
    const SubtaskPool *own = &pool->subtasks[subtask];
    size_t chances = feature_signal(feature) == SIGNAL_RIVAL
                         ? own->rival_tries[feature - FIRST_RIVAL_FEATURE]
                         : own->rounds;
    float seen = (float)MAX(own->seen[feature], 1);
    return sqrtf(MAX((float)chances / seen, 1));
}

// Of the prospect's rarest feature among some signals, which are given as a bit each.
static float greatest_rarity(const InputPool *pool, size_t subtask, const Prospect *prospect,
                             unsigned signals) {
    float rarity = 0;
    for (size_t i = 0; i < prospect->feature_count; i++) {
        if (signals >> feature_signal(prospect->features[i]) & 1) {
            rarity = fmaxf(rarity, pool_rarity(pool, subtask, prospect->features[i]));
        }
    }
    return rarity;
}

// A short input is quicker to run, and each of its values is more likely to matter.
static float shortness(const Prospect *prospect) {
    return 1 / sqrtf(sqrtf((float)prospect->bytes + 1));
}

typedef struct {
    float appeal;
    size_t index; // in the pool
} RankedItem;

static int compare_ranks(const void *a, const void *b) {
    const RankedItem *x = a;
    const RankedItem *y = b;
    if (x->appeal != y->appeal) {
        return x->appeal > y->appeal ? -1 : 1;
    }
    return (x->index > y->index) - (x->index < y->index);
}

PoolItem **pool_rarest(Arena *arena, const InputPool *pool, size_t subtask, size_t most_bytes,
                       size_t *count) {
    RankedItem *ranked = ARENA_NEW(arena, RankedItem, pool->count + 1);
    *count = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const Prospect *prospect = &pool->items[i]->prospect;
        if (pool->items[i]->is_test || prospect->origin.subtask != subtask ||
            prospect->bytes > most_bytes) {
            continue;
        }
        ranked[(*count)++] =
            (RankedItem){shortness(prospect) * greatest_rarity(pool, subtask, prospect, ~0U), i};
    }
    qsort(ranked, *count, sizeof *ranked, compare_ranks);
    PoolItem **items = ARENA_NEW(arena, PoolItem *, *count);
    for (size_t i = 0; i < *count; i++) {
        items[i] = pool->items[ranked[i].index];
    }
    return items;
}

Slice pool_pick_parent(const InputPool *pool, size_t subtask, Random *random) {
    const SubtaskPool *own = &pool->subtasks[subtask];
    Slice best = {0};
    float best_appeal = -1;
    for (size_t round = 0; round < TOURNAMENT; round++) {
        const Prospect *prospect = &own->parents[random_below(random, own->parent_count)]->prospect;
        float appeal =
            shortness(prospect) * greatest_rarity(pool, subtask, prospect, ~(1U << SIGNAL_TRAIT));
        if (appeal > best_appeal) {
            best = prospect->text;
            best_appeal = appeal;
        }
    }
    return best;
}

uint64_t pool_pick_recipe(const InputPool *pool, size_t subtask, Random *random) {
    const SubtaskPool *own = &pool->subtasks[subtask];
    uint64_t best = 0;
    float best_appeal = -1;
    for (size_t round = 0; round < RECIPE_TOURNAMENT; round++) {
        const Prospect *prospect = &own->drawn[random_below(random, own->drawn_count)]->prospect;
        // The larger the input, the more it says of what its recipe gives at full size.
        float appeal =
            greatest_rarity(pool, subtask, prospect, 1U << SIGNAL_ANSWER) / shortness(prospect);
        if (appeal > best_appeal) {
            best = prospect->origin.recipe_seed;
            best_appeal = appeal;
        }
    }
    return best;
}
