#include "search/harden/packs.h"

#include "base/text.h"
#include "grammar/plan.h"
#include "search/harden/dispute.h"
#include "search/harden/errand.h"
#include "search/harden/job/inputs.h"

#include <stdlib.h>

enum {
    MOST_PACKS = 8, // for a subtask; one where each test scores, or their number is fixed
    PACK_BYTES = 16 * KIB,
    PART_BYTES = 512,
    PARTS_PER_FEATURE = 3,
};

// The making of one pack.
typedef struct {
    Errand errand;
    const Input **parts; // those that are left, the rarest first
    size_t count;        // that are offered; afterwards, that were used up
    const PoolItem *item;
} Packing;

// Leaves out each part whose features enough earlier ones have, and gives the number of the others.
static size_t drop_repetitive(const InputPool *pool, PoolItem **parts, size_t count) {
    uint8_t *packed = memory_new(pool_feature_count(pool), 1);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Prospect *prospect = &parts[i]->prospect;
        bool adds = false;
        for (size_t f = 0; f < prospect->feature_count; f++) {
            uint8_t *times = &packed[prospect->features[f]];
            if (*times < PARTS_PER_FEATURE) {
                ++*times;
                adds = true;
            }
        }
        if (adds) {
            parts[kept++] = parts[i];
        }
    }
    free(packed);
    return kept;
}

// Facts and validators may refuse many cases together, so each refusal leaves out a quarter.
static bool make_pack(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Packing *packing = context;
    Errand *errand = &packing->errand;
    const Region *region = &errand->hardening->setup.regions[errand->origin.subtask];
    errand_start(errand, worker);
    for (; packing->count > 1; packing->count = packing->count * 3 / 4) {
        SCOPED_ARENA Arena arena = {0};
        const Input *joined = input_join(&arena, region, packing->parts, packing->count);
        if (joined && !inputs_offer_any(&errand->run, joined)) {
            return false;
        }
        if (errand->harvest.count) {
            bool stops = false;
            bool done = errand_examine(errand, &stops);
            packing->item = done ? errand_keep(errand) : NULL;
            return done;
        }
    }
    return true;
}

// Reads as many parts as one pack has room for.
static void offer_parts(Arena *arena, Packing *packing, PoolItem *const *parts, size_t count) {
    const HardenSetup *setup = &packing->errand.hardening->setup;
    packing->parts = ARENA_NEW(arena, const Input *, count);
    size_t bytes = 0;
    for (size_t i = 0; i < count && bytes + parts[i]->prospect.bytes <= PACK_BYTES; i++) {
        const Input *input = inputs_read(arena, setup, parts[i]->prospect.text);
        if (input) {
            packing->parts[packing->count++] = input;
        }
        bytes += parts[i]->prospect.bytes;
    }
}

static bool pack_subtask(Hardening *hardening, size_t subtask) {
    SCOPED_ARENA Arena arena = {0};
    const Problem *problem = hardening->problem;
    Chooser *chooser = &hardening->chooser;
    size_t count = 0;
    PoolItem **parts = pool_rarest(&arena, &hardening->pool, subtask, PART_BYTES, &count);
    count = drop_repetitive(&hardening->pool, parts, count);
    bool tests_are_dear = problem->test_count || problem->subtasks[subtask].scoring == SCORING_TEST;
    size_t next = 0;
    for (size_t made = 0;
         made < (tests_are_dear ? 1 : MOST_PACKS) && next < count &&
         chooser->hardened[subtask] < MOST_ADDED_TESTS && !dispute_is_found(hardening);
         made++) {
        Packing packing = {.errand = {.hardening = hardening,
                                      .rival = SIZE_MAX,
                                      .origin = {.lane = LANE_EDITED, .subtask = subtask}}};
        offer_parts(&arena, &packing, parts + next, count - next);
        if (!errand_run(&packing.errand, make_pack, &packing)) {
            return false;
        }
        if (packing.item && chooser_can_take(chooser, packing.item, false)) {
            const char *reason = arena_format(
                hardening->arena, "packs %zu small inputs with rare features", packing.count);
            chooser_take(chooser, packing.item, reason, false);
        }
        next += MAX(packing.count, 1);
    }
    return true;
}

bool packs_take(Hardening *hardening) {
    const Problem *problem = hardening->problem;
    for (size_t s = 0; s < problem->subtask_count && problem->grammar; s++) {
        if (region_packs(&hardening->setup.regions[s]) && !pack_subtask(hardening, s)) {
            return false;
        }
    }
    chooser_stop_solutions(&hardening->chooser);
    return true;
}
