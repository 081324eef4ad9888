// Plays rounds on every worker until one fails.
#include "base/atomic.h"
#include "engine/work_source.h"
#include "search/stress.h"

#include <pthread.h>

// Inputs from a program cannot be shrunk, so the smallest of the next so many is taken instead.
enum { ROUNDS_FOR_A_SMALLER = 400 };

typedef struct {
    alignas(CACHE_LINE) Patience patience;
    size_t counts[BOUT_REJECTED + 1];
} Player;

typedef struct {
    const Duel *duel;
    StressResult *result;
    Player *players; // per worker, and one more for the other machines
    int64_t deadline;
    atomic_size_t next;
    atomic_size_t end;    // no round from here on is needed
    pthread_mutex_t lock; // over the result's failure
} Search;

void counterexample_take(Counterexample *failure, const Worker *worker, const Bout *bout) {
    failure->input.size = failure->answer.size = failure->output.size = failure->message.size = 0;
    buffer_add(&failure->input, buffer_slice(&worker->input.bytes));
    buffer_add(&failure->answer, buffer_slice(&worker->answer.bytes));
    buffer_add(&failure->output, bout->output);
    buffer_add_text(&failure->message, bout->outcome.message);
    failure->outcome = bout->outcome;
    failure->outcome.message = buffer_string(&failure->message);
    failure->answered = bout->answered;
    failure->by_fallback = bout->by_fallback;
}

static bool claim_round(void *context, Claimant *claimant, Claim *claim) {
    (void)claimant;
    Search *search = context;
    if (search->deadline && clock_now() >= search->deadline) {
        return false;
    }
    *claim = (Claim){.test = atomic_fetch_add(&search->next, 1)};
    return claim->test < atomic_load(&search->end);
}

static bool ends_search(const Duel *duel, const Bout *bout) {
    return duel->problem->grammar || bout->outcome.verdict == VERDICT_TLE;
}

// Every round before a failing one is played to its end, so the first failure is the same whatever
// the number of workers.
static void record_failure(Search *search, const Worker *worker, size_t round, const Bout *bout) {
    StressResult *result = search->result;
    bool shrinks = ends_search(search->duel, bout);
    atomic_lower(&search->end, round + 1 + (shrinks ? 0 : ROUNDS_FOR_A_SMALLER));
    pthread_mutex_lock(&search->lock);
    size_t size = worker->input.bytes.size;
    bool better = shrinks || size == result->failure.input.size ? round < result->round
                                                                : size < result->failure.input.size;
    if (!result->found || better) {
        result->found = true;
        result->round = round;
        counterexample_take(&result->failure, worker, bout);
    }
    pthread_mutex_unlock(&search->lock);
}

static bool play_round(Worker *worker, void *context, Claim claim) {
    Search *search = context;
    Player *player = &search->players[worker->index];
    Bout bout;
    if (!duel_round(worker, search->duel, &player->patience, claim.test, &bout)) {
        return false;
    }
    player->counts[bout.end]++;
    if (bout.end == BOUT_FAILED) {
        record_failure(search, worker, claim.test, &bout);
    }
    return true;
}

static void describe_duel(void *context, RemoteBatch *remote_batch) {
    duel_send(((Search *)context)->duel, remote_batch);
}

static void describe_round(Worker *worker, void *context, Claim claim, RemoteBatch *remote_batch) {
    (void)worker, (void)context;
    wire_put_number(&remote_batch->bytes, (int64_t)claim.test);
}

typedef struct {
    Duel duel;
    Patience patience;
} Guest;

RemoteJobEnd remote_job_round(RemoteContext *remote, Wire *order, Buffer *reply) {
    Worker *worker = remote->worker;
    if (!remote->kept) {
        Guest *fresh = ARENA_NEW(&remote->kept_arena, Guest, 1);
        if (!duel_read(&(Wire){remote->preface, false}, &remote->kept_arena, remote,
                       &fresh->duel)) {
            return REMOTE_JOB_FAILED;
        }
        remote->kept = fresh;
    }
    Guest *guest = remote->kept;
    Bout bout;
    if (!duel_round(worker, &guest->duel, &guest->patience, (size_t)wire_number(order), &bout)) {
        return REMOTE_JOB_FAILED;
    }
    wire_put_number(reply, bout.end);
    if (bout.end != BOUT_FAILED) {
        return REMOTE_JOB_DONE;
    }
    outcome_write(&bout.outcome, reply);
    wire_put_number(reply, bout.answered);
    wire_put_number(reply, bout.by_fallback);
    wire_put_bytes(reply, bout.output);
    wire_put_bytes(reply, buffer_slice(&worker->input.bytes));
    wire_put_bytes(reply, buffer_slice(&worker->answer.bytes));
    return ends_search(&guest->duel, &bout) ? REMOTE_JOB_DONE_LAST : REMOTE_JOB_DONE;
}

static bool accept_round(Worker *worker, void *context, Claim claim, Wire *reply) {
    Search *search = context;
    Bout bout = {.end = (BoutEnd)wire_number(reply)};
    if (bout.end > BOUT_REJECTED ||
        (bout.end == BOUT_FAILED && !outcome_read(reply, &worker->kept, NULL, &bout.outcome))) {
        return remote_job_garbled(worker);
    }
    search->players[worker->index].counts[bout.end]++;
    if (bout.end == BOUT_FAILED) {
        bout.answered = wire_number(reply);
        bout.by_fallback = wire_number(reply);
        bout.output = wire_bytes(reply);
        worker->input.bytes.size = worker->answer.bytes.size = 0;
        buffer_add(&worker->input.bytes, wire_bytes(reply));
        buffer_add(&worker->answer.bytes, wire_bytes(reply));
        record_failure(search, worker, claim.test, &bout);
    }
    return true;
}

bool stress_search(Engine *engine, const Duel *duel, const StressRequest *request,
                   size_t first_round, StressResult *result, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    int64_t start = clock_now();
    Search search = {
        .duel = duel,
        .result = result,
        .players =
            arena_alloc_aligned(&arena, engine->worker_count + 1, sizeof(Player), CACHE_LINE),
        .deadline = request->time_limit_us ? start + request->time_limit_us - result->search_us : 0,
        .next = first_round,
        .end = request->round_limit ? request->round_limit : SIZE_MAX,
        .lock = PTHREAD_MUTEX_INITIALIZER};
    WorkSource source = {&search,       claim_round,    play_round,   REMOTE_JOB_ROUND,
                         describe_duel, describe_round, accept_round, NULL};
    engine_begin(engine, "rounds played", request->time_limit_us ? 0 : request->round_limit);
    bool searched = work_source_run(engine, &source, error);
    for (size_t i = 0; i <= engine->worker_count; i++) {
        const size_t *counts = search.players[i].counts;
        result->unanswered += counts[BOUT_UNANSWERED];
        result->rejected += counts[BOUT_REJECTED];
        result->rounds += counts[BOUT_PASSED] + counts[BOUT_FAILED] + counts[BOUT_UNANSWERED] +
                          counts[BOUT_REJECTED];
    }
    result->search_us += clock_now() - start;
    result->workers = work_source_worker_count(engine);
    return searched;
}
