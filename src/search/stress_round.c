#include "search/stress_round.h"

#include "base/path.h"

// Most rounds are tiny, since most faults show there and such rounds are cheap. The rest climb in
// three steps, each rarer and larger, the last of them maximal.
enum {
    GROWING_ROUNDS = 200,
    TINY_CAP = 12,
    SMALL_EVERY = 8,
    SMALL_CAP = 256,
    MEDIUM_EVERY = 128,
    MEDIUM_CAP = 16384,
    LARGE_EVERY = 1024,
    FIRST_LARGE_ROUND = 255,
    GENERATOR_EVERY = 2048,
    OTHER_REGION_EVERY = 5,
};

enum { LEAST_BUDGET = 10 * MILLISECOND, SMALL_INPUT = 4 * KIB, PATIENCE_SHARE = 4 };

static void add_region(Arena *arena, Duel *duel, const Facts *facts) {
    *ARENA_PUSH(arena, duel->regions, duel->region_count) =
        (Region){duel->problem->grammar, facts, NULL, 0};
}

void duel_prepare(Arena *arena, Duel *duel) {
    const Problem *problem = duel->problem;
    if (!problem->grammar) {
        return;
    }
    size_t widest = duel->subtask ? duel->subtask - 1 : problem->subtask_count - 1;
    for (size_t s = 0; s < problem->subtask_count && !duel->subtask; s++) {
        widest = problem->subtasks[s].facts ? widest : s;
    }
    add_region(arena, duel, problem->subtasks[widest].facts);
    for (size_t s = 0; s < problem->subtask_count && !duel->subtask; s++) {
        if (s != widest && problem->subtasks[s].facts) {
            add_region(arena, duel, problem->subtasks[s].facts);
        }
    }
    size_t count = 0;
    const Recipe *plan = duel->uses_grammar ? plan_default(arena, duel->regions, &count) : NULL;
    Recipe *large = NULL;
    *ARENA_PUSH(arena, large, duel->large_count) = (Recipe){.size = SIZE_LARGEST};
    for (size_t i = 0; i < count; i++) {
        if (slice_starts_with(slice_of(plan[i].name), "max-")) {
            *ARENA_PUSH(arena, large, duel->large_count) = plan[i];
        }
    }
    duel->large_recipes = large;
}

// On a log scale from `low` to `high`.
static size_t cap_between(size_t low, size_t high, uint64_t dice) {
    size_t doublings = (size_t)(__builtin_clzll(low) - __builtin_clzll(high));
    size_t floor = low << dice % doublings;
    return floor + (dice >> 8) % floor;
}

static size_t size_cap(size_t round, uint64_t dice) {
    if (round < GROWING_ROUNDS) {
        return 2 + round * (TINY_CAP - 2) / GROWING_ROUNDS;
    }
    if (round % MEDIUM_EVERY == MEDIUM_EVERY - 2) {
        return cap_between(SMALL_CAP, MEDIUM_CAP, dice);
    }
    return round % SMALL_EVERY == 0 ? cap_between(TINY_CAP, SMALL_CAP, dice) : 2 + dice % TINY_CAP;
}

static const Input *from_grammar(Worker *worker, const Duel *duel, size_t round, Digest dice) {
    if (round % LARGE_EVERY == FIRST_LARGE_ROUND) {
        const Recipe *recipe = &duel->large_recipes[round / LARGE_EVERY % duel->large_count];
        return input_generate(&worker->scratch, duel->regions, recipe, dice.low, &worker->error);
    }
    // A subtask's special structure would hardly ever turn up by chance.
    size_t region = round % OTHER_REGION_EVERY == OTHER_REGION_EVERY - 1
                        ? round / OTHER_REGION_EVERY % duel->region_count
                        : 0;
    return input_sample(&worker->scratch, &duel->regions[region], size_cap(round, dice.high),
                        dice.low, &worker->error);
}

static bool from_program(Worker *worker, const Duel *duel, const Tool *generator, uint64_t seed,
                         bool *valid) {
    const char *fault = NULL;
    if (!tool_generate(worker, &duel->toolbox, generator, seed, &worker->input.bytes, &fault)) {
        return false;
    }
    if (fault) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", fault);
    }
    if (duel->problem->grammar) {
        Source source = {
            arena_format(&worker->scratch, "the output of %s", path_name(generator->path)),
            buffer_slice(&worker->input.bytes)};
        const Input *input =
            input_read(&worker->scratch, duel->problem->grammar, &source, NULL, &worker->error);
        if (!input) {
            worker->error.fault = FAULT_FINDING;
            return false;
        }
        *valid =
            !duel->subtask || !duel->regions->within || input_meets(input, duel->regions->within);
    }
    return true;
}

bool duel_round(Worker *worker, const Duel *duel, Patience *patience, size_t round, Bout *bout) {
    Digest dice = {0};
    digest_add(&dice, (Digest){duel->seed, round});
    worker->input.digest = worker->answer.digest = (Digest){0};
    worker->input.bytes.size = 0;
    bool valid = true;
    if (!duel->uses_grammar || (duel->generator_count && round % GENERATOR_EVERY == LARGE_EVERY)) {
        size_t turn = duel->uses_grammar ? round / GENERATOR_EVERY : round;
        if (!from_program(worker, duel, &duel->generators[turn % duel->generator_count], dice.low,
                          &valid)) {
            return false;
        }
    } else {
        const Input *input = from_grammar(worker, duel, round, dice);
        // Facts that hold only now and then are no reason to end a search that is under way.
        if (!input && round == 0) {
            return false;
        }
        valid = input != NULL;
        if (valid) {
            input_print(input, &worker->input.bytes);
        }
    }
    *bout = (Bout){.end = BOUT_REJECTED};
    return !valid || duel_play(worker, duel, patience, bout);
}

// How long the trusted solution may take on the worker's input; 0 if it is not worth asking.
static int64_t budget_for(const Worker *worker, const Duel *duel, Patience *patience) {
    int64_t now = clock_now();
    int64_t size = (int64_t)worker->input.bytes.size;
    int64_t whole = trial_stop_time(duel->trial.limits.time_us);
    patience->started_at = patience->started_at ? patience->started_at : now;
    patience->first_budget_us = MAX(patience->first_budget_us, 2 * LEAST_BUDGET);
    int64_t least = patience->fastest_us ? MAX(LEAST_BUDGET, 4 * patience->fastest_us)
                                         : patience->first_budget_us;
    int64_t credit = (now - patience->started_at) / PATIENCE_SHARE - patience->lost_us;
    if (duel->fallback) {
        return size > SMALL_INPUT || credit < -least ? 0 : MIN(least + least * size / KIB, whole);
    }
    if (patience->unhurried || duel->trusted_is_fast) {
        return MAX(whole, 10 * SECOND);
    }
    return size > SMALL_INPUT && credit < 0 ? 0
                                            : MIN(MAX(least + least * size / 256, credit), whole);
}

static bool ask(Worker *worker, const Duel *duel, const Program *program, int64_t budget,
                RunResult *result, bool *answered) {
    Trial trial = duel->trial;
    trial.solution = program;
    trial.io = IO_EITHER;
    trial.limits.memory_bytes = MAX(trial.limits.memory_bytes, GIB);
    RunRequest request = trial_request(&trial, buffer_slice(&worker->input.bytes));
    request.cpu_us = budget;
    request.wall_us = MAX(request.wall_us, 2 * budget);
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, result, &worker->error)) {
        return false;
    }
    *answered = result->end == RUN_EXITED && result->code == 0;
    buffer_add(&worker->answer.bytes, *answered ? result->output : (Slice){0});
    return true;
}

bool duel_answer(Worker *worker, const Duel *duel, Patience *patience, Bout *bout) {
    RunResult result;
    int64_t budget = budget_for(worker, duel, patience);
    if (budget && !ask(worker, duel, duel->trusted, budget, &result, &bout->answered)) {
        return false;
    }
    if (bout->answered) {
        int64_t time = MAX(result.cpu_us, 1);
        patience->fastest_us = patience->fastest_us ? MIN(patience->fastest_us, time) : time;
        return true;
    }
    if (budget) {
        patience->lost_us += result.wall_us;
        patience->first_budget_us = MIN(2 * patience->first_budget_us, 10 * SECOND);
    }
    bout->by_fallback = duel->fallback != NULL;
    return !duel->fallback ||
           ask(worker, duel, duel->fallback, MAX(2 * duel->trial.limits.time_us, 10 * SECOND),
               &result, &bout->answered);
}

bool duel_play(Worker *worker, const Duel *duel, Patience *patience, Bout *bout) {
    Slice input = buffer_slice(&worker->input.bytes);
    const char *fault = NULL;
    *bout = (Bout){.end = BOUT_REJECTED, .answered = duel->trial.interactor_program != NULL};
    worker->answer.bytes.size = 0;
    if (!tool_validate(worker, &duel->toolbox, duel->problem, NULL, input, &fault) ||
        (!fault && patience && !bout->answered && !duel_answer(worker, duel, patience, bout))) {
        return false;
    }
    if (fault) {
        return true;
    }
    Trial trial = duel->trial;
    trial.checker_program = bout->answered ? trial.checker_program : NULL;
    bout->outcome =
        trial_run(worker, &trial, input, buffer_slice(&worker->answer.bytes), &bout->output);
    Verdict verdict = bout->outcome.verdict;
    if (verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", bout->outcome.message);
    }
    if (!bout->answered && (verdict == VERDICT_AC || verdict == VERDICT_WA)) {
        bout->end = BOUT_UNANSWERED;
    } else {
        bout->end = verdict == VERDICT_AC ? BOUT_PASSED : BOUT_FAILED;
    }
    return true;
}
