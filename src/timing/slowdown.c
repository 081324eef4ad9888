// What each solution would score on slower machines, by the times that it has here.
#include "judge/stages/score.h"
#include "judge/test_run.h"
#include "timing/timing.h"

#include <math.h>
#include <stdlib.h>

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

// The speed below which nothing is left of a subtask.
static double speed_of_loss(const ProblemResult *judged, const double *speeds, size_t subtask) {
    bool needs_every_test = judged->problem->subtasks[subtask].scoring == SCORING_SUBTASK;
    double found = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        if (speeds[t] > 0 && subtasks_have(&judged->counted_in[t], subtask)) {
            found =
                needs_every_test || found == 0 ? fmax(found, speeds[t]) : fmin(found, speeds[t]);
        }
    }
    return found;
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

static int descending(const void *a, const void *b) {
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x < y) - (x > y);
}

// The speeds worth telling are those at which each subtask is lost, the first test that counts in
// one, and the first that does not, such as a sample that the subtasks depend on.
static void find_drops(Arena *arena, const ProblemResult *judged, const SolutionResult *result,
                       SolutionTiming *timing) {
    SCOPED_ARENA Arena scratch = {0};
    const double *speeds = critical_speeds(&scratch, judged, result, timing);
    size_t subtask_count = judged->problem->subtask_count;
    double *steps = ARENA_NEW(&scratch, double, subtask_count + 2);
    for (size_t s = 0; s < subtask_count; s++) {
        steps[s] = speed_of_loss(judged, speeds, s);
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        double *first = &steps[subtask_count + subtasks_empty(&judged->counted_in[t])];
        *first = fmax(*first, speeds[t]);
    }
    qsort(steps, subtask_count + 2, sizeof *steps, descending);
    double score = result->score;
    for (size_t i = 0; i < subtask_count + 2 && steps[i] > 0; i++) {
        double lower = score_below(judged, result, speeds, steps[i]);
        if (lower < score) {
            score = lower;
            *ARENA_PUSH(arena, timing->drops, timing->drop_count) = (ScoreDrop){steps[i], score};
        }
    }
}

void timing_find_drops(Arena *arena, Timing *timing) {
    const ProblemResult *judged = timing->results.problems;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (result->program && result->score_known) {
            find_drops(arena, judged, result, &timing->solutions[i]);
        }
    }
}
