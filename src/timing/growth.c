// Times solutions on a ladder of sizes. Each rung is twice the one before, up to the largest size
// allowed.
#include "base/translate.h"
#include "judge/test_run.h"
#include "search/slow/slow_stress.h"
#include "timing/growth_fit.h"

#include <math.h>

enum {
    SMALLEST_RUNG = 4,
    LEAST_BOUND = 4 * SMALLEST_RUNG, // for a ladder of three rungs
    MOST_HALVINGS = 62,
    PASSES = 5,
    SLOW_RUN = 150 * MILLISECOND, // from here on noise matters little, and two passes are enough
};

typedef struct {
    Arena *arena;
    Timing *timing;
    Region region;
    size_t subtask; // whose region it is, from 1; or 0
    uint64_t seed;
    const Measure *
        *sizes; // that grow together; the first is the one that the rungs are labelled by
    size_t size_count;
    bool input_grows; // in length, with those sizes
    // A ladder of random inputs serves all solutions. One of a slow recipe serves only its own.
    Recipe recipe;
    const SolutionResult *only;
} Ladder;

// The recipe of a maximal input in which each of the measures is at most its bound halved so many
// times.
static bool make_recipe(Arena *arena, const Ladder *ladder, const Measure *const *measures,
                        size_t count, int halvings, Recipe *recipe, Error *error) {
    Phrase *facts = ARENA_NEW(arena, Phrase, count);
    for (size_t i = 0; i < count; i++) {
        Span allowed = measures[i]->allowed;
        long long bound = MAX(allowed.high >> halvings, MAX(allowed.low, 1));
        facts[i].text = arena_format(arena, "%s <= %lld", measures[i]->name, bound);
    }
    *recipe = ladder->recipe;
    if (count > 0) {
        recipe->narrow = facts_parse(arena, ladder->region.grammar, ladder->region.within,
                                     (Where){facts, count}, error);
    }
    return count == 0 || recipe->narrow;
}

// Such an input as the grammar gives it, to be measured and not run.
static const Input *make_input(Worker *worker, const Ladder *ladder, const Measure *const *measures,
                               size_t count, int halvings) {
    Arena *arena = &worker->scratch;
    arena_reset(arena);
    Recipe recipe;
    return make_recipe(arena, ladder, measures, count, halvings, &recipe, &worker->error)
               ? input_generate(arena, &ladder->region, &recipe, ladder->seed, &worker->error)
               : NULL;
}

// Puts a valid input for a rung into the worker's buffer, if there is one of that size.
static bool draw_rung(Worker *worker, const Ladder *ladder, int halvings, bool *drawn) {
    SCOPED_ARENA Arena arena = {0};
    Recipe recipe;
    *drawn = false;
    if (!make_recipe(&arena, ladder, ladder->sizes, ladder->size_count, halvings, &recipe,
                     &worker->error)) {
        return true;
    }
    Gate gate = test_gate(&arena, ladder->timing->results.problems);
    Draw draw = {.region = &ladder->region,
                 .recipe = &recipe,
                 .seed = ladder->seed,
                 .demand = {.subtask = ladder->subtask}};
    Candidate candidate;
    DrawEnd end = DRAW_REFUSED;
    bool done = input_draw(worker, &gate, &draw, &candidate, &end);
    *drawn = end == DRAW_AS_ASKED;
    return done;
}

// Takes for a size each whole-number measure with a large bound that, when it is cut to a quarter,
// gives an input of fewer than `shorter_than` values.
static void add_sizes(Worker *worker, Ladder *ladder, const Measure *measures, size_t count,
                      size_t shorter_than) {
    for (size_t i = 0; i < count; i++) {
        const Measure *measure = &measures[i];
        if (measure->decimals != 0 || !measure->wants_high || measure->allowed.high < LEAST_BOUND) {
            continue;
        }
        const Input *quartered = make_input(worker, ladder, &measure, 1, 2);
        if (quartered && input_size(quartered) < shorter_than) {
            *ARENA_PUSH(ladder->arena, ladder->sizes, ladder->size_count) = measure;
        }
    }
}

// A size is a measure that the input's length depends on, such as the n of a[n]. Where there is
// none, as when the input is one number, every measure with a large bound counts as a size.
static bool find_sizes(Worker *worker, Ladder *ladder) {
    size_t count = 0;
    const Measure *measures =
        coverage_measures(coverage_new(ladder->arena, &ladder->region), &count);
    const Input *largest = make_input(worker, ladder, NULL, 0, 0);
    if (!largest) {
        return false;
    }
    size_t full_length = input_size(largest);
    add_sizes(worker, ladder, measures, count, full_length - full_length / 20);
    ladder->input_grows = ladder->size_count > 0;
    if (!ladder->input_grows) {
        add_sizes(worker, ladder, measures, count, SIZE_MAX);
    }
    if (ladder->size_count == 0) {
        error_set(&worker->error, FAULT_INPUT,
                  _("--growth finds nothing in `input` that can grow"));
        return error_remedy(&worker->error, _("it needs a size whose bound is %d or more"),
                            LEAST_BOUND);
    }
    return true;
}

// A solution climbs no higher once it has crashed or been stopped.
static bool wants_run(const Growth *growth, size_t index, int pass) {
    if (index < growth->rung_count) {
        const Rung *rung = &growth->rungs[index];
        return !rung->stopped && (pass == 1 || rung->cpu_us < SLOW_RUN);
    }
    if (index > growth->rung_count || growth->failing_size > 0) {
        return false;
    }
    return index == 0 || !growth->rungs[index - 1].stopped;
}

// Times a solution on the worker's input, which is that of rung number `index`. The first run adds
// the rung. Later ones keep the quickest time, since noise only ever adds to it.
static void time_rung(Worker *worker, const Ladder *ladder, const Program *program, Growth *growth,
                      size_t index, double size) {
    Trial trial = test_trial(&worker->scratch, ladder->timing->results.problems, NULL, program);
    trial.checker_program = NULL;
    Outcome outcome =
        trial_run(worker, &trial, buffer_slice(&worker->input.bytes), (Slice){0}, NULL);
    // There is no answer, so WA here only means that it ended normally.
    VerdictSet timed = VERDICT_BIT(VERDICT_AC) | VERDICT_BIT(VERDICT_PC) | VERDICT_BIT(VERDICT_WA) |
                       VERDICT_BIT(VERDICT_TLE);
    bool is_new = index == growth->rung_count;
    double cpu_us = (double)MAX(outcome.cpu_us, 1);
    if (!verdict_in(outcome.untimed, timed)) {
        if (is_new) {
            growth->failing_size = size;
        }
    } else if (is_new) {
        *ARENA_PUSH(ladder->arena, growth->rungs, growth->rung_count) =
            (Rung){size, cpu_us, outcome.stopped};
    } else {
        growth->rungs[index].cpu_us = fmin(growth->rungs[index].cpu_us, cpu_us);
    }
}

// Where a solution's times on this ladder go, or null if it does not climb it.
static Growth *growth_on(const Ladder *ladder, size_t solution) {
    const SolutionResult *result = &ladder->timing->results.problems->solutions[solution];
    SolutionTiming *timing = &ladder->timing->solutions[solution];
    if (!result->program || (ladder->only && ladder->only != result)) {
        return NULL;
    }
    return ladder->only ? &timing->worst_growth : &timing->growth;
}

static void note_skipped(const Ladder *ladder, const char *sizes) {
    const char *inputs = _("random inputs");
    if (ladder->only) {
        inputs = arena_format(ladder->arena, _("the slowest recipe of %s"),
                              ladder->only->solution->name);
    }
    notes_add(ladder->arena, &ladder->timing->results.problems->notes, NOTE_WARNING,
              "growth_size_skipped",
              _("growth on %s leaves out %s = %s, where no valid input was drawn"), inputs,
              ladder->sizes[0]->name, sizes);
}

// One pass over the sizes, from the smallest, with every solution on each.
static bool climb_once(Worker *worker, const Ladder *ladder, int pass) {
    const ProblemResult *judged = ladder->timing->results.problems;
    Span allowed = ladder->sizes[0]->allowed;
    size_t index = 0;
    SCOPED_BUFFER Buffer skipped = {0};
    for (int halvings = MOST_HALVINGS; halvings >= 0; halvings--) {
        int64_t size = allowed.high >> halvings;
        if (size < MAX(SMALLEST_RUNG, allowed.low)) {
            continue;
        }
        bool drawn = false;
        if (!draw_rung(worker, ladder, halvings, &drawn)) {
            return false;
        }
        if (!drawn) {
            buffer_format(&skipped, "%s%lld", skipped.size ? ", " : "", (long long)size);
            continue;
        }
        for (size_t i = 0; i < judged->solution_count; i++) {
            const Program *program = judged->solutions[i].program;
            Growth *growth = growth_on(ladder, i);
            if (growth && wants_run(growth, index, pass)) {
                time_rung(worker, ladder, program, growth, index, (double)size);
            }
        }
        engine_advance(worker, 1);
        index++;
    }
    if (pass == 0 && skipped.size) {
        note_skipped(ladder, buffer_string(&skipped));
    }
    return true;
}

// Whole passes are repeated, and not each rung by itself, so that a moment in which the machine is
// busy cannot spoil all the times of one rung.
static bool climb(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Ladder *ladder = context;
    if (!ladder->only && !find_sizes(worker, ladder)) {
        return false;
    }
    for (int pass = 0; pass < PASSES; pass++) {
        if (!climb_once(worker, ladder, pass)) {
            return false;
        }
    }
    return true;
}

// Looks for a solution's slowest input, and times its recipe at the sizes of the ladder.
static bool climb_worst(Engine *engine, Ladder ladder, size_t solution, int64_t search_us,
                        Error *error) {
    const ProblemResult *judged = ladder.timing->results.problems;
    SolutionTiming *timing = &ladder.timing->solutions[solution];
    ladder.only = &judged->solutions[solution];
    SlowRequest request = {.gate = test_gate(ladder.arena, judged),
                           .solution = ladder.only->solution,
                           .trial = test_trial(ladder.arena, judged, NULL, ladder.only->program),
                           .subtask = ladder.subtask,
                           .seed = ladder.seed,
                           .time_limit_us = search_us};
    SlowResult found;
    if (!slow_search(engine, ladder.arena, &request, &found, error)) {
        return false;
    }
    if (!found.slowest.recipe) {
        notes_add(ladder.arena, &ladder.timing->results.problems->notes, NOTE_WARNING,
                  "growth_size_skipped",
                  _("%s has no worst case, since no valid input of full size was drawn: %s"),
                  ladder.only->solution->name, found.refusal);
        return true;
    }
    timing->worst_entry = slow_entry(ladder.arena, judged->problem, &found, &found.slowest);
    ladder.recipe = *found.slowest.recipe;
    ladder.seed = found.slowest.seed;
    engine_begin(engine, "sizes timed", 0);
    if (!engine_team(engine, 1, climb, &ladder, error)) {
        return false;
    }
    growth_fit(&timing->worst_growth, (double)judged->limits.time_us, ladder.input_grows);
    return true;
}

bool timing_growth(Engine *engine, Arena *arena, GrowthOptions options, Timing *timing,
                   Error *error) {
    size_t subtask = options.subtask;
    const ProblemResult *judged = timing->results.problems;
    const Problem *problem = judged->problem;
    const Facts *within = subtask ? problem->subtasks[subtask - 1].facts : NULL;
    Ladder ladder = {.arena = arena,
                     .timing = timing,
                     .region = {.grammar = problem->grammar, .within = within},
                     .subtask = subtask,
                     .seed = options.seed,
                     .recipe = {.size = SIZE_LARGEST}};
    engine_begin(engine, "sizes timed", 0);
    if (!engine_team(engine, 1, climb, &ladder, error)) {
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
        growth_fit(&timing->solutions[i].growth, (double)judged->limits.time_us,
                   ladder.input_grows);
        if (options.worst_search_us && judged->solutions[i].program &&
            !climb_worst(engine, ladder, i, options.worst_search_us, error)) {
            return false;
        }
    }
    return true;
}
