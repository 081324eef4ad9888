#include "cluster/remote_cache.h"

#include <sys/eventfd.h>

void depot_give_batch(Depot *depot, Buffer *message) {
    Wire wire = {buffer_slice(message), false};
    wire_number(&wire);
    size_t seat = (size_t)wire_number(&wire);
    pthread_mutex_lock(&depot->lock);
    if (seat < depot->desk_count) {
        depot->desks[seat].batch = *message;
        *message = (Buffer){0};
        pthread_cond_signal(&depot->desks[seat].ready);
    }
    pthread_mutex_unlock(&depot->lock);
}

bool depot_await_batch(Depot *depot, const Worker *worker, Buffer *batch) {
    buffer_free(batch);
    pthread_mutex_lock(&depot->lock);
    Desk *desk = &depot->desks[worker->index];
    while (desk->batch.size == 0 && !depot->closed) {
        pthread_cond_wait(&desk->ready, &depot->lock);
    }
    *batch = desk->batch;
    desk->batch = (Buffer){0};
    pthread_mutex_unlock(&depot->lock);
    return batch->size > 0;
}

void depot_close(Depot *depot) {
    pthread_mutex_lock(&depot->lock);
    depot->closed = true;
    for (size_t i = 0; i < depot->desk_count; i++) {
        pthread_cond_signal(&depot->desks[i].ready);
    }
    pthread_cond_broadcast(&depot->arrived);
    pthread_mutex_unlock(&depot->lock);
}

void depot_post(Depot *depot, Slice message) {
    pthread_mutex_lock(&depot->lock);
    wire_put_bytes(&depot->outbox, message);
    pthread_mutex_unlock(&depot->lock);
    eventfd_write(depot->wake, 1);
}

static Article *find(const Depot *depot, Digest digest) {
    for (size_t i = depot->article_count; i-- > 0;) {
        if (digest_equal(depot->articles[i].digest, digest)) {
            return &depot->articles[i];
        }
    }
    return NULL;
}

// Ends the wait for an article. Only a program stays listed. The caller holds the lock.
static void settle(Depot *depot, Digest digest, const Program *program) {
    Article *article = find(depot, digest);
    if (article && program) {
        *article = (Article){digest, false, program};
    } else if (article) {
        *article = depot->articles[--depot->article_count];
    }
    pthread_cond_broadcast(&depot->arrived);
}

void depot_take_supply(Depot *depot, Worker *porter, Wire *message) {
    bool is_program = wire_number(message);
    Digest digest = wire_digest(message);
    const Program *program =
        is_program ? program_unpack(porter->engine->toolchain, message->rest, &porter->error)
                   : NULL;
    arena_reset(&porter->scratch);
    bool taken = is_program ? program != NULL : blob_save(porter, message->rest, &(Blob){0});
    pthread_mutex_lock(&depot->lock);
    if (!taken) {
        depot->refusal = porter->error;
    }
    settle(depot, digest, program);
    pthread_mutex_unlock(&depot->lock);
}

typedef struct {
    bool is_program;
    Blob blob;
} Listed;

// Whether the caller is the one to ask for it.
static bool start_awaiting(Depot *depot, Worker *worker, const Listed *need) {
    if (!need->is_program && blob_is_cached(worker, &need->blob)) {
        return false;
    }
    pthread_mutex_lock(&depot->lock);
    // It may have come since the look above, which is why that is made again under the lock.
    bool first = !find(depot, need->blob.digest) &&
                 (need->is_program || !blob_is_cached(worker, &need->blob));
    if (first) {
        depot->articles = memory_resize(depot->articles, depot->article_count + 1, sizeof(Article));
        depot->articles[depot->article_count++] = (Article){need->blob.digest, true, NULL};
    }
    pthread_mutex_unlock(&depot->lock);
    const Program *cached = first && need->is_program
                                ? program_recall(worker->engine->toolchain, need->blob.digest)
                                : NULL;
    if (cached) {
        pthread_mutex_lock(&depot->lock);
        settle(depot, need->blob.digest, cached);
        pthread_mutex_unlock(&depot->lock);
    }
    return first && !cached;
}

static bool await_all(Depot *depot, RemoteContext *remote, Arena *arena, const Listed *needs,
                      size_t count) {
    pthread_mutex_lock(&depot->lock);
    remote->program_count = 0;
    for (size_t i = 0; i < count && !depot->refusal.fault; i++) {
        const Article *article = NULL;
        while ((article = find(depot, needs[i].blob.digest)) && article->awaited &&
               !depot->closed) {
            pthread_cond_wait(&depot->arrived, &depot->lock);
        }
        if (article && article->program) {
            *ARENA_PUSH(arena, remote->programs, remote->program_count) = article->program;
        }
    }
    bool refused = depot->refusal.fault != FAULT_NONE;
    if (refused) {
        remote->worker->error = depot->refusal;
    }
    pthread_mutex_unlock(&depot->lock);
    return !refused;
}

bool depot_gather(Depot *depot, RemoteContext *remote, Arena *arena, Wire *batch) {
    Worker *worker = remote->worker;
    size_t count = wire_count(batch);
    Listed *needs = ARENA_NEW(arena, Listed, count);
    SCOPED_BUFFER Buffer want = {0};
    wire_put_number(&want, MESSAGE_WANT);
    wire_put_number(&want, (int64_t)worker->index);
    size_t empty = want.size;
    for (size_t i = 0; i < count; i++) {
        needs[i].is_program = wire_number(batch);
        needs[i].blob.digest = wire_digest(batch);
        needs[i].blob.size = (size_t)wire_number(batch);
        if (start_awaiting(depot, worker, &needs[i])) {
            wire_put_number(&want, (int64_t)i);
        }
    }
    if (want.size > empty) {
        depot_post(depot, buffer_slice(&want));
    }
    return await_all(depot, remote, arena, needs, count);
}
