#include "cluster/remote_worker.h"

#include "base/file.h"
#include "cluster/mailbox.h"
#include "cluster/messages.h"
#include "cluster/remote_cache.h"
#include "config.h"
#include "engine/builds.h"
#include "judge/judge.h"
#include "search/harden/job/job_wire.h"
#include "search/job.h"
#include "search/slow/probe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

// A worker that finds a damaged file in its cache gives its batch back without an error, and
// fetches the file again with the next batch. It does so at most this many times in a row.
enum { REFETCH_ATTEMPTS = 2 };

static RemoteJobHandler *const handlers[] = {
    [REMOTE_JOB_BUILD] = remote_job_build,   [REMOTE_JOB_RUN] = remote_job_run,
    [REMOTE_JOB_ROUND] = remote_job_round,   [REMOTE_JOB_PROBES] = remote_job_probes,
    [REMOTE_JOB_HARDEN] = remote_job_harden,
};
_Static_assert(COUNT_OF(handlers) == REMOTE_JOB_KINDS, "every kind of job needs a handler");

typedef struct {
    Worker receiver; // stores the programs and blobs that arrive; it runs nothing
    Transport *transport;
    const RankLayout *layout;
    RankLost *lost;
    Mailbox mailbox;
    RemoteCache cache;
    Poller poller;
    Buffer start;     // the MESSAGE_START, once it has come
    int64_t heard_at; // when rank 0's last message came
} RemoteWorker;

static void send_outbox(RemoteWorker *self) {
    SCOPED_BUFFER Buffer outbox = mailbox_take_outbox(&self->mailbox);
    for (Wire wire = {buffer_slice(&outbox), false}; wire.rest.size;) {
        Buffer message = {0};
        buffer_add(&message, wire_bytes(&wire));
        transport_send(self->transport, 0, &message);
        self->poller.pause_us = 0;
    }
}

static void ping_and_check_rank_0(RemoteWorker *self) {
    Buffer ping = {0};
    wire_put_number(&ping, MESSAGE_PING);
    transport_send(self->transport, 0, &ping);
    if (clock_now() - self->heard_at > SILENCE_LIMIT) {
        self->lost(self->transport, "rank 0 has stopped answering");
    }
}

// Talks to rank 0 until it says to start or to stop. Returns which.
static MessageKind exchange_messages(RemoteWorker *self) {
    SCOPED_BUFFER Buffer message = {0};
    int64_t next_ping = clock_now() + PING_INTERVAL;
    for (;;) {
        size_t rank = 0;
        send_outbox(self);
        bool received = transport_receive(self->transport, &rank, &message);
        Wire wire = {buffer_slice(&message), false};
        int64_t kind = MESSAGE_PING; // which needs no action, as when nothing has come
        if (received) {
            kind = wire_number(&wire);
            self->heard_at = clock_now();
        }
        if (kind == MESSAGE_START || kind == MESSAGE_STOP) {
            buffer_add(&self->start, wire.rest);
            return (MessageKind)kind;
        }
        if (kind == MESSAGE_BATCH) {
            mailbox_deliver_batch(&self->mailbox, &message);
        } else if (kind == MESSAGE_SUPPLY) {
            remote_cache_store(&self->cache, &self->receiver, &wire);
        }
        if (clock_now() >= next_ping) {
            ping_and_check_rank_0(self);
            next_ping = clock_now() + PING_INTERVAL;
        }
        poller_wait(&self->poller, self->transport, received);
    }
}

static void *exchange_until_stopped(void *context) {
    RemoteWorker *self = context;
    exchange_messages(self);
    mailbox_close(&self->mailbox);
    remote_cache_close(&self->cache);
    return NULL;
}

static void drop_kept(RemoteContext *remote) {
    if (remote->forget) {
        remote->forget(remote->kept);
    }
    arena_free(&remote->kept_arena);
    remote->kept = NULL;
    remote->forget = NULL;
}

// Drops what a handler kept from the last preface, if this one differs.
static void use_preface(RemoteContext *remote, Slice preface) {
    Digest digest = digest_of(preface);
    remote->preface = preface;
    if (!digest_equal(digest, remote->kept_for)) {
        drop_kept(remote);
        remote->kept_for = digest;
    }
}

// Does the jobs of a MESSAGE_BATCH, and appends their replies. If the batch allows it, it stops
// once it has taken twice the time planned, so that other workers can share the rest.
static bool run_batch(RemoteWorker *self, RemoteContext *remote, Wire batch, Buffer *replies) {
    Worker *worker = remote->worker;
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer reply = {0};
    size_t kind = (size_t)wire_number(&batch);
    bool may_stop_early = wire_number(&batch);
    if (kind >= REMOTE_JOB_KINDS) {
        return remote_job_garbled(worker);
    }
    if (!remote_cache_fetch(&self->cache, remote, &arena, &batch)) {
        return false;
    }
    use_preface(remote, wire_bytes(&batch));
    int64_t start = clock_now();
    RemoteJobEnd end = REMOTE_JOB_DONE;
    while (end == REMOTE_JOB_DONE && batch.rest.size) {
        if (may_stop_early && clock_now() - start > 2 * BATCH_TIME) {
            break;
        }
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

static void post_reply(RemoteWorker *self, Worker *worker, const Error *error, Slice replies) {
    Buffer *message = &worker->record;
    message->size = 0;
    wire_put_number(message, MESSAGE_REPLY);
    wire_put_number(message, (int64_t)worker->index);
    message_put_error(message, error);
    wire_put_number(message, worker->tally.runs);
    wire_put_number(message, worker->tally.bytes);
    wire_put_number(message, worker->tally.busy_us);
    buffer_add(message, replies);
    mailbox_post(&self->mailbox, buffer_slice(message));
}

static bool serve_batches(Worker *worker, void *context, size_t worker_index) {
    RemoteWorker *self = context;
    RemoteContext remote = {.worker = worker};
    SCOPED_BUFFER Buffer batch = {0};
    SCOPED_BUFFER Buffer replies = {0};
    int failures = 0; // in a row
    while (mailbox_await_batch(&self->mailbox, worker_index, &batch)) {
        Wire wire = {buffer_slice(&batch), false};
        wire_number(&wire); // the kind of message
        wire_number(&wire); // this worker's index
        replies.size = 0;
        worker->tally = (Tally){0};
        bool done = run_batch(self, &remote, wire, &replies);
        failures = done ? 0 : failures + 1;
        bool will_refetch = atomic_load(&worker->engine->stale) && failures <= REFETCH_ATTEMPTS;
        post_reply(self, worker, done || will_refetch ? NULL : &worker->error,
                   buffer_slice(&replies));
    }
    drop_kept(&remote);
    return true;
}

static Engine *open_engine(const RemoteWorker *self, Arena *arena, Cache *cache, Error *error) {
    Wire start = {buffer_slice(&self->start), false};
    const char *version = wire_text(&start, arena);
    EngineOptions options = {.cache = cache,
                             .workers = (size_t)wire_number(&start),
                             .share_index = self->layout->share_index,
                             .share_count = self->layout->share_count};
    options.isolation = (Isolation)wire_number(&start);
    const char *model = wire_text(&start, arena);
    if (!version || !model || strcmp(version, VERSION) != 0) {
        error_set(error, FAULT_JUDGE, "this is setjudge " VERSION ", and rank 0 is not");
        return NULL;
    }
    if (!cache_open(arena, cache, error)) {
        return NULL;
    }
    Engine *engine = engine_open(&options, error);
    if (engine) {
        engine->foreign = strcmp(model, engine->placement.model) != 0;
    }
    return engine;
}

static void send_hello(RemoteWorker *self, const Engine *engine, const Error *error) {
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
        wire_put_number(&hello, self->layout->bound);
    }
    transport_send(self->transport, 0, &hello);
}

static void run_workers(RemoteWorker *self, Arena *arena, Engine *engine) {
    self->receiver.engine = engine;
    mailbox_create_inboxes(&self->mailbox, arena, engine->worker_count);
    pthread_t thread;
    if (pthread_create(&thread, NULL, exchange_until_stopped, self) != 0) {
        self->lost(self->transport, "a rank cannot start a thread");
        return;
    }
    engine_team(engine, engine->worker_count, serve_batches, self, &(Error){0});
    pthread_join(thread, NULL);
}

void remote_worker_serve(Transport *transport, const RankLayout *layout, RankLost *lost) {
    SCOPED_FD int wake = eventfd(0, EFD_CLOEXEC);
    SCOPED_ARENA Arena arena = {0};
    RemoteWorker self = {.transport = transport,
                         .layout = layout,
                         .lost = lost,
                         .mailbox = {.lock = PTHREAD_MUTEX_INITIALIZER, .wake = wake},
                         .cache = {.mailbox = &self.mailbox,
                                   .lock = PTHREAD_MUTEX_INITIALIZER,
                                   .arrived = PTHREAD_COND_INITIALIZER},
                         .poller = {.wake = wake},
                         .heard_at = clock_now()};
    if (exchange_messages(&self) == MESSAGE_START) {
        Cache cache = {.lock = -1};
        Error error;
        Engine *engine = open_engine(&self, &arena, &cache, &error);
        send_hello(&self, engine, &error);
        if (engine) {
            run_workers(&self, &arena, engine);
        } else {
            // Rank 0 reports the error, and then says to stop.
            exchange_messages(&self);
        }
        engine_close(engine);
        cache_close(&cache);
    }
    worker_relax(&self.receiver);
    buffer_free(&self.start);
    buffer_free(&self.mailbox.outbox);
    free(self.cache.items);
}
