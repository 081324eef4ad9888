#include "search/stress.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "judge/build_plan.h"
#include "search/search.h"
#include "search/shrink.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

#include <string.h>

enum {
    MOST_NUMBERS = 1000, // that stand for $i in one generator
    LEAST_PATIENCE = 100 * MILLISECOND,
    MOST_PATIENCE = SECOND,
};

typedef struct {
    Engine *engine;
    Arena *arena;
    const StressRequest *request;
    StressResult *result;
    Error *error;
    StressSetup setup;
} Stress;

// Setting up

static bool takes(const Tool *generator, const char *placeholder) {
    for (const char *const *argument = generator->arguments; argument && *argument; argument++) {
        if (strstr(*argument, placeholder)) {
            return true;
        }
    }
    return false;
}

// A generator that takes no seed would give the same input in every round, so it is left out.
static bool choose_generators(Stress *stress) {
    const StressRequest *request = stress->request;
    const Problem *problem = request->problem;
    StressSetup *setup = &stress->setup;
    setup->uses_grammar = problem->grammar && !request->generator.path;
    if (request->from) {
        return true;
    }
    Tool *generators = NULL;
    size_t candidate_count = request->generator.path ? 1 : problem->entry_count;
    for (size_t i = 0; i < candidate_count; i++) {
        Tool candidate =
            request->generator.path ? request->generator : problem->entries[i].generator;
        if (candidate.path && takes(&candidate, "$seed")) {
            // Each value of $i gets its turn, since it may pick a kind of input.
            size_t count = request->generator.path ? 1 : problem->entries[i].count;
            count = takes(&candidate, "$i") ? MIN(count, MOST_NUMBERS) : 1;
            for (size_t number = 1; number <= count; number++) {
                *ARENA_PUSH(stress->arena, generators, setup->generator_count) =
                    generator_numbered(stress->arena, &candidate, number);
            }
        }
    }
    setup->generators = generators;
    if (!setup->uses_grammar && setup->generator_count == 0) {
        error_in(stress->error, problem->path, _("there is no way to make new inputs"));
        return error_remedy(
            stress->error,
            _("describe them under `input`, or give a generator that takes $seed, as "
              "in --gen 'gen.py $seed'"));
    }
    return true;
}

static bool is_under_test(const StressRequest *request, const Solution *solution) {
    return file_is_same(solution->path, request->solution.path);
}

// The one given with --against, or else the naive one, or else the main one. The naive one is
// itself tested against the main one.
static const Solution *choose_trusted(const StressRequest *request) {
    const Solution *naive = problem_solution(request->problem, SOLUTION_NAIVE);
    const Solution *main = problem_solution(request->problem, SOLUTION_MAIN);
    if (request->against) {
        return request->against;
    }
    if (!naive || (main && is_under_test(request, naive))) {
        return main;
    }
    return naive;
}

// A task that needs no answers may use them all the same. They are then the main solution's, as in
// judging, unless --against names another.
static void choose_optional_reference(Stress *stress) {
    const StressRequest *request = stress->request;
    const Problem *problem = request->problem;
    const TaskType *type = task_type(problem->task);
    if (!request->against) {
        stress->result->trusted =
            task_wants_answers(problem) ? problem_solution(problem, SOLUTION_MAIN) : NULL;
    } else if (type->can_use_answers && type->can_use_answers(problem)) {
        stress->result->trusted = request->against;
    } else {
        notes_add(stress->arena, &stress->result->notes, NOTE_WARNING, "against_unused",
                  _("%s is not run, since the %s rules without an answer"), request->against->name,
                  type->tool_role);
    }
}

static bool choose_references(Stress *stress) {
    const StressRequest *request = stress->request;
    StressResult *result = stress->result;
    bool lacks_answers =
        task_wants_answers(request->problem) && !problem_solution(request->problem, SOLUTION_MAIN);
    if (!task_type(request->problem->task)->needs_answers && !lacks_answers) {
        choose_optional_reference(stress);
        return true;
    }
    result->trusted = choose_trusted(request);
    if (!result->trusted) {
        error_in(stress->error, request->problem->path, _("there is no solution to compare with"));
        return error_remedy(stress->error,
                            _("name one with --against, or list one with `role: naive`"));
    }
    if (is_under_test(request, result->trusted)) {
        notes_add(
            stress->arena, &result->notes, NOTE_WARNING, "compared_with_itself",
            _("%s is compared with itself, which finds no wrong answers; add a naive solution"),
            request->solution.name);
    }
    const Solution *main = problem_solution(request->problem, SOLUTION_MAIN);
    if (main && !request->against && main != result->trusted && !is_under_test(request, main)) {
        result->fallback = main;
    }
    return true;
}

// The main solution or, for want of one, the trusted one.
static const Solution *choose_promiser(const Stress *stress) {
    const Problem *problem = stress->request->problem;
    const Solution *main = problem_solution(problem, SOLUTION_MAIN);
    if (!problem_has_promises(problem)) {
        return NULL;
    }
    return main ? main : stress->result->trusted;
}

// Most faults show in the first rounds. So the fast builds are put off until ordinary runs have
// taken about as long as they will, which is judged by the builds so far.
static void prepare_fast_runs(Stress *stress, const SolutionResult *built, int64_t build_us) {
    const StressRequest *request = stress->request;
    const TaskType *type = task_type(request->problem->task);
    StressSetup *setup = &stress->setup;
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        stress->result->ways[i].solution = built[i].solution;
        if (built[i].solution) {
            setup->programs[i] = checked_new(
                built[i].program, type->solution_build(request->problem, built[i].solution));
        }
    }
    if (!request->no_fast && !request->sanitize && !setup->trial.task_program) {
        setup->patience_us = MIN(MAX(build_us, LEAST_PATIENCE), MOST_PATIENCE);
    }
}

static bool build_programs(Stress *stress) {
    enum { PROMISER = STRESS_PROGRAM_COUNT, SOLUTION_COUNT };
    int64_t start = clock_now();
    const Problem *problem = stress->request->problem;
    StressSetup *setup = &stress->setup;
    SolutionResult built[SOLUTION_COUNT] = {
        [STRESS_TESTED] = {.solution = &stress->request->solution},
        [STRESS_TRUSTED] = {.solution = stress->result->trusted},
        [STRESS_FALLBACK] = {.solution = stress->result->fallback},
        [PROMISER] = {.solution = choose_promiser(stress)},
    };
    BuildPlan plan = {
        .arena = stress->arena, .purpose = PURPOSE_JUDGE, .sanitize = stress->request->sanitize};
    for (size_t i = 0; i < SOLUTION_COUNT; i++) {
        if (built[i].solution) {
            build_plan_add_solution(&plan, problem, &built[i]);
        }
    }
    build_plan_add_judges(&plan, problem, &setup->toolbox);
    build_plan_add_input_tools(&plan, problem, &setup->toolbox);
    for (size_t i = 0; i < setup->generator_count; i++) {
        build_plan_add_tool(&plan, &setup->generators[i], "generator", &setup->toolbox);
    }
    if (!build_plan_run(&plan, stress->engine, stress->error)) {
        return false;
    }
    for (size_t i = 0; i < SOLUTION_COUNT; i++) {
        if (built[i].solution && !built[i].program) {
            bool is_finding = i == STRESS_TESTED && built[i].verdict == VERDICT_CE;
            return error_set(stress->error, is_finding ? FAULT_FINDING : FAULT_JUDGE,
                             _("%s cannot be compiled (%s):\n%s"), built[i].solution->name,
                             verdict_names[built[i].verdict],
                             built[i].message ? translate_message(stress->arena, built[i].message)
                                              : "");
        }
    }
    setup->trial =
        trial_new(stress->arena, problem, &setup->toolbox, NULL, built[STRESS_TESTED].program);
    setup->trusted = built[STRESS_TRUSTED].program;
    setup->trusted_is_fast =
        built[STRESS_TRUSTED].solution && built[STRESS_TRUSTED].solution->role == SOLUTION_MAIN;
    setup->fallback = built[STRESS_FALLBACK].program;
    setup->promiser = built[PROMISER].program;
    prepare_fast_runs(stress, built, clock_now() - start);
    return true;
}

// Finding a failure

// Plays the file that --from names.
static bool play_given_file(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Stress *stress = context;
    const Grammar *grammar = stress->setup.problem->grammar;
    const char *path = stress->request->from;
    Blob blob;
    if (!blob_read(worker, path, &worker->input, &blob)) {
        return false;
    }
    worker->input.digest = (Digest){0}; // shrinking is about to put other bytes there
    Source source = {path, buffer_slice(&worker->input.bytes)};
    if (grammar && !input_read(&worker->scratch, grammar, &source, NULL, &worker->error)) {
        worker->error.fault = FAULT_FINDING;
        return false;
    }
    RoundResult played;
    if (!search_play_input(worker, &stress->setup, stress->result, &played)) {
        return false;
    }
    if (played.end == ROUND_REJECTED) {
        return error_set(&worker->error, FAULT_FINDING, _("%s is not a valid input: %s"), path,
                         played.reason);
    }
    stress->result->rounds = 1;
    stress->result->ends[played.end].count = 1;
    return true;
}

static bool find_and_shrink(Stress *stress) {
    Engine *engine = stress->engine;
    const StressRequest *request = stress->request;
    SearchLimits limits = {.round_limit = request->round_limit,
                           .time_limit_us = request->time_limit_us};
    if (request->only_round) {
        limits = (SearchLimits){.first_round = request->only_round - 1, .round_limit = 1};
    }
    bool done = request->from
                    ? engine_team(engine, 1, play_given_file, stress, stress->error)
                    : search_rounds(engine, &stress->setup, limits, stress->result, stress->error);
    if (!done || !stress->result->found || !stress->setup.problem->grammar) {
        return done;
    }
    engine_begin(engine, "steps tried in shrinking", 0);
    done = shrink_failure(engine, &stress->setup, stress->result, stress->error);
    stress->result->shrinking_failed = !done;
    return done;
}

static void note_ways(const Stress *stress) {
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        const CheckedProgram *program = stress->setup.programs[i];
        ProgramWay *way = &stress->result->ways[i];
        way->way = program ? fast_program_way(program->batches) : FAST_PLAIN;
        if (program && atomic_load(&program->differed)) {
            notes_add(
                stress->arena, &stress->result->notes, NOTE_WARNING, "fast_rounds_off",
                _("a fast round of %s differed from an ordinary run, so it was started afresh "
                  "for each input from then on; it may use a clock, chance or unset memory"),
                way->solution->name);
        }
    }
}

// Adds a warning for each cause of rounds in which no output was checked.
static void note_unchecked_rounds(const Stress *stress, Notes *notes) {
    Arena *arena = stress->arena;
    const RoundTally *ends = stress->result->ends;
    size_t count = ends[ROUND_UNANSWERED].count;
    if (count) {
        notes_add(arena, notes, NOTE_WARNING, "unanswered_rounds",
                  ngettext_("in %zu round no trusted solution finished, so only time, memory and "
                            "crashes were checked",
                            "in %zu rounds no trusted solution finished, so only time, memory and "
                            "crashes were checked",
                            count),
                  count);
    }
    count = ends[ROUND_REJECTED].count;
    if (count) {
        notes_add(arena, notes, NOTE_WARNING, "rejected_rounds",
                  _("%zu inputs were not valid, and were passed over; the first: %s"), count,
                  ends[ROUND_REJECTED].reason);
    }
    count = ends[ROUND_OUTSIDE].count;
    if (count) {
        notes_add(arena, notes, NOTE_WARNING, "rounds_outside_subtask",
                  ngettext_("in %zu round the generator's input was not in subtask %zu",
                            "in %zu rounds the generator's input was not in subtask %zu", count),
                  count, stress->setup.subtask);
    }
    count = ends[ROUND_UNMADE].count;
    if (count) {
        notes_add(arena, notes, NOTE_WARNING, "ungenerated_rounds",
                  ngettext_("in %zu round setjudge could not generate an input; the first: %s",
                            "in %zu rounds setjudge could not generate an input; the first: %s",
                            count),
                  count, ends[ROUND_UNMADE].reason);
    }
}

// If no round at all was checked, it is an error, so that the user does not take "no failure found"
// for good news.
static bool report_unchecked_rounds(const Stress *stress) {
    StressResult *result = stress->result;
    Notes causes = {0};
    note_unchecked_rounds(stress, &causes);
    size_t checked = result->ends[ROUND_PASSED].count + result->ends[ROUND_FAILED].count;
    if (checked || causes.count == 0) {
        notes_append(stress->arena, &result->notes, &causes);
        return true;
    }
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < causes.count; i++) {
        buffer_format(&text, "%s%s", i ? _(". Also, ") : "", causes.items[i].message);
    }
    error_set(stress->error, FAULT_JUDGE, _("nothing could be compared: %s"), buffer_string(&text));
    if (result->trusted && result->ends[ROUND_UNANSWERED].count) {
        return error_remedy(stress->error,
                            _("%s answered none: mend it, or narrow the inputs with --subtask"),
                            result->trusted->name);
    }
    return error_remedy(stress->error,
                        _("mend what makes the inputs, or give a generator with --gen"));
}

bool stress_run(Engine *engine, Arena *arena, const StressRequest *request, StressResult *result,
                Error *error) {
    const Problem *problem = request->problem;
    *result = (StressResult){.has_output = task_type(problem->task)->has_output};
    Stress stress = {.engine = engine,
                     .arena = arena,
                     .request = request,
                     .result = result,
                     .error = error,
                     .setup = {.problem = problem,
                               .subtask = request->subtask,
                               .seed = request->seed,
                               .has_time_limit = request->time_limit_us != 0,
                               .adds_final_newline = problem->rules.adds_final_newline}};
    if (!choose_generators(&stress) || !choose_references(&stress) || !build_programs(&stress)) {
        return false;
    }
    stress_setup_prepare(arena, &stress.setup);
    bool done = find_and_shrink(&stress);
    engine_begin(engine, NULL, 0);
    note_ways(&stress);
    stress_setup_free(&stress.setup);
    notes_append(arena, &result->notes, &engine->notes);
    return done && report_unchecked_rounds(&stress);
}
