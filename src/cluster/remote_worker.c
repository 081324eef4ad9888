#include "cluster/remote_worker.h"

#include "base/file.h"
#include "cluster/remote_cache.h"
#include "config.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

// How often in a row a batch is given back to have a damaged file sent again.
enum { MENDING_ATTEMPTS = 2 };

typedef struct {
    Worker porter; // stores what arrives
    Transport *transport;
    const RankLayout *layout;
    RankLost *lost;
    Depot depot;
    Poller poller;
    Buffer start; // the MESSAGE_START, once it has come
    int64_t heard_at;
} Deputy;

static void send_outbox(Deputy *deputy) {
    pthread_mutex_lock(&deputy->depot.lock);
    SCOPED_BUFFER Buffer outbox = deputy->depot.outbox;
    deputy->depot.outbox = (Buffer){0};
    pthread_mutex_unlock(&deputy->depot.lock);
    for (Wire wire = {buffer_slice(&outbox), false}; wire.rest.size;) {
        Buffer message = {0};
        buffer_add(&message, wire_bytes(&wire));
        transport_send(deputy->transport, 0, &message);
        deputy->poller.pause_us = 0;
    }
}

static void keep_watch(Deputy *deputy) {
    Buffer ping = {0};
    wire_put_number(&ping, MESSAGE_PING);
    transport_send(deputy->transport, 0, &ping);
    if (clock_now() - deputy->heard_at > SILENCE_LIMIT) {
        deputy->lost(deputy->transport, "rank 0 has stopped answering");
    }
}

// Talks to rank 0 until it says to start or to stop. Returns which.
static MessageKind converse(Deputy *deputy) {
    SCOPED_BUFFER Buffer message = {0};
    for (int64_t next_watch = clock_now() + PING_INTERVAL;;) {
        size_t rank = 0;
        send_outbox(deputy);
        bool received = transport_receive(deputy->transport, &rank, &message);
        Wire wire = {buffer_slice(&message), false};
        int64_t kind = received ? wire_number(&wire) : MESSAGE_PING;
        deputy->heard_at = received ? clock_now() : deputy->heard_at;
        if (kind == MESSAGE_START || kind == MESSAGE_STOP) {
            buffer_add(&deputy->start, wire.rest);
            return (MessageKind)kind;
        }
        if (kind == MESSAGE_BATCH) {
            depot_give_batch(&deputy->depot, &message);
        } else if (kind == MESSAGE_SUPPLY) {
            depot_take_supply(&deputy->depot, &deputy->porter, &wire);
        }
        if (clock_now() >= next_watch) {
            keep_watch(deputy);
            next_watch = clock_now() + PING_INTERVAL;
        }
        poller_wait(&deputy->poller, deputy->transport, received);
    }
}

static void *converse_to_the_end(void *context) {
    Deputy *deputy = context;
    converse(deputy);
    depot_close(&deputy->depot);
    return NULL;
}

static void use_preface(RemoteContext *remote, Slice preface) {
    Digest digest = digest_of(preface);
    remote->preface = preface;
    if (!digest_equal(digest, remote->kept_for)) {
        arena_free(&remote->kept_arena);
        remote->kept = NULL;
        remote->kept_for = digest;
    }
}

static bool carry_out(Deputy *deputy, RemoteContext *remote, Wire batch, Buffer *replies) {
    static RemoteJobHandler *const handlers[REMOTE_JOB_KINDS] = {
        [REMOTE_JOB_BUILD] = remote_job_build,
        [REMOTE_JOB_RUN] = remote_job_run,
        [REMOTE_JOB_ROUND] = remote_job_round};
    Worker *worker = remote->worker;
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer reply = {0};
    size_t kind = (size_t)wire_number(&batch);
    bool may_be_cut = wire_number(&batch);
    if (kind >= REMOTE_JOB_KINDS || !depot_gather(&deputy->depot, remote, &arena, &batch)) {
        return kind >= REMOTE_JOB_KINDS && remote_job_garbled(worker);
    }
    use_preface(remote, wire_bytes(&batch));
    int64_t start = clock_now();
    RemoteJobEnd end = REMOTE_JOB_DONE;
    while (end == REMOTE_JOB_DONE && batch.rest.size &&
           !(may_be_cut && clock_now() - start > 2 * BATCH_TIME)) {
        arena_reset(&worker->scratch);
        reply.size = 0;
        end = handlers[kind](remote, &(Wire){wire_bytes(&batch), false}, &reply);
        if (end != REMOTE_JOB_FAILED) {
            wire_put_bytes(replies, buffer_slice(&reply));
        }
    }
    worker->tally.busy_us = clock_now() - start;
    return end != REMOTE_JOB_FAILED;
}

static bool work(Worker *worker, void *context, size_t member) {
    Deputy *deputy = context;
    RemoteContext remote = {.worker = worker};
    SCOPED_BUFFER Buffer batch = {0};
    SCOPED_BUFFER Buffer replies = {0};
    Buffer *message = &worker->record;
    for (int failures = 0; depot_await_batch(&deputy->depot, worker, &batch);) {
        Wire wire = {buffer_slice(&batch), false};
        wire_number(&wire);
        wire_number(&wire);
        replies.size = 0;
        worker->tally = (Tally){0};
        failures = carry_out(deputy, &remote, wire, &replies) ? 0 : failures + 1;
        bool mendable = atomic_load(&worker->engine->stale) && failures <= MENDING_ATTEMPTS;
        message->size = 0;
        wire_put_number(message, MESSAGE_REPLY);
        wire_put_number(message, (int64_t)member);
        message_put_error(message, failures && !mendable ? &worker->error : NULL);
        wire_put_number(message, worker->tally.runs);
        wire_put_number(message, worker->tally.bytes);
        wire_put_number(message, worker->tally.busy_us);
        buffer_add(message, buffer_slice(&replies));
        depot_post(&deputy->depot, buffer_slice(message));
    }
    arena_free(&remote.kept_arena);
    return true;
}

static Engine *open_engine(const Deputy *deputy, Arena *arena, Cache *cache, Error *error) {
    Wire start = {buffer_slice(&deputy->start), false};
    const char *version = wire_text(&start, arena);
    EngineOptions options = {.cache = cache,
                             .workers = (size_t)wire_number(&start),
                             .share_index = deputy->layout->share_index,
                             .share_count = deputy->layout->share_count};
    options.isolation = (Isolation)wire_number(&start);
    const char *model = wire_text(&start, arena);
    if (!version || !model || strcmp(version, VERSION) != 0) {
        error_set(error, FAULT_JUDGE, "this is setjudge " VERSION ", and rank 0 is not");
        return NULL;
    }
    Engine *engine = cache_open(arena, cache, error) ? engine_open(&options, error) : NULL;
    if (engine) {
        engine->foreign = strcmp(model, engine->placement.model) != 0;
    }
    return engine;
}

static void say_hello(Deputy *deputy, const Engine *engine, const Error *error) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    Buffer hello = {0};
    wire_put_number(&hello, MESSAGE_HELLO);
    wire_put_text(&hello, host);
    message_put_error(&hello, engine ? NULL : error);
    if (engine) {
        wire_put_text(&hello, engine->placement.model);
        wire_put_digest(&hello, engine->machine);
        wire_put_number(&hello, (int64_t)engine->worker_count);
        wire_put_number(&hello, deputy->layout->bound);
    }
    transport_send(deputy->transport, 0, &hello);
}

static void run_workers(Deputy *deputy, Arena *arena, Engine *engine) {
    Depot *depot = &deputy->depot;
    deputy->porter.engine = engine;
    depot->desk_count = engine->worker_count;
    depot->desks = ARENA_NEW(arena, Desk, depot->desk_count);
    for (size_t i = 0; i < depot->desk_count; i++) {
        pthread_cond_init(&depot->desks[i].ready, NULL);
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, converse_to_the_end, deputy) != 0) {
        deputy->lost(deputy->transport, "a rank cannot start a thread");
        return;
    }
    engine_team(engine, engine->worker_count, work, deputy, &(Error){0});
    pthread_join(thread, NULL);
}

void remote_worker_serve(Transport *transport, const RankLayout *layout, RankLost *lost) {
    SCOPED_FD int wake = eventfd(0, EFD_CLOEXEC);
    SCOPED_ARENA Arena arena = {0};
    Deputy deputy = {.transport = transport,
                     .layout = layout,
                     .lost = lost,
                     .depot = {.lock = PTHREAD_MUTEX_INITIALIZER,
                               .arrived = PTHREAD_COND_INITIALIZER,
                               .wake = wake},
                     .poller = {0, wake},
                     .heard_at = clock_now()};
    if (converse(&deputy) == MESSAGE_START) {
        Cache cache = {.lock = -1};
        Error error;
        Engine *engine = open_engine(&deputy, &arena, &cache, &error);
        say_hello(&deputy, engine, &error);
        if (engine) {
            run_workers(&deputy, &arena, engine);
        } else {
            converse(&deputy);
        }
        engine_close(engine);
        cache_close(&cache);
    }
    worker_relax(&deputy.porter);
    buffer_free(&deputy.start);
    buffer_free(&deputy.depot.outbox);
    free(deputy.depot.articles);
}
