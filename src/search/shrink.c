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
    const Region *region;
    const Tool *repair; // or null
    size_t least_bytes; // of the inputs that have failed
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

// Whether a validator would notice if an input lacked its repair.
static bool repair_is_checked(const StressSetup *setup) {
    const Problem *problem = setup->problem;
    const Subtask *subtask = setup->subtask ? &problem->subtasks[setup->subtask - 1] : NULL;
    return (problem->validator_count > 0 || !problem->repair.path) &&
           (!subtask || subtask->validator.path || !subtask->repair.path);
}

// Plays the input in the worker's buffer as it stands if it is known to be valid, and else as the
// repair program leaves it, unless that is no progress.
static bool play_candidate(Shrinking *shrinking, RoundResult *played) {
    Worker *worker = shrinking->worker;
    const StressSetup *setup = &shrinking->setup;
    ReferenceBudget *budget = needs_answer(shrinking->original.verdict) ? &shrinking->budget : NULL;
    *played = (RoundResult){.end = ROUND_REJECTED};
    if (repair_is_checked(setup) && !round_play_input(worker, setup, budget, played)) {
        return false;
    }
    if (played->end != ROUND_REJECTED || !shrinking->repair) {
        return true;
    }
    Gate gate = stress_gate(setup);
    Candidate repaired;
    if (!input_repair(worker, &gate, shrinking->repair, setup->seed, &repaired)) {
        return false;
    }
    const Facts *within = shrinking->region->within;
    if (repaired.fault || repaired.text.size > shrinking->least_bytes ||
        (within && !input_meets(repaired.input, within))) {
        return true;
    }
    return round_play_input(worker, setup, budget, played);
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
    RoundResult played;
    if (!play_candidate(shrinking, &played)) {
        shrinking->judge_failed = true;
        return SHRINK_STOP;
    }
    if (!fails_alike(&shrinking->original, &played)) {
        return SHRINK_REJECT;
    }
    shrinking->least_bytes = worker->input.bytes.size;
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

static const Input *read_failure(Arena *arena, Worker *worker, const StressSetup *setup,
                                 const Counterexample *failure) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"the failing input",
                       {arena_copy(arena, buffer_slice(&failure->input)), failure->input.size}};
    return input_read(arena, setup->problem->grammar, source, NULL, &worker->error);
}

// The shrinker steps on from its own candidates, and not from their repairs. So with a repair
// program it starts again from the input that failed, for as long as that gets shorter.
static const Input *shrink_fully(Arena *arena, Shrinking *shrinking, const Input *input) {
    size_t before = 0;
    do {
        before = shrinking->least_bytes;
        input = input_shrink(arena, shrinking->region, input, try_candidate, shrinking);
        if (shrinking->repair && !shrinking->judge_failed) {
            input = read_failure(arena, shrinking->worker, &shrinking->setup, shrinking->failure);
        }
    } while (input && shrinking->repair && shrinking->least_bytes < before);
    return input;
}

bool shrink_failure(Worker *worker, const StressSetup *setup, StressResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Counterexample *failure = &result->failure;
    size_t size = failure->input.size;
    const Input *input = read_failure(&arena, worker, setup, failure);
    if (!input) {
        return false;
    }
    int64_t allowed_us = failure->outcome.verdict == VERDICT_TLE ? TLE_SHRINK_TIME : SHRINK_TIME;
    Region region = region_of(setup, input);
    const Tool *repair = problem_repair(setup->problem, setup->subtask);
    Shrinking shrinking = {.worker = worker,
                           .setup = *setup,
                           .budget = {.unhurried = size > SMALL_INPUT},
                           .failure = failure,
                           .original = failure->outcome,
                           .region = &region,
                           .repair = repair->path ? repair : NULL,
                           .least_bytes = size,
                           .deadline = clock_now() + allowed_us};
    result->values_found = input_size(input);
    if (failure->outcome.stopped && size < SMALL_INPUT) {
        input = shrink_hang(&arena, &shrinking, &region, input);
    }
    input = shrink_fully(&arena, &shrinking, input);
    if (!input) {
        return false;
    }
    result->values_left = input_size(input);
    result->shrunk_fully = !shrinking.out_of_time;
    if (shrinking.judge_failed) {
        return false;
    }
    return failure->answered || fetch_answer(&shrinking);
}
