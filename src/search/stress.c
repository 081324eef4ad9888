#include "search/stress.h"

#include "base/file.h"
#include "judge/stages.h"

#include <string.h>

typedef struct {
    const StressRequest *request;
    StressResult *result;
    Duel duel;
} Stress;

static bool choose_references(Arena *arena, const StressRequest *request, StressResult *result,
                              Error *error) {
    const Solution *naive = problem_solution(request->problem, SOLUTION_NAIVE);
    const Solution *main = problem_solution(request->problem, SOLUTION_MAIN);
    if (request->problem->interactor.path) {
        return true;
    }
    naive = naive && main && file_is_same(naive->path, request->solution.path) ? NULL : naive;
    result->trusted = request->against ? request->against : naive ? naive : main;
    if (!result->trusted) {
        error_in(error, request->problem->path, "there is no solution to compare with");
        return error_remedy(error, "name one with --against, or list one with `role: naive`");
    }
    if (file_is_same(result->trusted->path, request->solution.path)) {
        notes_add(arena, &result->notes, NOTE_WARNING, "compared_with_itself",
                  "%s is compared with itself, which finds no wrong answers; add a naive solution",
                  request->solution.name);
    }
    if (main && !request->against && main != result->trusted &&
        !file_is_same(main->path, request->solution.path)) {
        result->fallback = main;
    }
    return true;
}

static bool takes_seed(const Tool *generator) {
    for (const char *const *argument = generator->arguments; argument && *argument; argument++) {
        if (strstr(*argument, "$seed")) {
            return true;
        }
    }
    return false;
}

// A copy of the problem whose only entries are the generators that the search will use.
static Problem *choose_generators(Arena *arena, const StressRequest *request, Duel *duel,
                                  Error *error) {
    const Problem *problem = request->problem;
    Problem *copy = ARENA_NEW(arena, Problem, 1);
    Tool *generators = NULL;
    *copy = *problem;
    copy->entry_count = 0;
    duel->uses_grammar = problem->grammar && !request->generator.path;
    for (size_t i = 0; i < (request->generator.path ? 1 : problem->entry_count); i++) {
        Tool generator =
            request->generator.path ? request->generator : problem->entries[i].generator;
        if (!request->from && generator.path && takes_seed(&generator)) {
            *ARENA_PUSH(arena, generators, duel->generator_count) = generator;
            problem_add_entry(arena, copy, ENTRY_PROGRAM, "stress")->generator = generator;
        }
    }
    duel->generators = generators;
    if (!duel->uses_grammar && duel->generator_count == 0 && !request->from) {
        error_in(error, problem->path, "there is no way to make new inputs");
        error_remedy(error, "describe them under `input`, or give a generator that takes $seed, as "
                            "in --gen 'gen.py $seed'");
        return NULL;
    }
    return copy;
}

static bool build(Judging *judging, Stress *stress, Problem *problem) {
    const Solution *sources[] = {&stress->request->solution, stress->result->trusted,
                                 stress->result->fallback};
    SolutionResult built[COUNT_OF(sources)] = {0};
    ProblemResult judged = {.problem = problem, .solutions = built};
    for (; judged.solution_count < COUNT_OF(sources) && sources[judged.solution_count];
         judged.solution_count++) {
        built[judged.solution_count].solution = sources[judged.solution_count];
    }
    *judging->results = (Results){.problems = &judged, .problem_count = 1};
    bool done = stage_build(judging);
    *judging->results = (Results){0};
    for (size_t i = 0; done && i < COUNT_OF(built) && built[i].solution; i++) {
        bool own_fault = i == 0 && built[i].verdict == VERDICT_CE;
        done = built[i].program ||
               error_set(judging->error, own_fault ? FAULT_FINDING : FAULT_JUDGE,
                         "%s cannot be compiled (%s):\n%s", built[i].solution->name,
                         verdict_names[built[i].verdict], built[i].message ? built[i].message : "");
    }
    Duel *duel = &stress->duel;
    duel->toolbox = judged.toolbox;
    duel->trial = judging_trial(judging->arena, &judged, &(TestEntry){0}, built[0].program);
    duel->trusted = built[1].program;
    duel->trusted_is_fast = sources[1] && sources[1]->role == SOLUTION_MAIN;
    duel->fallback = built[2].program;
    return done;
}

// Plays the input in the worker's buffer with all the time there is, and keeps it if it fails.
static bool replay(Worker *worker, Stress *stress, Bout *bout) {
    if (!duel_play(worker, &stress->duel, &(Patience){.unhurried = true}, bout)) {
        return false;
    }
    stress->result->found = bout->end == BOUT_FAILED;
    if (stress->result->found) {
        counterexample_take(&stress->result->failure, worker, bout);
    }
    return true;
}

static bool play_given(Worker *worker, void *context, size_t member) {
    (void)member;
    Stress *stress = context;
    const Grammar *grammar = stress->duel.problem->grammar;
    const char *path = stress->request->from;
    Blob blob;
    Bout bout;
    if (!blob_read(worker, path, &worker->input, &blob)) {
        return false;
    }
    worker->input.digest = (Digest){0};
    Source source = {path, buffer_slice(&worker->input.bytes)};
    if (grammar && !input_read(&worker->scratch, grammar, &source, NULL, &worker->error)) {
        worker->error.fault = FAULT_FINDING;
        return false;
    }
    if (!replay(worker, stress, &bout)) {
        return false;
    }
    stress->result->rounds = 1;
    stress->result->unanswered = bout.end == BOUT_UNANSWERED;
    return bout.end != BOUT_REJECTED ||
           error_set(&worker->error, FAULT_FINDING, "the validator refuses %s", path);
}

static bool confirm_alone(Worker *worker, void *context, size_t member) {
    (void)member;
    Stress *stress = context;
    worker->input.bytes.size = 0;
    buffer_add(&worker->input.bytes, buffer_slice(&stress->result->failure.input));
    return replay(worker, stress, &(Bout){0});
}

static bool search(Engine *engine, Stress *stress, Error *error) {
    StressResult *result = stress->result;
    for (size_t first_round = 0;; first_round = result->round + 1) {
        if (!stress_search(engine, &stress->duel, stress->request, first_round, result, error)) {
            return false;
        }
        const Outcome *outcome = &result->failure.outcome;
        if (!result->found || outcome->verdict != VERDICT_TLE || outcome->stopped) {
            return true;
        }
        // A near miss may be the neighbours' doing.
        bool confirmed = engine_team(engine, 1, confirm_alone, stress, error);
        if (!confirmed || result->found) {
            return confirmed;
        }
    }
}

static bool shrink(Worker *worker, void *context, size_t member) {
    (void)member;
    Stress *stress = context;
    return stress_shrink(worker, &stress->duel, stress->result);
}

// A search that compared nothing must not pass for one that found nothing.
static bool note_blind_rounds(Arena *arena, StressResult *result, Error *error) {
    if (!result->found && result->rounds &&
        result->rejected + result->unanswered == result->rounds) {
        error_set(error, FAULT_JUDGE,
                  "nothing could be compared: %zu inputs were invalid, and %s "
                  "answered none of the other %zu",
                  result->rejected, result->trusted ? result->trusted->name : "the interactor",
                  result->unanswered);
        return error_remedy(error, "narrow the inputs with --subtask, or mend that program");
    }
    if (result->unanswered) {
        notes_add(arena, &result->notes, NOTE_WARNING, "unanswered_rounds",
                  "in %zu rounds no trusted solution finished, so only time, memory and crashes "
                  "were checked",
                  result->unanswered);
    }
    if (result->rejected) {
        notes_add(arena, &result->notes, NOTE_WARNING, "rejected_rounds",
                  "%zu inputs were not valid, and were passed over", result->rejected);
    }
    return true;
}

bool stress_run(Engine *engine, Arena *arena, const StressRequest *request, StressResult *result,
                Error *error) {
    *result = (StressResult){.has_output = request->problem->task == TASK_BATCH};
    Stress stress = {request, result, {.subtask = request->subtask, .seed = request->seed}};
    JudgeOptions options = {.purpose = PURPOSE_JUDGE, .sanitize = request->sanitize};
    Judging judging = {engine, arena, &options, &(Results){0}, error};
    Problem *problem = choose_generators(arena, request, &stress.duel, error);
    stress.duel.problem = problem;
    if (!problem || !choose_references(arena, request, result, error) ||
        !build(&judging, &stress, problem)) {
        return false;
    }
    duel_prepare(arena, &stress.duel);
    bool done = request->from ? engine_team(engine, 1, play_given, &stress, error)
                              : search(engine, &stress, error);
    if (done && result->found && problem->grammar) {
        engine_begin(engine, "steps tried in shrinking", 0);
        done = engine_team(engine, 1, shrink, &stress, error);
    }
    engine_begin(engine, NULL, 0);
    notes_append(arena, &result->notes, &engine->notes);
    return done && note_blind_rounds(arena, result, error);
}

void stress_result_free(StressResult *result) {
    buffer_free(&result->failure.input);
    buffer_free(&result->failure.answer);
    buffer_free(&result->failure.output);
    buffer_free(&result->failure.message);
}
