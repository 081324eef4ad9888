#include "search/shrink.h"

enum {
    SHRINK_TIME = 120 * SECOND,
    TLE_SHRINK_TIME = 15 * SECOND, // shorter, since every step that helps costs a whole time limit
    SMALL_INPUT = 4 * KIB,         // a run that is stopped on less than this is an endless loop
    HANG_LIMIT_DIVISOR = 20,
};

typedef struct {
    Worker *worker;
    StressSetup setup;
    ReferenceBudget budget;
    Counterexample *failure; // takes each input that still fails; or null
    Outcome original;
    int64_t deadline;
    bool out_of_time;
    bool judge_failed; // with the worker's error set
} Shrinking;

static bool needs_answer(Verdict verdict) {
    return verdict == VERDICT_WA || verdict == VERDICT_PC;
}

// A run that was stopped must still be stopped. Otherwise the input would shrink until its time is
// only just over the limit, and might pass when it is tried again.
static bool fails_alike(const Outcome *original, const RoundResult *played) {
    return played->end == ROUND_FAILED && played->outcome.verdict == original->verdict &&
           (played->outcome.stopped || !original->stopped);
}

static ShrinkReply try_candidate(void *context, const Input *candidate) {
    Shrinking *shrinking = context;
    Worker *worker = shrinking->worker;
    shrinking->out_of_time = clock_now() > shrinking->deadline;
    if (shrinking->out_of_time || shrinking->judge_failed) {
        return SHRINK_STOP;
    }
    arena_reset(&worker->scratch);
    worker->input.bytes.size = 0;
    input_print(candidate, &worker->input.bytes);
    engine_advance(worker, 1);
    ReferenceBudget *budget = needs_answer(shrinking->original.verdict) ? &shrinking->budget : NULL;
    RoundResult played;
    if (!round_play_input(worker, &shrinking->setup, budget, &played)) {
        shrinking->judge_failed = true;
        return SHRINK_STOP;
    }
    if (!fails_alike(&shrinking->original, &played)) {
        return SHRINK_REJECT;
    }
    if (shrinking->failure) {
        counterexample_take(shrinking->failure, worker, &played);
    }
    return SHRINK_ACCEPT;
}

// An endless loop shows just as well under a fraction of the time limit, where each step costs far
// less. The input that comes of that is kept if it also fails under the true limit.
static const Input *shrink_hang(Arena *arena, Shrinking *shrinking, const Region *region,
                                const Input *input) {
    Shrinking quick = *shrinking;
    Limits *limits = &quick.setup.trial.limits;
    limits->time_us = MAX(limits->time_us / HANG_LIMIT_DIVISOR, MILLISECOND);
    quick.failure = NULL;
    const Input *small = input_shrink(arena, region, input, try_candidate, &quick);
    if (quick.judge_failed) {
        shrinking->judge_failed = true;
        return input;
    }
    shrinking->deadline = clock_now() + TLE_SHRINK_TIME;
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
static bool fetch_answer(Shrinking *shrinking) {
    Worker *worker = shrinking->worker;
    Counterexample *failure = shrinking->failure;
    counterexample_load(failure, worker);
    AnswerSource source = ANSWER_NONE;
    if (!reference_answer(worker, &shrinking->setup, &shrinking->budget, &source)) {
        return false;
    }
    failure->answer.size = 0;
    buffer_add(&failure->answer, buffer_slice(&worker->answer.bytes));
    failure->answered = source != ANSWER_NONE;
    failure->by_fallback = source == ANSWER_BY_FALLBACK;
    return true;
}

bool shrink_failure(Worker *worker, const StressSetup *setup, StressResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Counterexample *failure = &result->failure;
    size_t size = failure->input.size;
    Source source = {"the failing input",
                     {arena_copy(&arena, buffer_slice(&failure->input)), size}};
    const Input *input = input_read(&arena, setup->problem->grammar, &source, NULL, &worker->error);
    if (!input) {
        return false;
    }
    int64_t allowed_us = failure->outcome.verdict == VERDICT_TLE ? TLE_SHRINK_TIME : SHRINK_TIME;
    Shrinking shrinking = {.worker = worker,
                           .setup = *setup,
                           .budget = {.unhurried = size > SMALL_INPUT},
                           .failure = failure,
                           .original = failure->outcome,
                           .deadline = clock_now() + allowed_us};
    Region region = region_of(setup, input);
    result->values_found = input_size(input);
    if (failure->outcome.stopped && size < SMALL_INPUT) {
        input = shrink_hang(&arena, &shrinking, &region, input);
    }
    input = input_shrink(&arena, &region, input, try_candidate, &shrinking);
    result->values_left = input_size(input);
    result->shrunk_fully = !shrinking.out_of_time;
    if (shrinking.judge_failed) {
        return false;
    }
    return failure->answered || fetch_answer(&shrinking);
}
