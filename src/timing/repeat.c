#include "judge/stages.h"
#include "timing/timing.h"

#include <stdlib.h>

// One run beside other workers cannot tell which of several near-equal tests is the slowest.
enum { CONTENDERS = 3 };
#define CONTENDER_SHARE 0.7

// The repeats of one solution on one test.
typedef struct {
    size_t solution;
    size_t test;
    double *samples;
    size_t count;
    int64_t memory_kib;
    bool stopped;
} Series;

typedef struct {
    const ProblemResult *judged;
    Series *series;
    size_t count;
    size_t repeats;
} Schedule;

static bool is_scheduled(const Schedule *schedule, size_t solution, size_t test) {
    for (size_t i = 0; i < schedule->count; i++) {
        if (schedule->series[i].solution == solution && schedule->series[i].test == test) {
            return true;
        }
    }
    return false;
}

// The slowest run in the subtask that is not among those picked, or SIZE_MAX.
static size_t next_slowest(const ProblemResult *judged, const Outcome *runs, size_t subtask,
                           const size_t *picked, size_t picked_count) {
    size_t slowest = SIZE_MAX;
    for (size_t t = 0; t < judged->test_count; t++) {
        bool open = subtasks_have(&judged->counted_in[t], subtask) && outcome_has_figures(&runs[t]);
        for (size_t i = 0; i < picked_count; i++) {
            open &= picked[i] != t;
        }
        slowest =
            open && (slowest == SIZE_MAX || runs[t].cpu_us > runs[slowest].cpu_us) ? t : slowest;
    }
    return slowest;
}

static void schedule_subtask(Arena *arena, Schedule *schedule, size_t solution, size_t subtask) {
    const SolutionResult *result = &schedule->judged->solutions[solution];
    size_t picked[CONTENDERS];
    for (size_t count = 0; count < CONTENDERS; count++) {
        size_t test = next_slowest(schedule->judged, result->runs, subtask, picked, count);
        if (test == SIZE_MAX ||
            (double)result->runs[test].cpu_us <
                CONTENDER_SHARE * (double)result->subtasks[subtask].max_cpu_us) {
            return;
        }
        const Outcome *run = &result->runs[test];
        picked[count] = test;
        if (!is_scheduled(schedule, solution, test)) {
            double *samples = ARENA_NEW(arena, double, schedule->repeats);
            samples[0] = (double)run->cpu_us;
            *ARENA_PUSH(arena, schedule->series, schedule->count) =
                (Series){solution, test, samples, run->stopped, run->memory_kib, run->stopped};
        }
    }
}

static int by_test(const void *a, const void *b) {
    const Series *x = a;
    const Series *y = b;
    return x->test != y->test ? (x->test < y->test ? -1 : 1) : (x->solution < y->solution ? -1 : 1);
}

// Every series is run once per pass, so that a slow spell of the machine falls on all alike. The
// first pass warms up, and is not counted.
static bool run_schedule(Worker *worker, void *context, size_t member) {
    (void)member;
    const Schedule *schedule = context;
    for (size_t step = 0; step < (schedule->repeats + 1) * schedule->count; step++) {
        Series *series = &schedule->series[step % schedule->count];
        const Test *test = &schedule->judged->tests[series->test];
        engine_advance(worker, 1);
        if (series->stopped) {
            continue;
        }
        arena_reset(&worker->scratch);
        Trial trial = judging_trial(&worker->scratch, schedule->judged, test->entry,
                                    schedule->judged->solutions[series->solution].program);
        Outcome outcome;
        if (!judging_measure(worker, &trial, test, &outcome)) {
            return false;
        }
        if (outcome.verdict == VERDICT_JE) {
            return error_set(&worker->error, FAULT_JUDGE, "test %s: %s", test->name,
                             outcome.message);
        }
        if (step >= schedule->count) {
            series->samples[series->count++] = (double)outcome.cpu_us;
            series->memory_kib = MAX(series->memory_kib, outcome.memory_kib);
        }
    }
    return true;
}

static void summarise(const Schedule *schedule, Series *series, SubtaskTiming *timings) {
    const ProblemResult *judged = schedule->judged;
    const Test *test = &judged->tests[series->test];
    Summary summary = statistics_summarise(series->samples, series->count);
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        SubtaskTiming *timing = &timings[s];
        SubtaskResult *result = &judged->solutions[series->solution].subtasks[s];
        if (subtasks_have(&judged->counted_in[series->test], s) &&
            (!timing->test || summary.median > timing->cpu_us.median)) {
            *timing = (SubtaskTiming){test,
                                      summary,
                                      series->count,
                                      series->stopped,
                                      MAX(series->memory_kib, result->max_memory_kib),
                                      (double)test->input.size / MAX(summary.median, 1)};
            result->max_cpu_us = (int64_t)summary.median;
        }
    }
}

bool timing_repeat(Engine *engine, Arena *arena, size_t repeats, Timing *timing, Error *error) {
    const ProblemResult *judged = timing->results.problems;
    size_t subtask_count = judged->problem->subtask_count;
    Schedule schedule = {.judged = judged, .repeats = repeats};
    timing->repeats = repeats;
    timing->solutions = ARENA_NEW(arena, SolutionTiming, judged->solution_count);
    for (size_t i = 0; i < judged->solution_count; i++) {
        timing->solutions[i].subtasks = ARENA_NEW(arena, SubtaskTiming, subtask_count);
        for (size_t s = 0; s < subtask_count; s++) {
            schedule_subtask(arena, &schedule, i, s);
        }
    }
    if (schedule.count) {
        qsort(schedule.series, schedule.count, sizeof *schedule.series, by_test);
    }
    engine_begin(engine, "timing on one core", (repeats + 1) * schedule.count);
    if (!engine_team(engine, 1, run_schedule, &schedule, error)) {
        return false;
    }
    for (size_t i = 0; i < schedule.count; i++) {
        Series *series = &schedule.series[i];
        summarise(&schedule, series, timing->solutions[series->solution].subtasks);
    }
    timing->limit_range = time_limit_range_find(arena, judged);
    timing->advice = time_limit_range_advice(arena, timing->limit_range);
    return true;
}
