// Runs one solution on more and more workers, each of which does the same work as one did alone.
#include "judge/stages.h"
#include "timing/timing.h"

enum { STEP_TIME = 400 * MILLISECOND, MOST_TESTS = 200, ROUNDS = 3 };

typedef struct {
    const ProblemResult *judged;
    const SolutionResult *solution;
    size_t *tests;
    size_t test_count;
    size_t passes;
    atomic_llong cpu_us;
} Load;

static bool carry(Worker *worker, void *context, size_t member) {
    Load *load = context;
    int64_t cpu_us = 0;
    for (size_t i = 0; i < load->passes * load->test_count; i++) {
        const Test *test = &load->judged->tests[load->tests[(i + member) % load->test_count]];
        arena_reset(&worker->scratch);
        Trial trial =
            judging_trial(&worker->scratch, load->judged, test->entry, load->solution->program);
        Outcome outcome;
        if (!judging_measure(worker, &trial, test, &outcome)) {
            return false;
        }
        cpu_us += outcome.cpu_us;
        engine_advance(worker, 1);
    }
    atomic_fetch_add(&load->cpu_us, cpu_us);
    return true;
}

// The main solution if it is there, else the first that passes anything.
static void choose_load(Arena *arena, Load *load) {
    const ProblemResult *judged = load->judged;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (load->test_count && result->solution->role != SOLUTION_MAIN) {
            continue;
        }
        load->solution = result;
        load->test_count = 0;
        for (size_t t = 0; t < judged->test_count; t += judged->test_count / MOST_TESTS + 1) {
            if (result->runs[t].verdict == VERDICT_AC) {
                *ARENA_PUSH(arena, load->tests, load->test_count) = t;
            }
        }
    }
}

typedef struct {
    double wall_us[ROUNDS];
    double cpu_us[ROUNDS]; // per worker
} Samples;

static bool sample(Engine *engine, Load *load, size_t workers, Samples *samples, size_t round,
                   Error *error) {
    int64_t start = clock_now();
    atomic_store(&load->cpu_us, 0);
    bool ran = engine_team(engine, workers, carry, load, error);
    samples->wall_us[round] = (double)MAX(clock_now() - start, 1);
    samples->cpu_us[round] = (double)MAX(atomic_load(&load->cpu_us), 1) / (double)workers;
    return ran;
}

static void summarise(const Load *load, Samples *samples, Timing *timing) {
    double alone_wall = statistics_summarise(samples[0].wall_us, ROUNDS).median;
    double alone_cpu = statistics_summarise(samples[0].cpu_us, ROUNDS).median;
    for (size_t i = 0; i < timing->scaling_count; i++) {
        ScalingStep *step = &timing->scaling[i];
        double wall = statistics_summarise(samples[i].wall_us, ROUNDS).median;
        step->runs_per_second =
            (double)(step->workers * load->passes * load->test_count) * SECOND / wall;
        step->efficiency = alone_wall / wall;
        step->inflation = statistics_summarise(samples[i].cpu_us, ROUNDS).median / alone_cpu;
    }
}

bool timing_scaling(Engine *engine, Arena *arena, Timing *timing, Error *error) {
    Load load = {.judged = timing->results.problems, .passes = 1};
    choose_load(arena, &load);
    if (load.test_count == 0) {
        return error_set(error, FAULT_FINDING, "--scaling needs a solution that passes some test");
    }
    timing->scaled = load.solution;
    for (size_t workers = 1; workers < 2 * engine->worker_count; workers *= 2) {
        ARENA_PUSH(arena, timing->scaling, timing->scaling_count)->workers =
            MIN(workers, engine->worker_count);
    }
    Samples *samples = ARENA_NEW(arena, Samples, timing->scaling_count);
    engine_begin(engine, "runs for scaling", 0);
    // One pass on every worker starts their sandboxes, and shows how many passes fill a step.
    if (!sample(engine, &load, engine->worker_count, samples, 0, error)) {
        return false;
    }
    load.passes = (size_t)(STEP_TIME / samples[0].wall_us[0]) + 1;
    for (size_t i = 0; i < ROUNDS * timing->scaling_count; i++) {
        size_t step = i % timing->scaling_count;
        if (!sample(engine, &load, timing->scaling[step].workers, &samples[step],
                    i / timing->scaling_count, error)) {
            return false;
        }
    }
    summarise(&load, samples, timing);
    return true;
}
