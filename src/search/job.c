#include "search/job.h"

// The inputs drawn so far are played once they hold this much.
enum { HELD_BYTES = MIB };

// The inputs that have been drawn and not yet played.
typedef struct {
    Arena arena;
    Slice *inputs;
    size_t *rounds;
    size_t count;
    size_t bytes;
} Held;

static bool draw(Worker *worker, const StressSetup *setup, size_t round, Held *held,
                 JobResult *result) {
    RoundInput made;
    arena_reset(&worker->scratch);
    if (!round_input_make(worker, setup, round, &made)) {
        return false;
    }
    if (made.end != INPUT_MADE) {
        tally_add(&result->ends[round_end_without_input(made.end)], 1, round, made.reason);
        return true;
    }
    Slice text = buffer_slice(&worker->input.bytes);
    held->inputs[held->count] = (Slice){arena_copy(&held->arena, text), text.size};
    held->rounds[held->count++] = round;
    held->bytes += text.size;
    return true;
}

static bool play_held(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, Held *held,
                      int64_t deadline, JobResult *result) {
    RoundBatch batch = {held->inputs, held->count, deadline,
                        .ends = ARENA_NEW(&held->arena, RoundEnd, held->count)};
    bool done = round_play_batch(worker, setup, budget, &batch);
    for (size_t i = 0; i < batch.played; i++) {
        tally_add(&result->ends[batch.ends[i]], 1, held->rounds[i], NULL);
    }
    result->failed = round_batch_failed(&batch);
    if (result->failed || !done) {
        result->last_round = held->rounds[batch.played - result->failed];
        result->failure = batch.last;
    }
    arena_reset(&held->arena);
    held->count = 0;
    held->bytes = 0;
    return done;
}

static bool play_rounds(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                        RoundJob job, int64_t deadline, Held *held, JobResult *result) {
    size_t round = job.first;
    for (size_t left = job.count; left > 0 && !result->failed; left--) {
        if (!draw(worker, setup, round, held, result)) {
            // A failure in an earlier round goes before this fault.
            Error fault = worker->error;
            result->last_round = round;
            if (!play_held(worker, setup, budget, held, deadline, result)) {
                return false;
            }
            worker->error = fault;
            return result->failed;
        }
        bool is_due = left == 1 || held->bytes >= HELD_BYTES || !stress_setup_is_fast(setup);
        if (is_due && !play_held(worker, setup, budget, held, deadline, result)) {
            return false;
        }
        if (deadline && clock_now() >= deadline) {
            break;
        }
        round = round_next(setup, job.kind, round + 1);
    }
    return true;
}

bool job_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, RoundJob job,
              int64_t deadline, JobResult *result) {
    SCOPED_ARENA Arena arena = {0};
    int64_t start = clock_now();
    Held held = {.inputs = ARENA_NEW(&arena, Slice, job.count),
                 .rounds = ARENA_NEW(&arena, size_t, job.count)};
    *result = (JobResult){0};
    bool done = play_rounds(worker, setup, budget, job, deadline, &held, result);
    arena_free(&held.arena);
    result->busy_us = clock_now() - start;
    return done;
}
