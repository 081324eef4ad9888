#include "cluster/dispatcher.h"

#include "base/file.h"
#include "cluster/remote_slots.h"
#include "config.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

// The main thread sets a task, and waits until the dispatcher's thread has set it back to none.
typedef enum { TASK_NONE, TASK_GREET, TASK_SERVE, TASK_END } Task;

struct Dispatcher {
    Worker collector;
    Cluster cluster;
    Arena arena;
    Roster roster;
    RankLayout layout;
    RankLost *lost;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t finished;
    Poller poller;
    _Atomic Task task;
    bool begun; // the task's first step has been taken
    bool failed;
    Error error; // the first of the task
    const EngineOptions *options;
    const WorkSource *source;
    size_t greeted;
};

static Dispatcher *of_cluster(Cluster *cluster) {
    return (Dispatcher *)((char *)cluster - offsetof(Dispatcher, cluster));
}

static void tell_all(Dispatcher *dispatcher, Slice bytes) {
    for (size_t rank = 1; rank < dispatcher->roster.rank_count; rank++) {
        Buffer message = {0};
        buffer_add(&message, bytes);
        transport_send(dispatcher->roster.transport, rank, &message);
    }
}

static void signal_all(Dispatcher *dispatcher, MessageKind kind) {
    SCOPED_BUFFER Buffer message = {0};
    wire_put_number(&message, kind);
    tell_all(dispatcher, buffer_slice(&message));
}

static void check(Dispatcher *dispatcher, bool succeeded) {
    if (!succeeded && !dispatcher->failed) {
        dispatcher->failed = true;
        dispatcher->error = dispatcher->collector.error;
        atomic_store(&dispatcher->collector.engine->failed, true);
    }
}

static void send_start(Dispatcher *dispatcher) {
    SCOPED_BUFFER Buffer message = {0};
    wire_put_number(&message, MESSAGE_START);
    wire_put_text(&message, VERSION);
    wire_put_number(&message, (int64_t)dispatcher->options->workers);
    wire_put_number(&message, dispatcher->options->isolation);
    wire_put_text(&message, dispatcher->collector.engine->placement.model);
    tell_all(dispatcher, buffer_slice(&message));
}

static bool take_hello(Dispatcher *dispatcher, size_t rank, Wire *message) {
    Peer *peer = &dispatcher->roster.peers[rank];
    dispatcher->greeted++;
    peer->host = wire_text(message, &dispatcher->arena);
    if (message_take_error(message, rank, peer->host, &dispatcher->collector.error)) {
        return false;
    }
    peer->model = wire_text(message, &dispatcher->arena);
    peer->machine = wire_digest(message);
    size_t seats = (size_t)wire_number(message);
    peer->seat_count = MIN(seats, WORKER_LIMIT);
    peer->bound = wire_number(message);
    peer->seats = ARENA_NEW(&dispatcher->arena, Seat, peer->seat_count);
    dispatcher->cluster.worker_count += peer->seat_count;
    return (peer->model && !message->broken) || remote_job_garbled(&dispatcher->collector);
}

static bool is_dealing(const Dispatcher *dispatcher) {
    return !atomic_load(&dispatcher->collector.engine->failed);
}

static void take_message(Dispatcher *dispatcher, size_t rank, Slice bytes) {
    Roster *roster = &dispatcher->roster;
    Wire message = {bytes, false};
    int64_t kind = wire_number(&message);
    roster->peers[rank].heard_at = clock_now();
    if (kind == MESSAGE_HELLO) {
        check(dispatcher, take_hello(dispatcher, rank, &message));
    } else if (kind == MESSAGE_WANT) {
        check(dispatcher, roster_supply(roster, rank, &message));
    } else if (kind == MESSAGE_REPLY) {
        check(dispatcher,
              roster_collect(roster, dispatcher->source, rank, &message, is_dealing(dispatcher)));
    }
}

// Returns whether the task is finished.
static bool advance_task(Dispatcher *dispatcher, Task task) {
    bool first = !dispatcher->begun;
    dispatcher->begun = true;
    if (task == TASK_GREET) {
        if (first) {
            send_start(dispatcher);
        }
        return dispatcher->greeted + 1 == dispatcher->roster.rank_count;
    }
    if (first) {
        roster_deal(&dispatcher->roster, dispatcher->source);
    }
    if (dispatcher->roster.outstanding > 0) {
        return false;
    }
    store_flush(dispatcher->collector.store);
    return true;
}

static void keep_watch(Dispatcher *dispatcher) {
    signal_all(dispatcher, MESSAGE_PING);
    if (atomic_load(&dispatcher->task) == TASK_SERVE) {
        store_flush(dispatcher->collector.store);
    }
    for (size_t rank = 1; rank < dispatcher->roster.rank_count; rank++) {
        const Peer *peer = &dispatcher->roster.peers[rank];
        if (clock_now() - peer->heard_at > SILENCE_LIMIT) {
            dispatcher->lost(dispatcher->roster.transport,
                             arena_format(&dispatcher->arena,
                                          "rank %zu on %s has stopped answering", rank,
                                          peer->host ? peer->host : "its host"));
        }
    }
}

static void *attend(void *context) {
    Dispatcher *dispatcher = context;
    Transport *transport = dispatcher->roster.transport;
    SCOPED_BUFFER Buffer message = {0};
    int64_t next_watch = clock_now() + PING_INTERVAL;
    for (Task task; (task = atomic_load(&dispatcher->task)) != TASK_END;) {
        size_t rank = 0;
        bool received = transport_receive(transport, &rank, &message);
        if (received) {
            take_message(dispatcher, rank, buffer_slice(&message));
        }
        if (task != TASK_NONE && advance_task(dispatcher, task)) {
            pthread_mutex_lock(&dispatcher->lock);
            dispatcher->begun = false;
            atomic_store(&dispatcher->task, TASK_NONE);
            pthread_cond_signal(&dispatcher->finished);
            pthread_mutex_unlock(&dispatcher->lock);
        }
        if (clock_now() >= next_watch) {
            keep_watch(dispatcher);
            next_watch = clock_now() + PING_INTERVAL;
        }
        poller_wait(&dispatcher->poller, transport, received);
    }
    signal_all(dispatcher, MESSAGE_STOP);
    return NULL;
}

static void set_task(Dispatcher *dispatcher, Task task) {
    dispatcher->failed = false;
    atomic_store(&dispatcher->task, task);
    eventfd_write(dispatcher->poller.wake, 1);
}

static bool await_task(Cluster *cluster, Error *error) {
    Dispatcher *dispatcher = of_cluster(cluster);
    pthread_mutex_lock(&dispatcher->lock);
    while (atomic_load(&dispatcher->task) != TASK_NONE) {
        pthread_cond_wait(&dispatcher->finished, &dispatcher->lock);
    }
    pthread_mutex_unlock(&dispatcher->lock);
    if (dispatcher->failed) {
        *error = dispatcher->error;
    }
    return !dispatcher->failed;
}

static int compare_digests(const void *a, const void *b) {
    return digest_compare(*(const Digest *)a, *(const Digest *)b);
}

// A stored time is as good as the machines that it may have been measured on, so every kind of
// machine in the job is part of its key; how many there are of each is not.
static void key_by_machines(Dispatcher *dispatcher, Engine *engine) {
    size_t count = dispatcher->roster.rank_count;
    Digest *kinds = ARENA_NEW(&dispatcher->arena, Digest, count);
    for (size_t rank = 0; rank < count; rank++) {
        kinds[rank] = rank ? dispatcher->roster.peers[rank].machine : engine->machine;
    }
    Digest own = engine->machine;
    qsort(kinds, count, sizeof *kinds, compare_digests);
    for (size_t i = 0; i < count; i++) {
        if (!digest_equal(kinds[i], own) && (i == 0 || !digest_equal(kinds[i], kinds[i - 1]))) {
            digest_add(&engine->machine, kinds[i]);
        }
    }
}

static void note_differences(const Dispatcher *dispatcher, Engine *engine) {
    for (size_t rank = 0; rank < dispatcher->roster.rank_count; rank++) {
        const Peer *peer = &dispatcher->roster.peers[rank];
        if (rank && strcmp(peer->model, engine->placement.model) != 0 &&
            !notes_have(&engine->notes, "mixed_cpus")) {
            notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "mixed_cpus",
                      "the CPUs differ: %s has %s, and %s has %s; times near the limit are settled "
                      "on the first",
                      engine->host, engine->placement.model, peer->host, peer->model);
        }
        if ((rank ? peer->bound : dispatcher->layout.bound) &&
            !notes_have(&engine->notes, "bound_rank")) {
            notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "bound_rank",
                      "the launcher has bound rank %zu on %s to one core, and left others unused; "
                      "use `mpirun --bind-to none`, or `srun --cpus-per-task`",
                      rank, rank ? peer->host : engine->host);
        }
    }
}

static bool join(Cluster *cluster, Engine *engine, const EngineOptions *options, Error *error) {
    Dispatcher *dispatcher = of_cluster(cluster);
    dispatcher->collector.engine = engine;
    dispatcher->collector.index = engine->worker_count;
    dispatcher->collector.store = store_new(engine->cache->folder);
    dispatcher->options = options;
    set_task(dispatcher, TASK_GREET);
    if (!await_task(cluster, error)) {
        return false;
    }
    key_by_machines(dispatcher, engine);
    note_differences(dispatcher, engine);
    return true;
}

static void begin(Cluster *cluster, const WorkSource *source) {
    Dispatcher *dispatcher = of_cluster(cluster);
    dispatcher->source = source;
    set_task(dispatcher, TASK_SERVE);
}

static void leave(Cluster *cluster) {
    Worker *collector = &of_cluster(cluster)->collector;
    store_free(collector->store);
    worker_relax(collector);
    arena_free(&collector->kept);
}

Dispatcher *dispatcher_open(Transport *transport, const RankLayout *layout, RankLost *lost) {
    Arena arena = {0};
    Dispatcher *dispatcher = arena_alloc_aligned(&arena, 1, sizeof *dispatcher, CACHE_LINE);
    Peer *peers = ARENA_NEW(&arena, Peer, layout->rank_count);
    for (size_t rank = 0; rank < layout->rank_count; rank++) {
        peers[rank].heard_at = clock_now();
    }
    *dispatcher =
        (Dispatcher){.cluster = {join, begin, await_task, leave, 0, &dispatcher->collector},
                     .arena = arena,
                     .roster = {transport, &dispatcher->collector, peers, layout->rank_count, 0},
                     .layout = *layout,
                     .lost = lost,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .finished = PTHREAD_COND_INITIALIZER,
                     .poller = {0, eventfd(0, EFD_CLOEXEC)}};
    if (pthread_create(&dispatcher->thread, NULL, attend, dispatcher) != 0) {
        lost(transport, "rank 0 cannot start a thread");
    }
    return dispatcher;
}

Cluster *dispatcher_cluster(Dispatcher *dispatcher) {
    return &dispatcher->cluster;
}

void dispatcher_close(Dispatcher *dispatcher) {
    set_task(dispatcher, TASK_END);
    pthread_join(dispatcher->thread, NULL);
    file_close(&dispatcher->poller.wake);
    roster_free(&dispatcher->roster);
    Arena arena = dispatcher->arena;
    arena_free(&arena);
}
