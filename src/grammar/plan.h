// The default plan of one subtask, in its newest version. Plan 1 is plan_default, in input.h.
//
// Besides fixed recipes it has pools of drawn ones. Only some of a pool become tests; the judge
// picks them by their answers.
#pragma once

#include "grammar/input.h"

typedef struct {
    uint64_t seed;
    size_t subtask_count;
    bool scores_each_test; // so that a trivial or small test gives points away
    size_t test_count;     // how many tests the subtask is to have, or 0 if the plan decides
    bool runs_tools;       // each draw goes through a repair program or a validator, so draw fewer
} PlanRequest;

// `count` neighbouring recipes of a plan, of which `wanted` are to be kept.
typedef struct {
    size_t first;
    size_t count;
    size_t wanted;
} Pool;

typedef struct {
    Recipe *recipes; // smallest first
    size_t count;
    Pool *pools; // in the order of their recipes
    size_t pool_count;
} Plan;

Plan plan_new(Arena *arena, const Region *region, const PlanRequest *request);
// The input of a recipe that `packs`: as many different tiny cases as fit. Null if none do.
const Input *input_pack(Arena *arena, const Region *region, uint64_t seed);
// Whether an input is nothing but a count and that many cases, of which there may be many.
bool region_packs(const Region *region);
// Where that holds: one input with the cases of all the parts. Null if together they break a fact.
const Input *input_join(Arena *arena, const Region *region, const Input *const *parts,
                        size_t count);
