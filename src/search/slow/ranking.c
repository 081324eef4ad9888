#include "search/slow/ranking.h"

#include <math.h>

// This much of the least cost is taken to be the same for every input, as that of a sieve is.
#define FIXED_SHARE 0.95

enum { BANDS_PER_DOUBLING = 16, DRAW_STEPS = 1024 };

static double excess(const Ranking *ranking, const Ranked *ranked) {
    return ranked->cost - FIXED_SHARE * ranking->least_cost;
}

static size_t family_slot(const Ranked *ranked) {
    return specimen_family(&ranked->specimen) % FAMILY_SLOTS;
}

static size_t band(const Ranking *ranking, const Ranked *ranked) {
    return (size_t)(BANDS_PER_DOUBLING * log2(1 + excess(ranking, ranked))) % COST_BANDS;
}

// Specimens of one family, or of nearly one cost, are mostly slow for the same reason. What is
// costliest at a small size need not be so at full size, so other reasons get their turns.
static double promise(const Ranking *ranking, const Ranked *ranked) {
    double turns = (double)ranking->family_turns[family_slot(ranked)] +
                   ranking->band_turns[band(ranking, ranked)];
    return excess(ranking, ranked) / sqrt(1 + turns);
}

static void add_waiting(Ranking *ranking, const Ranked *added) {
    if (ranking->waiting_count < MOST_WAITING) {
        ranking->waiting[ranking->waiting_count++] = *added;
        return;
    }
    Ranked *weakest = NULL;
    double least = promise(ranking, added);
    for (size_t i = 0; i < MOST_WAITING; i++) {
        double own = promise(ranking, &ranking->waiting[i]);
        if (own < least) {
            least = own;
            weakest = &ranking->waiting[i];
        }
    }
    if (weakest) {
        *weakest = *added;
    }
}

// It takes the place of its family's parent, or else a new place, or else the last.
static void add_parent(Ranking *ranking, const Ranked *added) {
    Ranked *parents = ranking->parents;
    size_t place = 0;
    while (place < MIN(ranking->parent_count, MOST_PARENTS - 1) &&
           specimen_family(&parents[place].specimen) != specimen_family(&added->specimen)) {
        place++;
    }
    if (place == ranking->parent_count) {
        ranking->parent_count++;
    } else if (parents[place].cost >= added->cost) {
        return;
    }
    for (; place > 0 && parents[place - 1].cost < added->cost; place--) {
        parents[place] = parents[place - 1];
    }
    parents[place] = *added;
}

void ranking_add(Ranking *ranking, const Specimen *specimen, double cost) {
    ranking->least_cost = ranking->seen ? fmin(ranking->least_cost, cost) : cost;
    ranking->log_cost_sum += log(cost);
    ranking->seen++;
    Ranked added = {*specimen, cost};
    add_waiting(ranking, &added);
    add_parent(ranking, &added);
}

Specimen ranking_take(Ranking *ranking) {
    Ranked *best = &ranking->waiting[0];
    double most = 0;
    for (size_t i = 0; i < ranking->waiting_count; i++) {
        double own = promise(ranking, &ranking->waiting[i]);
        if (own > most) {
            most = own;
            best = &ranking->waiting[i];
        }
    }
    Specimen taken = best->specimen;
    ranking->family_turns[family_slot(best)]++;
    ranking->band_turns[band(ranking, best)]++;
    *best = ranking->waiting[--ranking->waiting_count];
    return taken;
}

void ranking_drop(Ranking *ranking, const Specimen *specimen) {
    for (size_t i = 0; i < ranking->waiting_count; i++) {
        if (specimen_equal(&ranking->waiting[i].specimen, specimen)) {
            ranking->waiting[i] = ranking->waiting[--ranking->waiting_count];
            return;
        }
    }
}

const Specimen *ranking_pick_parent(const Ranking *ranking, Random *random) {
    if (ranking->parent_count == 0) {
        return NULL;
    }
    // The earlier of two draws: one that favours the first places, and one in proportion to cost.
    size_t count = ranking->parent_count;
    size_t first = random_below(random, 1 + random_below(random, count));
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += excess(ranking, &ranking->parents[i]);
    }
    double left = total * (double)random_below(random, DRAW_STEPS) / DRAW_STEPS;
    size_t place = 0;
    while (place < first && left >= excess(ranking, &ranking->parents[place])) {
        left -= excess(ranking, &ranking->parents[place++]);
    }
    return &ranking->parents[place].specimen;
}

double ranking_usual_cost(const Ranking *ranking) {
    return ranking->seen ? exp(ranking->log_cost_sum / (double)ranking->seen) : 0;
}
