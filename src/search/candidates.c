#include "search/candidates.h"

#include "base/atomic.h"

// One worker's run of the candidates.
typedef struct {
    size_t next; // those before it are rejected
    size_t end;
    bool failed; // the next fails alike
    bool faulted;
} Share;

typedef struct {
    const CandidateRules *rules;
    CandidateTrier *triers;
    const Slice *inputs;
    Share *shares;
    atomic_size_t needed; // no candidate from here on can be the first to fail
} Trying;

// A run that was stopped must still be stopped. Otherwise the input would shrink until its time is
// only just over the limit, and might pass when it is tried again.
static bool fails_alike(const Outcome *original, const RoundResult *played) {
    return played->outcome.verdict == original->verdict &&
           (played->outcome.stopped || !original->stopped);
}

// Admits the input in the worker's buffer as it stands if it is known to be valid, and else as the
// repair program leaves it, unless that is no progress.
static bool admit(Worker *worker, const CandidateRules *rules, RoundInput *made) {
    const StressSetup *setup = rules->setup;
    *made = (RoundInput){.end = INPUT_REFUSED};
    if (problem_checks_repair(setup->problem, setup->subtask) &&
        !round_input_admit(worker, setup, setup->subtask, made)) {
        return false;
    }
    if (made->end == INPUT_MADE || !rules->repair) {
        return true;
    }
    Gate gate = stress_gate(setup);
    Candidate repaired;
    if (!input_repair(worker, &gate, rules->repair, setup->seed, &repaired)) {
        return false;
    }
    const Facts *within = rules->region->within;
    if (repaired.fault || repaired.text.size > rules->least_bytes ||
        (within && !input_meets(repaired.input, within))) {
        return true;
    }
    return round_input_admit(worker, setup, setup->subtask, made);
}

// The candidates that have been admitted, to be played together.
typedef struct {
    Slice *inputs;
    size_t *indices;
    size_t count;
    size_t end; // of the candidates that were looked at
} Admitted;

static bool admit_up_to(Worker *worker, const Trying *trying, size_t end, Arena *arena,
                        Admitted *admitted) {
    for (; admitted->end < end; admitted->end++) {
        Buffer *bytes = &worker->input.bytes;
        arena_reset(&worker->scratch);
        bytes->size = 0;
        buffer_add(bytes, trying->inputs[admitted->end]);
        RoundInput made;
        if (!admit(worker, trying->rules, &made)) {
            return false;
        }
        if (made.end == INPUT_MADE) {
            admitted->inputs[admitted->count] =
                (Slice){arena_copy(arena, buffer_slice(bytes)), bytes->size};
            admitted->indices[admitted->count++] = admitted->end;
        }
    }
    return true;
}

// Moves the share on, as far as the first that fails alike.
static bool play_admitted(Worker *worker, const Trying *trying, const Admitted *admitted,
                          Arena *arena, Share *share) {
    const CandidateRules *rules = trying->rules;
    CandidateTrier *trier = &trying->triers[worker->index];
    Verdict verdict = rules->original.verdict;
    ReferenceBudget *budget =
        verdict == VERDICT_WA || verdict == VERDICT_PC ? &trier->budget : NULL;
    RoundEnd *ends = ARENA_NEW(arena, RoundEnd, admitted->count);
    for (size_t at = 0; at < admitted->count;) {
        RoundBatch batch = {admitted->inputs + at, admitted->count - at, rules->deadline,
                            .ends = ends};
        bool done = round_play_batch(worker, rules->setup, budget, &batch);
        at += batch.played;
        share->failed = round_batch_failed(&batch) && fails_alike(&rules->original, &batch.last);
        if (share->failed) {
            counterexample_take(&trier->failure, worker, &batch.last);
        }
        if (share->failed || !done || batch.played == 0) {
            share->next = admitted->indices[at - share->failed];
            return done;
        }
    }
    share->next = admitted->end;
    return true;
}

static bool try_next(Worker *worker, const Trying *trying, Share *share) {
    SCOPED_ARENA Arena arena = {0};
    size_t count = stress_setup_is_fast(trying->rules->setup) ? share->end - share->next : 1;
    Admitted admitted = {ARENA_NEW(&arena, Slice, count), ARENA_NEW(&arena, size_t, count),
                         .end = share->next};
    bool all_admitted = admit_up_to(worker, trying, share->next + count, &arena, &admitted);
    Error fault = worker->error;
    if (!play_admitted(worker, trying, &admitted, &arena, share)) {
        return false;
    }
    worker->error = fault;
    return all_admitted || share->next < admitted.end;
}

// A fault is only recorded, since it counts only if no earlier candidate fails.
static bool try_share(Worker *worker, void *context, size_t index) {
    Trying *trying = context;
    Share *share = &trying->shares[index];
    while (share->next < MIN(share->end, atomic_load(&trying->needed)) &&
           clock_now() < trying->rules->deadline) {
        size_t before = share->next;
        share->faulted = !try_next(worker, trying, share);
        engine_advance(worker, share->next - before + share->failed);
        if (share->failed || share->faulted) {
            atomic_lower(&trying->needed, share->next);
        }
    }
    return true;
}

bool candidates_try(Engine *engine, const CandidateRules *rules, CandidateTrier *triers,
                    const Slice *inputs, size_t count, CandidateFinding *finding, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    size_t workers = MIN(engine->worker_count, count);
    Trying trying = {rules, triers, inputs, ARENA_NEW(&arena, Share, workers), count};
    for (size_t i = 0; i < workers; i++) {
        trying.shares[i] = (Share){.next = count * i / workers, .end = count * (i + 1) / workers};
    }
    *finding = (CandidateFinding){0};
    if (!engine_team(engine, workers, try_share, &trying, error)) {
        return false;
    }
    for (size_t i = 0; i < workers; i++) {
        const Share *share = &trying.shares[i];
        *finding = (CandidateFinding){share->next, share->failed ? &triers[i].failure : NULL};
        if (share->faulted) {
            *error = engine->workers[i].error;
            return false;
        }
        if (share->next < share->end) {
            break;
        }
    }
    return true;
}
