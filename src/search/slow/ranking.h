// Ranks the specimens of one stage by one kind of cost. It decides which of them go on to the next
// stage, and which are mutated. A zeroed Ranking is empty.
#pragma once

#include "search/slow/specimen.h"

enum { MOST_WAITING = 128, MOST_PARENTS = 16, FAMILY_SLOTS = 4096, COST_BANDS = 1024 };

typedef struct {
    Specimen specimen;
    double cost;
} Ranked;

typedef struct {
    Ranked waiting[MOST_WAITING]; // for the next stage
    size_t waiting_count;
    Ranked parents[MOST_PARENTS]; // the costliest first, and one of each family
    size_t parent_count;

    double least_cost;
    double log_cost_sum;
    size_t seen;
    // How many have gone on, of each family and of each narrow band of costs.
    uint32_t family_turns[FAMILY_SLOTS];
    uint32_t band_turns[COST_BANDS];
} Ranking;

// The cost is more than 0.
void ranking_add(Ranking *ranking, const Specimen *specimen, double cost);
// Removes the most promising specimen that waits: a costly one, unlike those taken before it. There
// must be one.
Specimen ranking_take(Ranking *ranking);
// Removes a specimen, if it waits.
void ranking_drop(Ranking *ranking, const Specimen *specimen);
// One of the costliest so far, or null if the ranking is empty.
const Specimen *ranking_pick_parent(const Ranking *ranking, Random *random);
// The geometric mean of all costs so far, or 0.
double ranking_usual_cost(const Ranking *ranking);
