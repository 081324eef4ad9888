#include "search/search.h"

#include "base/atomic.h"
#include "engine/work_source.h"

#include <pthread.h>
#include <stdio.h>

// Without a grammar a failing input cannot be shrunk. The search then goes on for this many rounds,
// and keeps the smallest failure.
enum { ROUNDS_FOR_A_SMALLER = 400 };

// One worker's own part of the search, on a cache line of its own.
typedef struct {
    alignas(CACHE_LINE) ReferenceBudget budget;
    RoundTally ends[ROUND_END_COUNT];
} WorkerState;

// In its claims, `test` is the number of a round.
typedef struct {
    const StressSetup *setup;
    StressResult *result;
    WorkerState *workers; // and one more, for the rounds that other machines play
    int64_t deadline;     // or 0
    atomic_size_t next_round;
    atomic_size_t end_round; // no round from here on is needed
    pthread_mutex_t lock;    // over the result's failure
} Search;

static bool claim_round(void *context, Claimant *claimant, Claim *claim) {
    (void)claimant;
    Search *search = context;
    if (search->deadline && clock_now() >= search->deadline) {
        return false;
    }
    *claim = (Claim){.test = atomic_fetch_add(&search->next_round, 1)};
    return claim->test < atomic_load(&search->end_round);
}

// No smaller failure is sought if this one can be shrunk, or is a TLE, of which each more would
// cost a whole time limit.
static bool ends_search(const StressSetup *setup, const RoundResult *failed) {
    return setup->problem->grammar || failed->outcome.verdict == VERDICT_TLE;
}

// Every round before a failing one is played to its end, so the failure that is kept does not
// depend on which worker got there first.
static void record_failure(Search *search, const Worker *worker, size_t round,
                           const RoundResult *failed) {
    StressResult *result = search->result;
    bool is_last = ends_search(search->setup, failed);
    atomic_lower(&search->end_round, round + 1 + (is_last ? 0 : ROUNDS_FOR_A_SMALLER));
    pthread_mutex_lock(&search->lock);
    size_t size = worker->input.bytes.size;
    size_t kept_size = result->failure.input.size;
    bool by_size = !is_last && size != kept_size;
    bool better = by_size ? size < kept_size : round < result->round;
    if (!result->found || better) {
        result->found = true;
        result->round = round;
        counterexample_take(&result->failure, worker, failed);
    }
    pthread_mutex_unlock(&search->lock);
}

// Adds `count` rounds, of which the first has this number and this reason.
static void add_rounds(RoundTally *tally, size_t count, size_t first_round, const char *reason) {
    if (count && (tally->count == 0 || first_round < tally->first_round)) {
        tally->first_round = first_round;
        snprintf(tally->reason, sizeof tally->reason, "%s", reason ? reason : "");
    }
    tally->count += count;
}

static void record_round(Search *search, const Worker *worker, size_t round,
                         const RoundResult *played) {
    add_rounds(&search->workers[worker->index].ends[played->end], 1, round, played->reason);
    if (played->end == ROUND_FAILED) {
        record_failure(search, worker, round, played);
    }
}

static bool perform_round(Worker *worker, void *context, Claim claim) {
    Search *search = context;
    ReferenceBudget *budget = &search->workers[worker->index].budget;
    RoundResult played;
    if (!round_play(worker, search->setup, budget, claim.test, &played)) {
        return false;
    }
    record_round(search, worker, claim.test, &played);
    return true;
}

// Rounds on other machines. The setup is sent once a batch, a job is a round's number, and a reply
// is how the round ended, why, and, for a failure, all that a Counterexample holds.

static void send_setup(void *context, RemoteBatch *batch) {
    const Search *search = context;
    stress_setup_send(search->setup, batch);
}

static void send_round(Worker *worker, void *context, Claim claim, RemoteBatch *batch) {
    (void)worker;
    (void)context;
    wire_put_number(&batch->bytes, (int64_t)claim.test);
}

static void write_reply(const Worker *worker, const RoundResult *played, Buffer *reply) {
    wire_put_number(reply, played->end);
    wire_put_text(reply, played->reason);
    if (played->end == ROUND_FAILED) {
        outcome_write(&played->outcome, reply);
        wire_put_number(reply, played->answered);
        wire_put_number(reply, played->by_fallback);
        wire_put_bytes(reply, played->output);
        wire_put_bytes(reply, buffer_slice(&worker->input.bytes));
        wire_put_bytes(reply, buffer_slice(&worker->answer.bytes));
    }
}

// Leaves a failure's input and answer in the worker's buffers, as if it had played the round.
static bool read_reply(Worker *worker, Wire *reply, RoundResult *played) {
    *played = (RoundResult){.end = (RoundEnd)wire_number(reply)};
    played->reason = wire_text(reply, &worker->scratch);
    if (played->end != ROUND_FAILED) {
        return (size_t)played->end < ROUND_END_COUNT;
    }
    if (!outcome_read(reply, &worker->kept, NULL, &played->outcome)) {
        return false;
    }
    played->answered = wire_number(reply);
    played->by_fallback = wire_number(reply);
    played->output = wire_bytes(reply);
    worker->input.bytes.size = 0;
    buffer_add(&worker->input.bytes, wire_bytes(reply));
    worker->answer.bytes.size = 0;
    buffer_add(&worker->answer.bytes, wire_bytes(reply));
    return true;
}

// What a worker on another machine keeps from one round to the next.
typedef struct {
    StressSetup setup;
    ReferenceBudget budget;
} RemoteState;

RemoteJobEnd remote_job_round(RemoteContext *remote, Wire *job, Buffer *reply) {
    Worker *worker = remote->worker;
    if (!remote->kept) {
        RemoteState *fresh = ARENA_NEW(&remote->kept_arena, RemoteState, 1);
        Wire setup = {.rest = remote->preface};
        if (!stress_setup_read(&setup, &remote->kept_arena, remote, &fresh->setup)) {
            return REMOTE_JOB_FAILED;
        }
        remote->kept = fresh;
    }
    RemoteState *state = remote->kept;
    size_t round = (size_t)wire_number(job);
    RoundResult played;
    if (!round_play(worker, &state->setup, &state->budget, round, &played)) {
        return REMOTE_JOB_FAILED;
    }
    write_reply(worker, &played, reply);
    bool is_last = played.end == ROUND_FAILED && ends_search(&state->setup, &played);
    return is_last ? REMOTE_JOB_DONE_LAST : REMOTE_JOB_DONE;
}

static bool accept_round(Worker *worker, void *context, Claim claim, Wire *reply) {
    RoundResult played;
    if (!read_reply(worker, reply, &played)) {
        return remote_job_garbled(worker);
    }
    record_round(context, worker, claim.test, &played);
    return true;
}

static void add_counts(StressResult *result, const WorkerState *worker) {
    for (size_t end = 0; end < ROUND_END_COUNT; end++) {
        const RoundTally *own = &worker->ends[end];
        add_rounds(&result->ends[end], own->count, own->first_round, own->reason);
        result->rounds += own->count;
    }
}

bool search_rounds(Engine *engine, const StressSetup *setup, SearchLimits limits,
                   StressResult *result, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    int64_t start = clock_now();
    size_t state_count = engine->worker_count + 1;
    Search search = {
        .setup = setup,
        .result = result,
        .workers = arena_alloc_aligned(&arena, state_count, sizeof(WorkerState), CACHE_LINE),
        .deadline = limits.time_limit_us ? start + limits.time_limit_us - result->search_us : 0,
        .next_round = limits.first_round,
        .end_round = limits.round_limit ? limits.round_limit : SIZE_MAX,
        .lock = PTHREAD_MUTEX_INITIALIZER};
    WorkSource source = {.context = &search,
                         .claim = claim_round,
                         .perform = perform_round,
                         .kind = REMOTE_JOB_ROUND,
                         .preface = send_setup,
                         .describe = send_round,
                         .accept = accept_round};
    engine_begin(engine, "rounds played", limits.time_limit_us ? 0 : limits.round_limit);
    bool done = work_source_run(engine, &source, error);
    for (size_t i = 0; i < state_count; i++) {
        add_counts(result, &search.workers[i]);
    }
    result->search_us += clock_now() - start;
    result->workers = work_source_worker_count(engine);
    return done;
}
