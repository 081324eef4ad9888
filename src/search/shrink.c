#include "search/shrink.h"

#include "search/candidates.h"

enum {
    SHRINK_TIME = 120 * SECOND,
    TLE_SHRINK_TIME = 15 * SECOND, // shorter, since every step that helps costs a whole time limit
    SMALL_INPUT = 4 * KIB,         // a run that is stopped on less than this is an endless loop
    HANG_LIMIT_DIVISOR = 20,
};

typedef struct {
    Engine *engine;
    CandidateRules rules;
    CandidateTrier *triers;
    Counterexample *failure; // takes each input that still fails; or null
    int64_t fast_builds_at;  // when it is time to make them; or 0
    bool out_of_time;
    bool judge_failed;
    Error *error;

    Buffer text; // of the latest candidate
    // The candidates to be screened together.
    Arena batch;
    Slice *inputs;
    size_t count;
    // The one of them that failed, so that it need not be run again when its turn comes.
    Digest screened;
    const Counterexample *screened_failure;
} Shrinking;

static Slice print(Shrinking *shrinking, const Input *candidate) {
    shrinking->text.size = 0;
    input_print(candidate, &shrinking->text);
    return buffer_slice(&shrinking->text);
}

static bool try_inputs(Shrinking *shrinking, const Slice *inputs, size_t count,
                       CandidateFinding *finding, Error *error) {
    shrinking->screened_failure = NULL;
    *finding = (CandidateFinding){0};
    if (count > 1 && shrinking->fast_builds_at && clock_now() > shrinking->fast_builds_at) {
        shrinking->fast_builds_at = 0;
        int64_t start = clock_now();
        if (!checked_build_fast(shrinking->engine, shrinking->rules.setup->programs,
                                STRESS_PROGRAM_COUNT, error)) {
            return false;
        }
        shrinking->rules.deadline += clock_now() - start;
    }
    return candidates_try(shrinking->engine, &shrinking->rules, shrinking->triers, inputs, count,
                          finding, error);
}

static void add_candidate(void *context, const Input *candidate) {
    Shrinking *shrinking = context;
    Slice text = print(shrinking, candidate);
    *ARENA_PUSH(&shrinking->batch, shrinking->inputs, shrinking->count) =
        (Slice){arena_copy(&shrinking->batch, text), text.size};
}

// A fault of the judge comes up again when its candidate is tried alone.
static size_t screen_candidates(void *context) {
    Shrinking *shrinking = context;
    CandidateFinding finding = {0};
    Error ignored;
    if (shrinking->count > 1 &&
        try_inputs(shrinking, shrinking->inputs, shrinking->count, &finding, &ignored) &&
        finding.failure) {
        shrinking->screened = digest_of(shrinking->inputs[finding.rejected]);
        shrinking->screened_failure = finding.failure;
    }
    arena_reset(&shrinking->batch);
    shrinking->count = 0;
    return finding.rejected;
}

static ShrinkReply try_candidate(void *context, const Input *candidate) {
    Shrinking *shrinking = context;
    if (shrinking->judge_failed) {
        return SHRINK_STOP;
    }
    Slice text = print(shrinking, candidate);
    CandidateFinding finding = {.failure = shrinking->screened_failure};
    if (!finding.failure || !digest_equal(digest_of(text), shrinking->screened)) {
        shrinking->judge_failed = !try_inputs(shrinking, &text, 1, &finding, shrinking->error);
    }
    shrinking->screened_failure = NULL;
    if (!finding.failure) {
        shrinking->out_of_time = finding.rejected == 0 && !shrinking->judge_failed;
        return finding.rejected ? SHRINK_REJECT : SHRINK_STOP;
    }
    shrinking->rules.least_bytes = finding.failure->input.size;
    if (shrinking->failure) {
        counterexample_copy(shrinking->failure, finding.failure);
    }
    return SHRINK_ACCEPT;
}

// A time that is only just over the limit counts only with the other workers idle, so the
// candidates for such a failure are tried one at a time.
static const Input *shrink(Arena *arena, Shrinking *shrinking, const Input *input) {
    const Outcome *original = &shrinking->rules.original;
    ShrinkJudge judge = {try_candidate, add_candidate, screen_candidates, shrinking};
    if (original->verdict == VERDICT_TLE && !original->stopped) {
        judge.screen = NULL;
    }
    return input_shrink_in_batches(arena, shrinking->rules.region, input, &judge);
}

// An endless loop shows just as well under a fraction of the time limit, where each step costs far
// less. The input that comes of that is kept if it also fails under the true limit.
static const Input *shrink_hang(Arena *arena, Shrinking *shrinking, const Input *input) {
    CandidateRules rules = shrinking->rules;
    Counterexample *failure = shrinking->failure;
    StressSetup quick = *rules.setup;
    Limits *limits = &quick.trial.limits;
    limits->time_us = MAX(limits->time_us / HANG_LIMIT_DIVISOR, MILLISECOND);
    shrinking->rules.setup = &quick;
    shrinking->failure = NULL;
    const Input *small = shrink(arena, shrinking, input);
    shrinking->rules = rules;
    shrinking->rules.deadline = clock_now() + TLE_SHRINK_TIME;
    shrinking->failure = failure;
    shrinking->screened_failure = NULL;
    shrinking->out_of_time = false;
    return try_candidate(shrinking, small) == SHRINK_ACCEPT ? small : input;
}

// The widest region that the input is in, which shrinking stays within. An input that is in none
// only has to keep to the grammar.
static Region region_of(const StressSetup *setup, const Input *input) {
    for (size_t i = 0; i < setup->region_count; i++) {
        const Region *region = &setup->regions[i];
        if (!region->within || input_meets(input, region->within)) {
            return *region;
        }
    }
    return (Region){.grammar = setup->problem->grammar};
}

// A crash or a TLE is shrunk without asking for answers, so the final input has none yet.
static bool fetch_answer(Worker *worker, void *context, size_t worker_index) {
    Shrinking *shrinking = context;
    Counterexample *failure = shrinking->failure;
    counterexample_load(failure, worker);
    AnswerSource source = ANSWER_NONE;
    if (!reference_answer(worker, shrinking->rules.setup, &shrinking->triers[worker_index].budget,
                          &source)) {
        return false;
    }
    failure->answer.size = 0;
    buffer_add(&failure->answer, buffer_slice(&worker->answer.bytes));
    failure->answered = source != ANSWER_NONE;
    failure->by_fallback = source == ANSWER_BY_FALLBACK;
    return true;
}

static const Input *read_failure(Arena *arena, const StressSetup *setup,
                                 const Counterexample *failure, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"the failing input",
                       {arena_copy(arena, buffer_slice(&failure->input)), failure->input.size}};
    return input_read(arena, setup->problem->grammar, source, NULL, error);
}

// The shrinker steps on from its own candidates, and not from their repairs. So with a repair
// program it starts again from the input that failed, for as long as that gets shorter.
static const Input *shrink_fully(Arena *arena, Shrinking *shrinking, const Input *input) {
    const CandidateRules *rules = &shrinking->rules;
    size_t before = 0;
    do {
        before = rules->least_bytes;
        input = shrink(arena, shrinking, input);
        if (rules->repair && !shrinking->judge_failed) {
            input = read_failure(arena, rules->setup, shrinking->failure, shrinking->error);
        }
    } while (input && rules->repair && rules->least_bytes < before);
    return input;
}

static bool shrink_input(Arena *arena, Shrinking *shrinking, const Input *input,
                         StressResult *result) {
    const Counterexample *failure = &result->failure;
    result->values_found = input_size(input);
    if (failure->outcome.stopped && failure->input.size < SMALL_INPUT) {
        input = shrink_hang(arena, shrinking, input);
    }
    input = shrink_fully(arena, shrinking, input);
    if (!input) {
        return false;
    }
    result->values_left = input_size(input);
    result->shrunk_fully = !shrinking->out_of_time && !shrinking->judge_failed;
    return !shrinking->judge_failed &&
           (failure->answered ||
            engine_team(shrinking->engine, 1, fetch_answer, shrinking, shrinking->error));
}

bool shrink_failure(Engine *engine, const StressSetup *setup, StressResult *result, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    Counterexample *failure = &result->failure;
    const Input *input = read_failure(&arena, setup, failure, error);
    if (!input) {
        return false;
    }
    int64_t allowed_us = failure->outcome.verdict == VERDICT_TLE ? TLE_SHRINK_TIME : SHRINK_TIME;
    Region region = region_of(setup, input);
    const Tool *repair = problem_repair(setup->problem, setup->subtask);
    Shrinking shrinking = {
        .engine = engine,
        .rules = {.setup = setup,
                  .original = failure->outcome,
                  .region = &region,
                  .repair = repair->path ? repair : NULL,
                  .least_bytes = failure->input.size,
                  .deadline = clock_now() + allowed_us},
        .triers =
            arena_alloc_aligned(&arena, engine->worker_count, sizeof(CandidateTrier), CACHE_LINE),
        .failure = failure,
        .fast_builds_at = setup->patience_us ? clock_now() + setup->patience_us : 0,
        .error = error};
    for (size_t i = 0; i < engine->worker_count; i++) {
        shrinking.triers[i].budget.unhurried = failure->input.size > SMALL_INPUT;
    }
    bool done = shrink_input(&arena, &shrinking, input, result);
    for (size_t i = 0; i < engine->worker_count; i++) {
        counterexample_free(&shrinking.triers[i].failure);
    }
    buffer_free(&shrinking.text);
    arena_free(&shrinking.batch);
    return done;
}
