// Runs one solution on more and more workers, each of which does the same work as one did alone.
#include "base/translate.h"
#include "judge/test_run.h"
#include "timing/timing.h"

enum {
    STEP_TIME = 400 * MILLISECOND, // about how long one measurement of one number of workers takes
    MOST_TESTS = 200,
    ROUNDS = 3, // measurements of each number of workers, whose median is taken
};

// What each worker runs: these tests, so many times over.
typedef struct {
    const ProblemResult *judged;
    const SolutionResult *solution;
    size_t *tests; // indexes into the problem's
    size_t test_count;
    size_t passes;
    atomic_llong cpu_us; // of all workers' runs in the current measurement
} Workload;

// Each worker starts at a different test.
static bool run_workload(Worker *worker, void *context, size_t worker_index) {
    Workload *workload = context;
    int64_t cpu_us = 0;
    for (size_t i = 0; i < workload->passes * workload->test_count; i++) {
        size_t turn = (i + worker_index) % workload->test_count;
        const Test *test = &workload->judged->tests[workload->tests[turn]];
        arena_reset(&worker->scratch);
        Trial trial =
            test_trial_on(&worker->scratch, workload->judged, test, workload->solution->program);
        Outcome outcome;
        if (!test_run(worker, &trial, test, &outcome)) {
            return false;
        }
        cpu_us += outcome.cpu_us;
        engine_advance(worker, 1);
    }
    atomic_fetch_add(&workload->cpu_us, cpu_us);
    return true;
}

// The main solution if there is one, or else the first that passes anything, with an even spread of
// the tests that it passes.
static void choose_workload(Arena *arena, Workload *workload) {
    const ProblemResult *judged = workload->judged;
    size_t stride = judged->test_count / MOST_TESTS + 1;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (workload->test_count && result->solution->role != SOLUTION_MAIN) {
            continue;
        }
        workload->solution = result;
        workload->test_count = 0;
        for (size_t t = 0; t < judged->test_count; t += stride) {
            if (result->runs[t].verdict == VERDICT_AC) {
                *ARENA_PUSH(arena, workload->tests, workload->test_count) = t;
            }
        }
    }
}

// The measurements of one number of workers.
typedef struct {
    double wall_us[ROUNDS];
    double cpu_us[ROUNDS]; // per worker
} Samples;

static bool measure_step(Engine *engine, Workload *workload, size_t workers, Samples *samples,
                         size_t round, Error *error) {
    int64_t start = clock_now();
    atomic_store(&workload->cpu_us, 0);
    bool ran = engine_team(engine, workers, run_workload, workload, error);
    samples->wall_us[round] = (double)MAX(clock_now() - start, 1);
    samples->cpu_us[round] = (double)MAX(atomic_load(&workload->cpu_us), 1) / (double)workers;
    return ran;
}

static void summarise(const Workload *workload, Samples *samples, Timing *timing) {
    double alone_wall = statistics_summarise(samples[0].wall_us, ROUNDS).median;
    double alone_cpu = statistics_summarise(samples[0].cpu_us, ROUNDS).median;
    for (size_t i = 0; i < timing->scaling_count; i++) {
        ScalingStep *step = &timing->scaling[i];
        double wall = statistics_summarise(samples[i].wall_us, ROUNDS).median;
        step->runs_per_second =
            (double)(step->workers * workload->passes * workload->test_count) * SECOND / wall;
        step->efficiency = alone_wall / wall;
        step->inflation = statistics_summarise(samples[i].cpu_us, ROUNDS).median / alone_cpu;
    }
}

bool timing_scaling(Engine *engine, Arena *arena, Timing *timing, Error *error) {
    Workload workload = {.judged = timing->results.problems, .passes = 1};
    choose_workload(arena, &workload);
    if (workload.test_count == 0) {
        return error_set(error, FAULT_FINDING,
                         _("--scaling needs a solution that passes some test"));
    }
    timing->scaled = workload.solution;
    // 1, 2, 4 and so on, and last of all every worker.
    for (size_t workers = 1; workers < 2 * engine->worker_count; workers *= 2) {
        ARENA_PUSH(arena, timing->scaling, timing->scaling_count)->workers =
            MIN(workers, engine->worker_count);
    }
    Samples *samples = ARENA_NEW(arena, Samples, timing->scaling_count);
    engine_begin(engine, "runs for scaling", 0);
    // One pass on every worker starts their sandboxes, and shows how many passes fill a step.
    if (!measure_step(engine, &workload, engine->worker_count, samples, 0, error)) {
        return false;
    }
    workload.passes = (size_t)(STEP_TIME / samples[0].wall_us[0]) + 1;
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t step = 0; step < timing->scaling_count; step++) {
            size_t workers = timing->scaling[step].workers;
            if (!measure_step(engine, &workload, workers, &samples[step], round, error)) {
                return false;
            }
        }
    }
    summarise(&workload, samples, timing);
    return true;
}
