#include "search/harden/prepare.h"

#include "base/file.h"
#include "base/translate.h"
#include "judge/test_run.h"
#include "search/harden/job/runs.h"
#include "trial/tasks/task_type.h"

#include <string.h>

enum {
    MOST_NUMBERS = 1000, // that stand for $i in one generator
    SOURCE_LIMIT = 16 * MIB,
    // Each mutant has to be compiled, so a short search gets fewer.
    LEAST_MUTANTS = 24,
    MOST_MUTANTS = 120,
    MUTANTS_PER_SECOND = 2,
    ROUNDS_PER_MUTANT = 100,
    MUTANTS_SEED = 1, // whatever --seed is, so that two runs' scores can be compared
};

static bool takes(const Tool *generator, const char *placeholder) {
    for (const char *const *argument = generator->arguments; argument && *argument; argument++) {
        if (strstr(*argument, placeholder)) {
            return true;
        }
    }
    return false;
}

// A generator that takes no seed has given all that it can.
static void list_generators(Hardening *hardening) {
    const Problem *problem = hardening->problem;
    Arena *arena = hardening->arena;
    size_t count = 0;
    for (const TestEntry *entry = problem->entries; entry < problem->entries + problem->entry_count;
         entry++) {
        if (!entry->generator.path || !takes(&entry->generator, "$seed")) {
            continue;
        }
        size_t numbers = takes(&entry->generator, "$i") ? MIN(entry->count, MOST_NUMBERS) : 1;
        for (size_t number = 1; number <= numbers; number++) {
            *ARENA_PUSH(arena, hardening->generators, count) = (GeneratorSource){entry, number};
        }
    }
    Tool *tools = ARENA_NEW(arena, Tool, count);
    size_t *subtasks = ARENA_NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        const TestEntry *entry = hardening->generators[i].entry;
        tools[i] = generator_numbered(arena, &entry->generator, hardening->generators[i].number);
        // Where nothing can tell an input's subtasks, they are those of its entry.
        bool can_tell = problem->grammar || problem_runs_for_membership(problem);
        subtasks[i] = entry->subtask || can_tell ? entry->subtask : problem->subtask_count;
    }
    hardening->setup.base.generators = tools;
    hardening->setup.base.generator_count = count;
    hardening->setup.generator_subtasks = subtasks;
}

bool prepare_sources(Hardening *hardening) {
    const Problem *problem = hardening->problem;
    if (!problem_solution(problem, SOLUTION_MAIN)) {
        error_in(hardening->error, problem->path, _("no solution has `role: main` to go by"));
        return error_remedy(hardening->error,
                            _("list one under `solutions`: {file: main.cpp, role: main}"));
    }
    list_generators(hardening);
    if (!problem->grammar && hardening->setup.base.generator_count == 0) {
        error_in(hardening->error, problem->path, _("there is no way to make new inputs"));
        return error_remedy(hardening->error, _("describe them under `input`, or list a generator "
                                                "that takes a seed: {run: gen.py $seed}"));
    }
    return true;
}

static size_t add_rival(Hardening *hardening, RivalRole role, size_t index,
                        const Program *program) {
    HardenSetup *setup = &hardening->setup;
    *ARENA_PUSH(hardening->arena, setup->rivals, setup->rival_count) =
        (Rival){.role = role, .index = index, .program = program};
    return setup->rival_count - 1;
}

static void list_solutions(Hardening *hardening) {
    const ProblemResult *before = hardening->before;
    for (size_t i = 0; i < before->solution_count; i++) {
        const SolutionResult *result = &before->solutions[i];
        if (result == hardening->main) {
            continue;
        }
        if (!result->program) {
            notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, "not_compiled",
                      _("%s could not be built, so it is left out of the search"),
                      result->solution->name);
            continue;
        }
        if (solution_is_trusted(hardening->problem, result->solution)) {
            add_rival(hardening, RIVAL_TRUSTED, i, result->program);
        } else if (result->solution->role == SOLUTION_NAIVE) {
            add_rival(hardening, RIVAL_NAIVE, i, result->program);
        }
        Goal goal;
        if (goal_init(hardening->arena, before, result, &goal)) {
            goal.rival = add_rival(hardening, RIVAL_TARGET, i, result->program);
            *ARENA_PUSH(hardening->arena, hardening->goals, hardening->goal_count) = goal;
        }
    }
}

static BuildRequest build_request(const Hardening *hardening, const SolutionResult *result) {
    return task_type(hardening->problem->task)
        ->solution_build(hardening->problem, result->solution);
}

// The last index is the main solution's. A program whose fast build fails keeps to ordinary runs.
static bool build_fast(Worker *worker, void *context, size_t index) {
    Hardening *hardening = context;
    HardenSetup *setup = &hardening->setup;
    Rival *rival = index < setup->rival_count ? &setup->rivals[index] : NULL;
    BuildRequest request = build_request(
        hardening, rival ? &hardening->before->solutions[rival->index] : hardening->main);
    request.fast = true;
    request.coverage = !rival;
    Error ignored;
    const Program *fast = program_build(worker->runner, &request, &ignored);
    fast = fast && program_info(fast)->compiled ? fast : NULL;
    if (rival) {
        rival->fast = fast;
    } else {
        checked_use_fast(setup->base.programs[STRESS_TESTED], fast);
    }
    return true;
}

static size_t mutants_wanted(const HardenRequest *request) {
    uint64_t wanted = request->round_limit
                          ? request->round_limit / ROUNDS_PER_MUTANT
                          : (uint64_t)(request->time_limit_us / SECOND) * MUTANTS_PER_SECOND;
    return (size_t)MIN(MAX(wanted, LEAST_MUTANTS), MOST_MUTANTS);
}

// A program finds out on its first input whether batches can serve it.
static bool try_a_batch(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    const Hardening *hardening = context;
    const ProblemResult *before = hardening->before;
    const Test *smallest = before->tests;
    for (size_t t = 1; t < before->test_count; t++) {
        smallest =
            before->tests[t].input.size < smallest->input.size ? &before->tests[t] : smallest;
    }
    if (!blob_load(worker, &smallest->input, &worker->input)) {
        return false;
    }
    Harvest harvest = {0};
    Prospect prospect = {.text = buffer_slice(&worker->input.bytes)};
    bool done = runs_answer(
        &(JobRun){.worker = worker, .setup = &hardening->setup, .harvest = &harvest}, &prospect, 1);
    arena_free(&harvest.arena);
    return done;
}

static bool add_mutants(Hardening *hardening) {
    const HardenRequest *request = hardening->request;
    const CheckedProgram *main = hardening->setup.base.programs[STRESS_TESTED];
    if (checked_is_fast(main) && hardening->before->test_count &&
        !engine_team(hardening->engine, 1, try_a_batch, hardening, hardening->error)) {
        return false;
    }
    BuildRequest original = build_request(hardening, hardening->main);
    original.fast = checked_is_fast(main);
    hardening->mutants =
        mutants_make(hardening->arena, request->languages, original.path,
                     mutants_callers(hardening->arena, hardening->problem), mutants_wanted(request),
                     MUTANTS_SEED, &hardening->mutant_count);
    if (!mutants_build(hardening->engine, &original, hardening->mutants, &hardening->mutant_count,
                       hardening->error)) {
        return false;
    }
    for (size_t m = 0; m < hardening->mutant_count; m++) {
        const Mutant *mutant = &hardening->mutants[m];
        size_t rival =
            add_rival(hardening, RIVAL_MUTANT, m, mutant->program ? mutant->program : mutant->fast);
        hardening->setup.rivals[rival].fast = mutant->fast;
    }
    if (hardening->mutant_count == 0) {
        notes_add(hardening->arena, &hardening->result->notes, NOTE_ASSUMED, "no_mutants",
                  _("no mutants could be made of %s, so tests are chosen by the other signals"),
                  solution_short_name(hardening->before, hardening->main));
    }
    return true;
}

// From the main solution and those that are to be stopped, since a wrong solution's special cases
// are often its own. A constant that several have is drawn more often. A program of several files
// gives none.
static void gather_literals(Hardening *hardening) {
    Arena *arena = hardening->arena;
    int64_t *numbers = NULL;
    const char **words = NULL;
    Slice callers = mutants_callers(arena, hardening->problem);
    Literals *all = &hardening->setup.literals;
    for (size_t i = 0; i <= hardening->goal_count; i++) {
        const SolutionResult *result = i ? hardening->goals[i - 1].result : hardening->main;
        Error ignored;
        const Source *source =
            file_read_source(arena, result->solution->path, SOURCE_LIMIT, &ignored);
        Literals own = source ? literals_gather(arena, source, callers) : (Literals){0};
        for (size_t n = 0; n < own.number_count; n++) {
            *ARENA_PUSH(arena, numbers, all->number_count) = own.numbers[n];
        }
        for (size_t w = 0; w < own.word_count; w++) {
            *ARENA_PUSH(arena, words, all->word_count) = own.words[w];
        }
    }
    all->numbers = numbers;
    all->words = words;
}

bool prepare_programs(Hardening *hardening) {
    const Problem *problem = hardening->problem;
    StressSetup *base = &hardening->setup.base;
    const Program *main = hardening->main->program;
    base->problem = problem;
    base->toolbox = hardening->before->toolbox;
    base->trial = test_trial(hardening->arena, hardening->before, NULL, main);
    base->promiser = problem_has_promises(problem) ? main : NULL;
    base->programs[STRESS_TESTED] = checked_new(main, (BuildRequest){0});
    list_solutions(hardening);
    gather_literals(hardening);
    size_t builds = hardening->setup.rival_count + 1;
    engine_begin(hardening->engine, "compiling for fast rounds", builds);
    if (!base->trial.task_program &&
        !engine_each(hardening->engine, builds, build_fast, hardening, hardening->error)) {
        return false;
    }
    hardening->first_mutant = hardening->setup.rival_count;
    if (!add_mutants(hardening)) {
        return false;
    }
    harden_setup_prepare(hardening->arena, &hardening->setup);
    return true;
}
