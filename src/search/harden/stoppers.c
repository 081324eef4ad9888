#include "search/harden/stoppers.h"

#include "base/translate.h"
#include "judge/test_run.h"
#include "judge/time_limit_range.h"
#include "problem/units.h"
#include "search/harden/dispute.h"
#include "search/harden/errand.h"
#include "search/harden/job/inputs.h"
#include "search/slow/slow.h"

enum {
    SHRINK_STEPS = 200,
    SHRINK_TIME = SECOND,
    LEAST_SLOW_TIME = 200 * MILLISECOND,
    PASSERS_PERCENT = 25, // of the time, at most
    ROUNDS_PER_RECIPE = 20,
    // A slowest input becomes a test if it takes half as long again as any test, and this much
    // more.
    NOTICEABLE_TIME = 5 * MILLISECOND,
};

// The shrinking of one input that stops a solution.
typedef struct {
    Errand errand;
    const PoolItem *original;
    size_t steps;
    bool broke; // the judge was at fault
} Shrinking;

// The examining of one slow input.
typedef struct {
    Errand errand;
    const PoolItem *item; // the outcome, or null
} Adoption;

// A smaller input must stay in the same subtasks, or it might cost the solution more of its score.
static ShrinkReply try_smaller(void *context, const Input *input) {
    Shrinking *shrinking = context;
    Errand *errand = &shrinking->errand;
    Harvest *harvest = &errand->harvest;
    size_t before = harvest->count;
    if (shrinking->steps++ == SHRINK_STEPS || job_is_late(&errand->run) ||
        harvest->suspicion.input.data) {
        return SHRINK_STOP;
    }
    bool stops = false;
    shrinking->broke = !inputs_offer(&errand->run, input);
    if (harvest->count > before && subtasks_equal(&harvest->prospects[before].members,
                                                  &shrinking->original->prospect.members)) {
        shrinking->broke = !errand_examine(errand, &stops);
    }
    if (shrinking->broke) {
        return SHRINK_STOP;
    }
    harvest->count = before + stops;
    return stops ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static bool shrink(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Shrinking *shrinking = context;
    Errand *errand = &shrinking->errand;
    Hardening *hardening = errand->hardening;
    SCOPED_ARENA Arena arena = {0};
    errand_start(errand, worker);
    errand->run.deadline = hardening->request->time_limit_us ? clock_now() + SHRINK_TIME : 0;
    const Input *input = inputs_read(&arena, &hardening->setup, shrinking->original->prospect.text);
    if (input) {
        input_shrink(&arena, &hardening->setup.regions[errand->origin.subtask], input, try_smaller,
                     shrinking);
    }
    if (!shrinking->broke) {
        errand_keep(errand);
    }
    return !shrinking->broke;
}

bool stoppers_take(Hardening *hardening) {
    Chooser *chooser = &hardening->chooser;
    engine_begin(hardening->engine, "shrinking", 0);
    for (const Goal *goal = hardening->goals; goal < hardening->goals + hardening->goal_count;
         goal++) {
        const PoolItem *item = chooser_find_stopper(chooser, goal);
        if (!item || !item->prospect.text.data || !hardening->problem->grammar) {
            continue;
        }
        Origin origin = {.lane = LANE_EDITED, .subtask = item->prospect.origin.subtask};
        Shrinking shrinking = {
            .errand = {.hardening = hardening, .rival = goal->rival, .origin = origin},
            .original = item};
        if (!errand_run(&shrinking.errand, shrink, &shrinking)) {
            return false;
        }
    }
    chooser_stop_solutions(chooser);
    return true;
}

// Slow inputs

static bool examine_origin(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Adoption *adoption = context;
    Errand *errand = &adoption->errand;
    errand_start(errand, worker);
    bool stops = false;
    if (!inputs_add(&errand->run, &errand->origin) ||
        (errand->harvest.count && !errand_examine(errand, &stops))) {
        return false;
    }
    adoption->item = errand_keep(errand);
    return true;
}

// Puts a slow input into the pool. `*item` is left null if it is there already.
static bool adopt(Hardening *hardening, const SlowInput *input, size_t subtask, size_t rival,
                  const PoolItem **item) {
    Origin origin = {.lane = LANE_MAXIMAL,
                     .subtask = subtask,
                     .seed = input->seed,
                     .by_recipe = true,
                     .recipe = input->recipe};
    Adoption adoption = {.errand = {.hardening = hardening, .rival = rival, .origin = origin}};
    bool done = !input->recipe || errand_run(&adoption.errand, examine_origin, &adoption);
    *item = adoption.item;
    return done;
}

static bool search(Hardening *hardening, const SolutionResult *solution, size_t subtask,
                   int64_t time_us, SlowResult *found) {
    const HardenRequest *own = hardening->request;
    SlowRequest request = {
        .gate = stress_gate(&hardening->setup.base),
        .solution = solution->solution,
        .trial = test_trial(hardening->arena, hardening->before, NULL, solution->program),
        .subtask = subtask + 1,
        .seed = own->seed,
        .recipe_limit = own->round_limit ? own->round_limit / ROUNDS_PER_RECIPE + 1 : 0,
        .time_limit_us = own->time_limit_us ? MAX(time_us, LEAST_SLOW_TIME) : 0};
    *found = (SlowResult){0};
    return slow_search(hardening->engine, hardening->arena, &request, found, hardening->error);
}

static bool is_out_of_time(Hardening *hardening, const SolutionResult *solution) {
    int64_t deadline = hardening_deadline(hardening, 100);
    if (!deadline || clock_now() < deadline) {
        return false;
    }
    notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, "slowest_not_sought",
              _("there was no time left to look for the slowest input of %s"),
              solution_short_name(hardening->before, solution));
    return true;
}

// In how many subtasks a goal still has no test that stops it.
static size_t count_open(const Hardening *hardening, const Goal *goal, size_t below) {
    size_t open = 0;
    for (size_t s = 0; s < below; s++) {
        open += goal->failed[s] == 0 &&
                goal_needs(hardening->problem, goal, hardening->chooser.totals, s);
    }
    return open;
}

// The last subtasks go first, as those are where a slow solution is meant to lose its points.
static bool stop_by_time(Hardening *hardening, size_t index) {
    const Goal *goal = &hardening->goals[index];
    size_t subtask_count = hardening->problem->subtask_count;
    for (size_t s = subtask_count; s-- > 0 && !dispute_is_found(hardening);) {
        if (count_open(hardening, goal, s + 1) == count_open(hardening, goal, s)) {
            continue;
        }
        if (is_out_of_time(hardening, goal->result)) {
            break;
        }
        int64_t shares = 1 + (count_open(hardening, goal, s) > 0);
        for (size_t later = index + 1; later < hardening->goal_count; later++) {
            shares += count_open(hardening, &hardening->goals[later], subtask_count) > 0;
        }
        SlowResult found;
        const PoolItem *item = NULL;
        if (!search(hardening, goal->result, s,
                    (hardening_deadline(hardening, 90) - clock_now()) / shares, &found) ||
            !adopt(hardening, &found.slowest, s, goal->rival, &item) ||
            !adopt(hardening, &found.broken, s, goal->rival, &item)) {
            return false;
        }
        chooser_stop_solutions(&hardening->chooser);
    }
    return true;
}

// Of the subtasks that it is meant to pass, the one that takes it longest; or SIZE_MAX.
static size_t tightest_subtask(const Hardening *hardening, const SolutionResult *result) {
    const Solution *solution = result->solution;
    const Expectation *expected = &solution->expected;
    bool is_promised = solution_is_trusted(hardening->problem, solution) || expected->by_subtask ||
                       (expected->has_score && expected->low >= result->score);
    if (!result->program || !is_promised || solution_scores_too_much(hardening->problem, result)) {
        return SIZE_MAX;
    }
    const Intent *intents = solution_intents(hardening->arena, hardening->before, result);
    size_t tightest = SIZE_MAX;
    for (size_t s = 0; s < hardening->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        // The later of two is likely the larger, so it wins unless the times plainly differ.
        if (intents[s] == INTENT_PASS && subtask->verdict == VERDICT_AC &&
            (tightest == SIZE_MAX ||
             2 * subtask->max_cpu_us + NOTICEABLE_TIME >= result->subtasks[tightest].max_cpu_us)) {
            tightest = s;
        }
    }
    return tightest;
}

static size_t trusted_rival(const Hardening *hardening, const SolutionResult *result) {
    for (size_t i = 0; i < hardening->first_mutant; i++) {
        const Rival *rival = &hardening->setup.rivals[i];
        if (rival->role == RIVAL_TRUSTED && &hardening->before->solutions[rival->index] == result) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool test_limit(Hardening *hardening, const SolutionResult *result, size_t subtask,
                       int64_t time_us) {
    SlowResult found;
    const PoolItem *slowest = NULL;
    const PoolItem *broken = NULL;
    size_t rival = trusted_rival(hardening, result);
    if (!search(hardening, result, subtask, time_us, &found) ||
        !adopt(hardening, &found.broken, subtask, rival, &broken) ||
        !adopt(hardening, &found.slowest, subtask, rival, &slowest)) {
        return false;
    }
    const char *name = solution_short_name(hardening->before, result);
    if (broken && chooser_can_take(&hardening->chooser, broken, false)) {
        chooser_take(&hardening->chooser, broken,
                     arena_format(hardening->arena, "gives %s %s", name,
                                  verdict_names[found.broken.outcome.verdict]),
                     false);
    }
    SlowestRun run = {result->solution, subtask, found.slowest.outcome.cpu_us,
                      result->subtasks[subtask].max_cpu_us};
    if (found.slowest.recipe) {
        *ARENA_PUSH(hardening->arena, hardening->result->slowest,
                    hardening->result->slowest_count) = run;
    }
    bool is_slower = run.cpu_us > run.before_us + run.before_us / 2 + NOTICEABLE_TIME;
    bool is_late = found.slowest.outcome.verdict == VERDICT_TLE;
    if (slowest && (is_slower || is_late) &&
        chooser_can_take(&hardening->chooser, slowest, false)) {
        chooser_take(&hardening->chooser, slowest,
                     arena_format(hardening->arena, "the slowest input found for %s", name), false);
    }
    return true;
}

static bool test_limits(Hardening *hardening) {
    const ProblemResult *before = hardening->before;
    size_t *subtasks = ARENA_NEW(hardening->arena, size_t, before->solution_count);
    int64_t left = 0;
    for (size_t i = 0; i < before->solution_count; i++) {
        subtasks[i] = tightest_subtask(hardening, &before->solutions[i]);
        left += subtasks[i] != SIZE_MAX;
    }
    int64_t end = MIN(hardening_deadline(hardening, 100),
                      clock_now() + hardening->request->time_limit_us * PASSERS_PERCENT / 100);
    for (size_t i = 0; i < before->solution_count && !dispute_is_found(hardening); i++) {
        const SolutionResult *result = &before->solutions[i];
        // The main solution is always searched, since the limit rests on it.
        if (subtasks[i] == SIZE_MAX ||
            (result != hardening->main && is_out_of_time(hardening, result))) {
            continue;
        }
        if (!test_limit(hardening, result, subtasks[i], (end - clock_now()) / left--)) {
            return false;
        }
    }
    return true;
}

bool stoppers_take_slow(Hardening *hardening) {
    if (!hardening->problem->grammar) {
        notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, "slowest_not_sought",
                  _("without `input`, there is no search for the slowest inputs"));
        return true;
    }
    for (size_t g = 0; g < hardening->goal_count; g++) {
        if (!stop_by_time(hardening, g)) {
            return false;
        }
    }
    return test_limits(hardening);
}
