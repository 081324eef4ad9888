// Picks tests whose answers differ as much as they can, so that a rare answer is present and no one
// answer dominates.
#pragma once

#include "base/arena.h"
#include "base/digest.h"
#include "grammar/plan.h"

// Views of an answer, from fine to coarse.
typedef enum {
    TRAIT_TOKENS, // all of them
    TRAIT_FIRST,  // the kind of the first: which word, or a number's sign and length
    TRAIT_KINDS,  // the kinds that occur, and roughly how many tokens there are
    TRAIT_COUNT
} Trait;

// A test that may be picked.
typedef struct {
    bool is_usable;
    bool is_needed; // it is picked first
    Digest input;
    uint64_t traits[TRAIT_COUNT];
} Contender;

void variety_describe(Slice answer, Contender *contender);
// Sets `picked` for the wanted number of each pool, or for fewer if it has too few different
// inputs. Both arrays have an item for each of the plan's recipes.
void variety_pick(const Plan *plan, const Contender *contenders, bool *picked);
