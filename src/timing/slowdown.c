// What each solution would score on slower machines, by the times that it has here.
#include "judge/stages/score.h"
#include "judge/test_run.h"
#include "timing/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Scores that are closer than this differ only by rounding.
#define POINTS_SLACK 1e-6

// For each test, the speed below which the solution passes its limit there. It is 0 where that
// would lose nothing.
static double *critical_speeds(Arena *arena, const ProblemResult *judged,
                               const SolutionResult *result, const SolutionTiming *timing) {
    double *speeds = ARENA_NEW(arena, double, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        double limit_us = (double)test_time_limit(judged, judged->tests[t].entry);
        double cpu_us = timing->medians_us[t] > 0 ? timing->medians_us[t] : (double)run->cpu_us;
        speeds[t] = outcome_credit(run) > 0 ? judged->speed * cpu_us / limit_us : 0;
    }
    return speeds;
}

static double score_below(const ProblemResult *judged, const SolutionResult *result,
                          const double *speeds, double speed) {
    SCOPED_ARENA Arena arena = {0};
    SolutionResult slowed = {.solution = result->solution,
                             .program = result->program,
                             .runs = ARENA_NEW(&arena, Outcome, judged->test_count)};
    for (size_t t = 0; t < judged->test_count; t++) {
        slowed.runs[t] = result->runs[t];
        if (speeds[t] >= speed) {
            slowed.runs[t].verdict = VERDICT_TLE;
        }
    }
    score_solution(&arena, judged, &slowed);
    return slowed.score;
}

// A subtask's score, and the speed below which it starts to lose that.
typedef struct {
    double speed;
    double score;
} Stake;

static int descending(const void *a, const void *b) {
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x < y) - (x > y);
}

static int by_descending_speed(const void *a, const void *b) {
    return descending(&((const Stake *)a)->speed, &((const Stake *)b)->speed);
}

// The subtasks, from the one that is the first to lose points.
static const Stake *list_stakes(Arena *arena, const ProblemResult *judged,
                                const SolutionResult *result, const double *speeds) {
    size_t count = judged->problem->subtask_count;
    Stake *stakes = ARENA_NEW(arena, Stake, count);
    for (size_t s = 0; s < count; s++) {
        stakes[s].score = result->subtasks[s].score;
        for (size_t t = 0; t < judged->test_count; t++) {
            if (subtasks_have(&judged->counted_in[t], s)) {
                stakes[s].speed = fmax(stakes[s].speed, speeds[t]);
            }
        }
    }
    qsort(stakes, count, sizeof *stakes, by_descending_speed);
    return stakes;
}

// The highest of the speeds below which the score is at most `target`, or 0. `sorted` holds the
// same speeds, the highest first.
static double speed_for(const ProblemResult *judged, const SolutionResult *result,
                        const double *speeds, const double *sorted, double target) {
    size_t low = 0;
    size_t high = judged->test_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (score_below(judged, result, speeds, sorted[middle]) <= target) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low < judged->test_count ? sorted[low] : 0;
}

// Finds where the first points are lost, and then where the loss comes to one subtask's worth, to
// two subtasks' and so on.
static void find_drops(Arena *arena, const ProblemResult *judged, const SolutionResult *result,
                       SolutionTiming *timing) {
    SCOPED_ARENA Arena scratch = {0};
    const double *speeds = critical_speeds(&scratch, judged, result, timing);
    const Stake *stakes = list_stakes(&scratch, judged, result, speeds);
    double *sorted = ARENA_NEW(&scratch, double, judged->test_count);
    memcpy(sorted, speeds, judged->test_count * sizeof *sorted);
    qsort(sorted, judged->test_count, sizeof *sorted, descending);
    double score = result->score;
    double left = result->score;
    for (size_t lost = 0; lost <= judged->problem->subtask_count; lost++) {
        left -= lost > 0 ? stakes[lost - 1].score : 0;
        double target = lost > 0 ? left + POINTS_SLACK : left - POINTS_SLACK;
        double speed = target < score ? speed_for(judged, result, speeds, sorted, target) : 0;
        if (speed > 0) {
            score = score_below(judged, result, speeds, speed);
            *ARENA_PUSH(arena, timing->drops, timing->drop_count) = (ScoreDrop){speed, score};
        }
    }
}

void timing_find_drops(Arena *arena, Timing *timing) {
    const ProblemResult *judged = timing->results.problems;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (result->score_known && result->score > 0) {
            find_drops(arena, judged, result, &timing->solutions[i]);
        }
    }
}
