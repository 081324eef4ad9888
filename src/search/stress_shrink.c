// Drives the grammar's shrinker with real runs.
#include "search/stress.h"

enum {
    SHRINK_TIME = 120 * SECOND,
    SLOW_SHRINK_TIME = 15 * SECOND, // for TLE, where every step that helps costs a whole limit
    HANG_INPUT = 4 * KIB,           // running out of time on less than this is a hang
    HANG_SHARE = 20,
};

typedef struct {
    Worker *worker;
    Duel duel;
    Patience patience;
    Counterexample *failure; // or null if steps are only being tried out
    Outcome original;
    int64_t deadline;
    bool stopped;
    bool broken;
} Shrinking;

static bool needs_answer(Verdict verdict) {
    return verdict == VERDICT_WA || verdict == VERDICT_PC;
}

static ShrinkReply try_candidate(void *context, const Input *candidate) {
    Shrinking *shrinking = context;
    Worker *worker = shrinking->worker;
    const Outcome *original = &shrinking->original;
    shrinking->stopped = clock_now() > shrinking->deadline;
    if (shrinking->stopped) {
        return SHRINK_STOP;
    }
    arena_reset(&worker->scratch);
    worker->input.bytes.size = 0;
    input_print(candidate, &worker->input.bytes);
    Bout bout;
    engine_advance(worker, 1);
    if (!duel_play(worker, &shrinking->duel,
                   needs_answer(original->verdict) ? &shrinking->patience : NULL, &bout)) {
        shrinking->broken = true;
        return SHRINK_STOP;
    }
    // A run that was stopped must still be, or the input would shrink onto the limit itself.
    if (bout.end != BOUT_FAILED || bout.outcome.verdict != original->verdict ||
        (original->stopped && !bout.outcome.stopped)) {
        return SHRINK_REJECT;
    }
    if (shrinking->failure) {
        counterexample_take(shrinking->failure, worker, &bout);
    }
    return SHRINK_ACCEPT;
}

// A hang is just as plain under a fraction of the limit, where each step costs far less.
static const Input *shrink_hang(Arena *arena, Shrinking *shrinking, const Region *region,
                                const Input *input) {
    Shrinking quick = *shrinking;
    quick.failure = NULL;
    quick.duel.trial.limits.time_us =
        MAX(quick.duel.trial.limits.time_us / HANG_SHARE, MILLISECOND);
    const Input *small = input_shrink(arena, region, input, try_candidate, &quick);
    shrinking->deadline = clock_now() + SLOW_SHRINK_TIME;
    return try_candidate(shrinking, small) == SHRINK_ACCEPT ? small : input;
}

// The widest region that the input is in; without --subtask, an input in none is held to none.
static Region region_of(const Duel *duel, const Input *input) {
    for (size_t i = 0; i < duel->region_count; i++) {
        if (!duel->regions[i].within || input_meets(input, duel->regions[i].within)) {
            return duel->regions[i];
        }
    }
    return (Region){.grammar = duel->problem->grammar};
}

// Steps that need no answer are taken without one, so the last of them may lack it.
static bool fetch_answer(Shrinking *shrinking) {
    Worker *worker = shrinking->worker;
    Counterexample *failure = shrinking->failure;
    worker->input.bytes.size = 0;
    buffer_add(&worker->input.bytes, buffer_slice(&failure->input));
    Bout bout = {0};
    worker->answer.bytes.size = 0;
    if (!duel_answer(worker, &shrinking->duel, &shrinking->patience, &bout)) {
        return false;
    }
    failure->answer.size = 0;
    buffer_add(&failure->answer, buffer_slice(&worker->answer.bytes));
    failure->answered = bout.answered;
    failure->by_fallback = bout.by_fallback;
    return true;
}

bool stress_shrink(Worker *worker, const Duel *duel, StressResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Counterexample *failure = &result->failure;
    Source source = {"the failing input",
                     {arena_copy(&arena, buffer_slice(&failure->input)), failure->input.size}};
    const Input *input = input_read(&arena, duel->problem->grammar, &source, NULL, &worker->error);
    if (!input) {
        return false;
    }
    bool slow = failure->outcome.verdict == VERDICT_TLE;
    Shrinking shrinking = {.worker = worker,
                           .duel = *duel,
                           .patience = {.unhurried = source.text.size > HANG_INPUT},
                           .failure = failure,
                           .original = failure->outcome,
                           .deadline = clock_now() + (slow ? SLOW_SHRINK_TIME : SHRINK_TIME)};
    Region region = region_of(duel, input);
    result->values_found = input_size(input);
    if (failure->outcome.stopped && source.text.size < HANG_INPUT) {
        input = shrink_hang(&arena, &shrinking, &region, input);
    }
    result->values_left =
        input_size(input_shrink(&arena, &region, input, try_candidate, &shrinking));
    result->shrunk_fully = !shrinking.stopped;
    return !shrinking.broken && (failure->answered || fetch_answer(&shrinking));
}
