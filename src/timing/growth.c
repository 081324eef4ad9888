// Times solutions on a ladder of sizes, each twice the one before, up to the largest allowed.
#include "judge/stages.h"
#include "timing/timing.h"

#include <math.h>

enum { SMALLEST_RUNG = 4, PASSES = 5, FITTED_RUNGS = 4, NOT_WORTH_REPEATING = 150 * MILLISECOND };

// Below this exponent, the time is not growing with the size in any useful sense.
#define LEAST_GROWTH 0.2

typedef struct {
    Arena *arena;
    Timing *timing;
    Region region;
    uint64_t seed;
    const Measure **sizes; // the first is the one that the ladder is labelled by
    size_t size_count;
    bool lengthens; // the input grows with them
} Ladder;

// A maximal input in which each of the measures is at most its bound halved so many times.
static const Input *make_input(Worker *worker, const Ladder *ladder, const Measure *const *measures,
                               size_t count, int halvings) {
    Arena *arena = &worker->scratch;
    arena_reset(arena);
    Phrase *facts = ARENA_NEW(arena, Phrase, count);
    for (size_t i = 0; i < count; i++) {
        Span allowed = measures[i]->allowed;
        facts[i].text = arena_format(arena, "%s <= %lld", measures[i]->name,
                                     (long long)MAX(allowed.high >> halvings, MAX(allowed.low, 1)));
    }
    Recipe recipe = {.size = SIZE_LARGEST};
    if (count && !(recipe.narrow = facts_parse(arena, ladder->region.grammar, ladder->region.within,
                                               (Where){facts, count}, &worker->error))) {
        return NULL;
    }
    return input_generate(arena, &ladder->region, &recipe, ladder->seed, &worker->error);
}

// A size is a measure that the input's length depends on. Where none is, as when the input is one
// number, every wide measure is taken for one.
static bool find_sizes(Worker *worker, Ladder *ladder) {
    size_t count = 0;
    const Measure *measures = gauge_measures(gauge_new(ladder->arena, &ladder->region), &count);
    const Input *largest = make_input(worker, ladder, NULL, 0, 0);
    if (!largest) {
        return false;
    }
    size_t whole = input_size(largest);
    for (int any = 0; any < 2 && ladder->size_count == 0; any++) {
        ladder->lengthens = !any;
        for (const Measure *measure = measures; measure < measures + count; measure++) {
            bool wide = measure->decimals == 0 && measure->wants_high &&
                        measure->allowed.high >= 4 * SMALLEST_RUNG;
            const Input *less = wide ? make_input(worker, ladder, &measure, 1, 2) : NULL;
            if (less && (any || input_size(less) < whole - whole / 20)) {
                *ARENA_PUSH(ladder->arena, ladder->sizes, ladder->size_count) = measure;
            }
        }
    }
    if (ladder->size_count == 0) {
        error_set(&worker->error, FAULT_INPUT, "--growth finds nothing in `input` that can grow");
        return error_remedy(&worker->error, "it needs a size whose bound is %d or more",
                            4 * SMALLEST_RUNG);
    }
    return true;
}

// Times a solution on the worker's input, which is its rung number `index`. The first pass adds the
// rung, and later ones keep the quickest time, since noise only ever adds.
static void climb(Worker *worker, Ladder *ladder, size_t solution, size_t index, double size,
                  int pass) {
    const ProblemResult *judged = ladder->timing->results.problems;
    Growth *growth = &ladder->timing->solutions[solution].growth;
    Rung *rung = index < growth->rung_count ? &growth->rungs[index] : NULL;
    bool ended = growth->failing_size > 0 ||
                 (index > 0 && index <= growth->rung_count && growth->rungs[index - 1].stopped);
    bool wanted = rung ? !rung->stopped && (pass == 1 || rung->cpu_us < NOT_WORTH_REPEATING)
                       : index == growth->rung_count && !ended;
    if (!wanted || !judged->solutions[solution].program) {
        return;
    }
    Trial trial = judging_trial(&worker->scratch, judged, &(TestEntry){0},
                                judged->solutions[solution].program);
    trial.checker_program = NULL;
    // There is no answer, so WA here only means that it ended well.
    Outcome outcome =
        trial_run(worker, &trial, buffer_slice(&worker->input.bytes), (Slice){0}, NULL);
    double cpu_us = (double)MAX(outcome.cpu_us, 1);
    if (outcome.untimed > VERDICT_TLE) {
        growth->failing_size = rung ? growth->failing_size : size;
    } else if (rung) {
        rung->cpu_us = fmin(rung->cpu_us, cpu_us);
    } else {
        *ARENA_PUSH(ladder->arena, growth->rungs, growth->rung_count) =
            (Rung){size, cpu_us, outcome.stopped};
    }
}

static void climb_once(Worker *worker, Ladder *ladder, int pass) {
    Span allowed = ladder->sizes[0]->allowed;
    size_t index = 0;
    for (int halvings = 62; halvings >= 0; halvings--) {
        int64_t size = allowed.high >> halvings;
        const Input *input =
            size >= MAX(SMALLEST_RUNG, allowed.low)
                ? make_input(worker, ladder, ladder->sizes, ladder->size_count, halvings)
                : NULL;
        if (!input) {
            continue;
        }
        worker->input.digest = (Digest){0};
        worker->input.bytes.size = 0;
        input_print(input, &worker->input.bytes);
        for (size_t i = 0; i < ladder->timing->results.problems->solution_count; i++) {
            climb(worker, ladder, i, index, (double)size, pass);
        }
        engine_advance(worker, 1);
        index++;
    }
}

// The ladder is climbed several times over, so that a slow spell of the machine spoils no rung.
static bool climb_all(Worker *worker, void *context, size_t member) {
    (void)member;
    bool found = find_sizes(worker, context);
    for (int pass = 0; found && pass < PASSES; pass++) {
        climb_once(worker, context, pass);
    }
    return found;
}

// Fits the top rungs, less the time that it takes to start at all.
static void fit(Growth *growth, double limit_us, bool lengthens) {
    size_t finished =
        growth->rung_count - (growth->rung_count && growth->rungs[growth->rung_count - 1].stopped);
    if (finished < 2) {
        return;
    }
    double start_up = INFINITY;
    for (size_t i = 0; i < finished; i++) {
        start_up = fmin(start_up, growth->rungs[i].cpu_us);
    }
    bool grows = growth->rungs[finished - 2].cpu_us >= 1.5 * start_up &&
                 growth->rungs[finished - 1].cpu_us >= 1.5 * start_up;
    start_up = grows ? start_up : 0;
    double sizes[FITTED_RUNGS] = {0};
    double times[FITTED_RUNGS] = {0};
    size_t count = 0;
    for (size_t i = finished;
         i-- > 0 && count < FITTED_RUNGS && growth->rungs[i].cpu_us >= 1.5 * start_up; count++) {
        sizes[count] = growth->rungs[i].size;
        times[count] = growth->rungs[i].cpu_us - start_up;
    }
    growth->fitted = true;
    growth->exponent = statistics_fit(sizes, times, count).exponent;
    // Fixed costs can make a quick solution look sublinear, but in the end it must read its input.
    double exponent = lengthens ? fmax(growth->exponent, 1) : growth->exponent;
    if (growth->exponent >= LEAST_GROWTH && limit_us > start_up) {
        growth->largest_size = sizes[0] * pow((limit_us - start_up) / times[0], 1 / exponent);
    }
    // What was seen outranks what is extrapolated.
    double failed =
        finished < growth->rung_count ? growth->rungs[finished].size : growth->failing_size;
    if (failed > 0 && (growth->largest_size == 0 || growth->largest_size >= failed)) {
        growth->largest_size = sizes[0];
    }
}

bool timing_growth(Engine *engine, Arena *arena, size_t subtask, uint64_t seed, Timing *timing,
                   Error *error) {
    const ProblemResult *judged = timing->results.problems;
    const Problem *problem = judged->problem;
    Ladder ladder = {.arena = arena,
                     .timing = timing,
                     .region = {problem->grammar,
                                subtask ? problem->subtasks[subtask - 1].facts : NULL, NULL, 0},
                     .seed = seed};
    engine_begin(engine, "sizes timed", 0);
    if (!engine_team(engine, 1, climb_all, &ladder, error)) {
        return false;
    }
    timing->size_name = ladder.sizes[0]->name;
    timing->size_bound = (double)ladder.sizes[0]->allowed.high;
    timing->other_sizes = "";
    for (size_t i = 1; i < ladder.size_count; i++) {
        timing->other_sizes = arena_format(arena, "%s%s%s", timing->other_sizes, i > 1 ? ", " : "",
                                           ladder.sizes[i]->name);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        fit(&timing->solutions[i].growth, (double)problem->limits.time_us, ladder.lengthens);
    }
    return true;
}
