// Times each solution's slowest tests several times over, on one core.
#include "judge/test_run.h"
#include "timing/timing.h"

#include <stdlib.h>

// The judging ran each test once, beside other workers, which cannot tell the slowest of several
// near-equal tests. So up to this many of a subtask's are timed, if they took this share of its
// worst time.
enum { CANDIDATES = 3 };
#define CANDIDATE_SHARE 0.7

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
        bool eligible =
            subtasks_have(&judged->counted_in[t], subtask) && outcome_has_figures(&runs[t]);
        for (size_t i = 0; i < picked_count; i++) {
            eligible = eligible && picked[i] != t;
        }
        if (eligible && (slowest == SIZE_MAX || runs[t].cpu_us > runs[slowest].cpu_us)) {
            slowest = t;
        }
    }
    return slowest;
}

static Series new_series(Arena *arena, size_t repeats, size_t solution, size_t test,
                         const Outcome *run) {
    Series series = {.solution = solution,
                     .test = test,
                     .samples = ARENA_NEW(arena, double, repeats),
                     .memory_kib = run->memory_kib,
                     .stopped = run->stopped};
    // A run that was stopped is not repeated, so its time is the only sample.
    if (run->stopped) {
        series.samples[series.count++] = (double)run->cpu_us;
    }
    return series;
}

static void schedule_subtask(Arena *arena, Schedule *schedule, size_t solution, size_t subtask) {
    const SolutionResult *result = &schedule->judged->solutions[solution];
    double least_us = CANDIDATE_SHARE * (double)result->subtasks[subtask].max_cpu_us;
    size_t picked[CANDIDATES];
    for (size_t count = 0; count < CANDIDATES; count++) {
        size_t test = next_slowest(schedule->judged, result->runs, subtask, picked, count);
        if (test == SIZE_MAX || (double)result->runs[test].cpu_us < least_us) {
            return;
        }
        picked[count] = test;
        if (!is_scheduled(schedule, solution, test)) {
            *ARENA_PUSH(arena, schedule->series, schedule->count) =
                new_series(arena, schedule->repeats, solution, test, &result->runs[test]);
        }
    }
}

// Runs on one test follow each other, so that it is loaded once a pass.
static int compare_by_test(const void *a, const void *b) {
    const Series *x = a;
    const Series *y = b;
    if (x->test != y->test) {
        return x->test < y->test ? -1 : 1;
    }
    return x->solution < y->solution ? -1 : 1;
}

static bool run_once(Worker *worker, const ProblemResult *judged, Series *series, bool warming_up) {
    const Test *test = &judged->tests[series->test];
    arena_reset(&worker->scratch);
    Trial trial =
        test_trial_on(&worker->scratch, judged, test, judged->solutions[series->solution].program);
    Outcome outcome;
    if (!test_run(worker, &trial, test, &outcome)) {
        return false;
    }
    if (outcome.verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "test %s: %s", test->name, outcome.message);
    }
    if (!warming_up) {
        series->samples[series->count++] = (double)outcome.cpu_us;
        series->memory_kib = MAX(series->memory_kib, outcome.memory_kib);
    }
    return true;
}

// Every series is run once per pass, so that a moment in which the machine is busy slows them all
// alike. The first pass warms up, and is not counted.
static bool run_schedule(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    const Schedule *schedule = context;
    for (size_t pass = 0; pass <= schedule->repeats; pass++) {
        for (size_t i = 0; i < schedule->count; i++) {
            Series *series = &schedule->series[i];
            engine_advance(worker, 1);
            if (!series->stopped && !run_once(worker, schedule->judged, series, pass == 0)) {
                return false;
            }
        }
    }
    return true;
}

// Makes the series the timing of each subtask in which it has the highest median so far.
static void summarise(const Schedule *schedule, Series *series, SolutionTiming *solution) {
    const ProblemResult *judged = schedule->judged;
    const Test *test = &judged->tests[series->test];
    Summary summary = statistics_summarise(series->samples, series->count);
    solution->medians_us[series->test] = summary.median;
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        SubtaskTiming *timing = &solution->subtasks[s];
        SubtaskResult *result = &judged->solutions[series->solution].subtasks[s];
        if (subtasks_have(&judged->counted_in[series->test], s) &&
            (!timing->test || summary.median > timing->cpu_us.median)) {
            *timing =
                (SubtaskTiming){.test = test,
                                .cpu_us = summary,
                                .repeats = series->count,
                                .stopped = series->stopped,
                                .memory_kib = MAX(series->memory_kib, result->max_memory_kib),
                                .mb_per_second = (double)test->input.size / MAX(summary.median, 1)};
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
        timing->solutions[i].medians_us = ARENA_NEW(arena, double, judged->test_count);
        for (size_t s = 0; s < subtask_count; s++) {
            schedule_subtask(arena, &schedule, i, s);
        }
    }
    if (schedule.count) {
        qsort(schedule.series, schedule.count, sizeof *schedule.series, compare_by_test);
    }
    engine_begin(engine, "timing on one core", (repeats + 1) * schedule.count);
    if (!engine_team(engine, 1, run_schedule, &schedule, error)) {
        return false;
    }
    for (size_t i = 0; i < schedule.count; i++) {
        Series *series = &schedule.series[i];
        summarise(&schedule, series, &timing->solutions[series->solution]);
    }
    timing->limit_range = time_limit_range_find(arena, judged);
    timing->advice = time_limit_range_advice(arena, timing->limit_range);
    return true;
}
