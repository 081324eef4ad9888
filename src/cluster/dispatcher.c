#include "cluster/dispatcher.h"

#include "base/file.h"
#include "cluster/remote_slots.h"
#include "config.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

// What the dispatcher's thread is doing. The main thread sets it, and later waits until the
// dispatcher's thread has set it back to idle.
typedef enum { ACTIVITY_IDLE, ACTIVITY_START_RANKS, ACTIVITY_SEND_JOBS, ACTIVITY_END } Activity;

struct Dispatcher {
    Worker collector;
    Cluster cluster;
    Arena arena;
    RemoteSlots slots;
    RankLayout layout;
    RankLost *lost;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t finished;
    Poller poller;
    _Atomic Activity activity;
    bool begun; // the activity's first messages have been sent
    bool failed;
    Error error; // the first one of the activity
    const EngineOptions *options;
    const WorkSource *source;
    size_t hello_count; // ranks that have answered MESSAGE_START
};

static Dispatcher *of_cluster(Cluster *cluster) {
    return (Dispatcher *)((char *)cluster - offsetof(Dispatcher, cluster));
}

static void send_to_all(Dispatcher *dispatcher, Slice bytes) {
    for (size_t rank = 1; rank < dispatcher->slots.rank_count; rank++) {
        Buffer message = {0};
        buffer_add(&message, bytes);
        transport_send(dispatcher->slots.transport, rank, &message);
    }
}

static void send_kind_to_all(Dispatcher *dispatcher, MessageKind kind) {
    SCOPED_BUFFER Buffer message = {0};
    wire_put_number(&message, kind);
    send_to_all(dispatcher, buffer_slice(&message));
}

// Keeps the collector's first error, and stops rank 0's own workers too.
static void record_if_failed(Dispatcher *dispatcher, bool succeeded) {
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
    send_to_all(dispatcher, buffer_slice(&message));
}

static bool read_hello(Dispatcher *dispatcher, size_t rank, Wire *message) {
    RemoteRank *peer = &dispatcher->slots.peers[rank];
    dispatcher->hello_count++;
    peer->host = wire_text(message, &dispatcher->arena);
    if (message_take_error(message, rank, peer->host, &dispatcher->collector.error)) {
        return false;
    }
    peer->model = wire_text(message, &dispatcher->arena);
    peer->machine = wire_digest(message);
    size_t workers = (size_t)wire_number(message);
    peer->slot_count = MIN(workers, WORKER_LIMIT);
    peer->bound = wire_number(message);
    peer->slots = ARENA_NEW(&dispatcher->arena, RemoteSlot, peer->slot_count);
    dispatcher->cluster.worker_count += peer->slot_count;
    if (!peer->model || message->broken) {
        return remote_job_garbled(&dispatcher->collector);
    }
    return true;
}

static void handle_message(Dispatcher *dispatcher, size_t rank, Slice bytes) {
    RemoteSlots *slots = &dispatcher->slots;
    Wire message = {bytes, false};
    int64_t kind = wire_number(&message);
    slots->peers[rank].heard_at = clock_now();
    if (kind == MESSAGE_HELLO) {
        record_if_failed(dispatcher, read_hello(dispatcher, rank, &message));
    } else if (kind == MESSAGE_WANT) {
        record_if_failed(dispatcher, remote_slots_supply(slots, rank, &message));
    } else if (kind == MESSAGE_REPLY) {
        bool send_more = !atomic_load(&dispatcher->collector.engine->failed);
        record_if_failed(
            dispatcher, remote_slots_collect(slots, dispatcher->source, rank, &message, send_more));
    }
}

// Returns whether the activity is finished.
static bool advance_activity(Dispatcher *dispatcher, Activity activity) {
    bool first = !dispatcher->begun;
    dispatcher->begun = true;
    if (activity == ACTIVITY_START_RANKS) {
        if (first) {
            send_start(dispatcher);
        }
        return dispatcher->hello_count + 1 == dispatcher->slots.rank_count;
    }
    if (first) {
        remote_slots_fill(&dispatcher->slots, dispatcher->source);
    }
    if (dispatcher->slots.outstanding > 0) {
        return false;
    }
    store_flush(dispatcher->collector.store);
    return true;
}

static void ping_and_check_ranks(Dispatcher *dispatcher) {
    send_kind_to_all(dispatcher, MESSAGE_PING);
    if (atomic_load(&dispatcher->activity) == ACTIVITY_SEND_JOBS) {
        store_flush(dispatcher->collector.store);
    }
    for (size_t rank = 1; rank < dispatcher->slots.rank_count; rank++) {
        const RemoteRank *peer = &dispatcher->slots.peers[rank];
        if (clock_now() - peer->heard_at > SILENCE_LIMIT) {
            dispatcher->lost(dispatcher->slots.transport,
                             arena_format(&dispatcher->arena,
                                          "rank %zu on %s has stopped answering", rank,
                                          peer->host ? peer->host : "its host"));
        }
    }
}

static void *run_thread(void *context) {
    Dispatcher *dispatcher = context;
    Transport *transport = dispatcher->slots.transport;
    SCOPED_BUFFER Buffer message = {0};
    int64_t next_ping = clock_now() + PING_INTERVAL;
    for (;;) {
        Activity activity = atomic_load(&dispatcher->activity);
        if (activity == ACTIVITY_END) {
            break;
        }
        size_t rank = 0;
        bool received = transport_receive(transport, &rank, &message);
        if (received) {
            handle_message(dispatcher, rank, buffer_slice(&message));
        }
        if (activity != ACTIVITY_IDLE && advance_activity(dispatcher, activity)) {
            pthread_mutex_lock(&dispatcher->lock);
            dispatcher->begun = false;
            atomic_store(&dispatcher->activity, ACTIVITY_IDLE);
            pthread_cond_signal(&dispatcher->finished);
            pthread_mutex_unlock(&dispatcher->lock);
        }
        if (clock_now() >= next_ping) {
            ping_and_check_ranks(dispatcher);
            next_ping = clock_now() + PING_INTERVAL;
        }
        poller_wait(&dispatcher->poller, transport, received);
    }
    send_kind_to_all(dispatcher, MESSAGE_STOP);
    return NULL;
}

static void set_activity(Dispatcher *dispatcher, Activity activity) {
    dispatcher->failed = false;
    atomic_store(&dispatcher->activity, activity);
    eventfd_write(dispatcher->poller.wake, 1);
}

static bool await_activity(Cluster *cluster, Error *error) {
    Dispatcher *dispatcher = of_cluster(cluster);
    pthread_mutex_lock(&dispatcher->lock);
    while (atomic_load(&dispatcher->activity) != ACTIVITY_IDLE) {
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

// A stored time may have been measured on any machine of the cluster, so it is reused only by a
// cluster with the same kinds of machine. Each kind is added once, in sorted order: the number and
// order of the ranks do not matter.
static void add_machines_to_key(Dispatcher *dispatcher, Engine *engine) {
    size_t count = dispatcher->slots.rank_count;
    Digest *kinds = ARENA_NEW(&dispatcher->arena, Digest, count);
    for (size_t rank = 0; rank < count; rank++) {
        kinds[rank] = rank ? dispatcher->slots.peers[rank].machine : engine->machine;
    }
    Digest own = engine->machine;
    qsort(kinds, count, sizeof *kinds, compare_digests);
    for (size_t i = 0; i < count; i++) {
        bool repeated = i > 0 && digest_equal(kinds[i], kinds[i - 1]);
        if (!repeated && !digest_equal(kinds[i], own)) {
            digest_add(&engine->machine, kinds[i]);
        }
    }
}

static void warn_about_ranks(const Dispatcher *dispatcher, Engine *engine) {
    for (size_t rank = 0; rank < dispatcher->slots.rank_count; rank++) {
        const RemoteRank *peer = &dispatcher->slots.peers[rank];
        if (rank && strcmp(peer->model, engine->placement.model) != 0 &&
            !notes_have(&engine->notes, "mixed_cpus")) {
            notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "mixed_cpus",
                      "the CPUs differ: %s has %s, and %s has %s; times near the limit are settled "
                      "on the first",
                      engine->host, engine->placement.model, peer->host, peer->model);
        }
        bool bound = rank ? peer->bound : dispatcher->layout.bound;
        if (bound && !notes_have(&engine->notes, "bound_rank")) {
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
    set_activity(dispatcher, ACTIVITY_START_RANKS);
    if (!await_activity(cluster, error)) {
        return false;
    }
    add_machines_to_key(dispatcher, engine);
    warn_about_ranks(dispatcher, engine);
    return true;
}

static void begin(Cluster *cluster, const WorkSource *source) {
    Dispatcher *dispatcher = of_cluster(cluster);
    dispatcher->source = source;
    set_activity(dispatcher, ACTIVITY_SEND_JOBS);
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
    RemoteRank *peers = ARENA_NEW(&arena, RemoteRank, layout->rank_count);
    for (size_t rank = 0; rank < layout->rank_count; rank++) {
        peers[rank].heard_at = clock_now();
    }
    *dispatcher = (Dispatcher){.cluster = {.join = join,
                                           .begin = begin,
                                           .finish = await_activity,
                                           .leave = leave,
                                           .collector = &dispatcher->collector},
                               .arena = arena,
                               .slots = {.transport = transport,
                                         .collector = &dispatcher->collector,
                                         .peers = peers,
                                         .rank_count = layout->rank_count},
                               .layout = *layout,
                               .lost = lost,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .finished = PTHREAD_COND_INITIALIZER,
                               .poller = {.wake = eventfd(0, EFD_CLOEXEC)}};
    if (pthread_create(&dispatcher->thread, NULL, run_thread, dispatcher) != 0) {
        lost(transport, "rank 0 cannot start a thread");
    }
    return dispatcher;
}

Cluster *dispatcher_cluster(Dispatcher *dispatcher) {
    return &dispatcher->cluster;
}

void dispatcher_close(Dispatcher *dispatcher) {
    set_activity(dispatcher, ACTIVITY_END);
    pthread_join(dispatcher->thread, NULL);
    file_close(&dispatcher->poller.wake);
    remote_slots_free(&dispatcher->slots);
    // The dispatcher lies in its own arena, so that is freed through a copy.
    Arena arena = dispatcher->arena;
    arena_free(&arena);
}
