#include "search/harden/choice/chooser.h"

#include "search/harden/result.h"

#include <stdlib.h>

enum {
    MOST_COVERED = 24,
    // Under `test_count` this part of a subtask's tests stay default ones, unless a solution has to
    // be stopped.
    DEFAULTS_DIVISOR = 3,
    // Where points are shared among tests, so many may be added just to lower scores.
    MOST_FOR_SCORES = 30,
};

void chooser_open(Chooser *chooser) {
    const ProblemResult *judged = chooser->judged;
    size_t count = judged->problem->subtask_count;
    Arena *arena = chooser->arena;
    chooser->covered = ARENA_NEW(arena, uint8_t *, count);
    chooser->totals = ARENA_NEW(arena, size_t, count);
    chooser->hardened = ARENA_NEW(arena, size_t, count);
    chooser->added = ARENA_NEW(arena, size_t, count);
    chooser->defaults = ARENA_NEW(arena, size_t, count);
    for (size_t s = 0; s < count; s++) {
        chooser->covered[s] = memory_new(pool_feature_count(chooser->pool), 1);
        chooser->totals[s] = judged->subtasks[s].test_count;
        for (size_t t = 0; t < judged->test_count; t++) {
            const Test *test = &judged->tests[t];
            chooser->defaults[s] += !test_stays(judged, test) && test->made_for == s + 1;
            chooser->hardened[s] += subtasks_have(&judged->counted_in[t], s) &&
                                    slice_starts_with(slice_of(test->name), HARDENED_PREFIX);
        }
    }
}

void chooser_close(Chooser *chooser) {
    for (size_t s = 0; chooser->covered && s < chooser->judged->problem->subtask_count; s++) {
        free(chooser->covered[s]);
    }
}

void chooser_count_test(Chooser *chooser, const PoolItem *item) {
    *ARENA_PUSH(chooser->arena, chooser->tests, chooser->test_count) = item;
    for (size_t s = 0; s < chooser->judged->problem->subtask_count; s++) {
        for (size_t i = 0; i < item->prospect.feature_count && subtasks_have(&item->counted_in, s);
             i++) {
            uint8_t *covered = &chooser->covered[s][item->prospect.features[i]];
            *covered = (uint8_t)MIN(*covered + 1, MOST_COVERED);
        }
    }
}

bool chooser_can_take(const Chooser *chooser, const PoolItem *item, bool needed) {
    const Problem *problem = chooser->judged->problem;
    size_t own = item->prospect.origin.subtask;
    size_t spared = needed ? 0 : (size_t)problem_test_share(problem, own) / DEFAULTS_DIVISOR;
    if (item->is_test || (problem->test_count && chooser->defaults[own] <= spared)) {
        return false;
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (subtasks_have(&item->counted_in, s) && chooser->added[s] >= MOST_ADDED_TESTS) {
            return false;
        }
    }
    for (size_t i = 0; i < chooser->pick_count; i++) {
        if (chooser->picks[i].item == item) {
            return false;
        }
    }
    return true;
}

void chooser_take(Chooser *chooser, const PoolItem *item, const char *reason, bool stops) {
    const Problem *problem = chooser->judged->problem;
    size_t own = item->prospect.origin.subtask;
    *ARENA_PUSH(chooser->arena, chooser->picks, chooser->pick_count) =
        (Pick){item, own, reason, stops};
    chooser_count_test(chooser, item);
    chooser->defaults[own] -= problem->test_count != 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (!subtasks_have(&item->counted_in, s)) {
            continue;
        }
        chooser->added[s]++;
        chooser->hardened[s]++;
        chooser->totals[s] += !problem->test_count;
        for (Goal *goal = chooser->goals; goal < chooser->goals + chooser->goal_count; goal++) {
            goal->failed[s] += prospect_has(&item->prospect, feature_of_rival(goal->rival));
        }
    }
}

// In how many subtasks the goal needs a test such as this.
static size_t count_needs(const Chooser *chooser, const Goal *goal, const PoolItem *item) {
    const Problem *problem = chooser->judged->problem;
    size_t needs = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        needs += subtasks_have(&item->counted_in, s) &&
                 (goal->failed[s] == 0 || chooser->hardened[s] < MOST_FOR_SCORES) &&
                 goal_needs(problem, goal, chooser->totals, s);
    }
    return needs;
}

// How many goals it brings nearer.
static size_t count_served(const Chooser *chooser, const PoolItem *item) {
    size_t served = 0;
    for (const Goal *goal = chooser->goals; goal < chooser->goals + chooser->goal_count; goal++) {
        served += prospect_has(&item->prospect, feature_of_rival(goal->rival)) &&
                  count_needs(chooser, goal, item);
    }
    return served;
}

const PoolItem *chooser_find_stopper(const Chooser *chooser, const Goal *goal) {
    const InputPool *pool = chooser->pool;
    const PoolItem *best = NULL;
    size_t best_rank = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const PoolItem *item = pool->items[i];
        if (!prospect_has(&item->prospect, feature_of_rival(goal->rival)) ||
            !count_needs(chooser, goal, item) || !chooser_can_take(chooser, item, true)) {
            continue;
        }
        bool hurts =
            goal_is_hurt_by(chooser->judged->problem, goal, chooser->totals, &item->counted_in);
        size_t rank = (hurts ? 0 : chooser->goal_count) + count_served(chooser, item);
        if (!best || rank > best_rank ||
            (rank == best_rank && item->prospect.bytes < best->prospect.bytes)) {
            best = item;
            best_rank = rank;
        }
    }
    return best;
}

bool chooser_lacks_stopper(const Chooser *chooser, const Goal *goal) {
    return solution_scores_too_much(chooser->judged->problem, goal->result) &&
           !chooser_find_stopper(chooser, goal);
}

void chooser_take_stopper(Chooser *chooser, const Goal *goal, const PoolItem *item) {
    const char *names = solution_short_name(chooser->judged, goal->result);
    for (const Goal *other = chooser->goals; other < chooser->goals + chooser->goal_count;
         other++) {
        if (other != goal && prospect_has(&item->prospect, feature_of_rival(other->rival))) {
            names = arena_format(chooser->arena, "%s, %s", names,
                                 solution_short_name(chooser->judged, other->result));
        }
    }
    chooser_take(chooser, item, arena_format(chooser->arena, "stops %s", names), true);
}

void chooser_stop_solutions(Chooser *chooser) {
    for (bool took = true; took;) {
        took = false;
        for (size_t g = 0; g < chooser->goal_count; g++) {
            const PoolItem *item = chooser_find_stopper(chooser, &chooser->goals[g]);
            if (item) {
                chooser_take_stopper(chooser, &chooser->goals[g], item);
                took = true;
            }
        }
    }
}
