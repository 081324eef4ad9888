#include "cluster/remote_cache.h"

#include "cluster/messages.h"

static CacheItem *find_item(const RemoteCache *cache, Digest digest) {
    for (size_t i = cache->item_count; i-- > 0;) {
        if (digest_equal(cache->items[i].digest, digest)) {
            return &cache->items[i];
        }
    }
    return NULL;
}

// Ends the wait for an item. Only a program stays listed. The caller holds the lock.
static void mark_arrived(RemoteCache *cache, Digest digest, const Program *program) {
    CacheItem *item = find_item(cache, digest);
    if (item && program) {
        *item = (CacheItem){.digest = digest, .program = program};
    } else if (item) {
        *item = cache->items[--cache->item_count];
    }
    pthread_cond_broadcast(&cache->arrived);
}

void remote_cache_store(RemoteCache *cache, Worker *receiver, Wire *message) {
    bool is_program = wire_number(message);
    Digest digest = wire_digest(message);
    arena_reset(&receiver->scratch);
    const Program *program = NULL;
    bool stored = false;
    if (is_program) {
        program = program_unpack(receiver->engine->toolchain, message->rest, &receiver->error);
        stored = program != NULL;
    } else {
        stored = blob_save(receiver, message->rest, &(Blob){0});
    }
    pthread_mutex_lock(&cache->lock);
    if (!stored) {
        cache->store_error = receiver->error;
    }
    mark_arrived(cache, digest, program);
    pthread_mutex_unlock(&cache->lock);
}

void remote_cache_close(RemoteCache *cache) {
    pthread_mutex_lock(&cache->lock);
    cache->closed = true;
    pthread_cond_broadcast(&cache->arrived);
    pthread_mutex_unlock(&cache->lock);
}

// A Need as it comes in a MESSAGE_BATCH.
typedef struct {
    bool is_program;
    Blob blob; // for a program, only the digest is set
} BatchNeed;

// Returns whether the caller must ask rank 0 for the item: it is not on this machine, and no other
// worker has asked for it.
static bool start_awaiting(RemoteCache *cache, Worker *worker, const BatchNeed *need) {
    if (!need->is_program && blob_is_cached(worker, &need->blob)) {
        return false;
    }
    pthread_mutex_lock(&cache->lock);
    // The blob may have come since the check above, so it is checked again under the lock.
    bool first = !find_item(cache, need->blob.digest) &&
                 (need->is_program || !blob_is_cached(worker, &need->blob));
    if (first) {
        cache->items = memory_resize(cache->items, cache->item_count + 1, sizeof(CacheItem));
        cache->items[cache->item_count++] =
            (CacheItem){.digest = need->blob.digest, .awaited = true};
    }
    pthread_mutex_unlock(&cache->lock);
    if (!first || !need->is_program) {
        return first;
    }
    // An earlier command may have left the program in the cache folder.
    const Program *cached = program_recall(worker->engine->toolchain, need->blob.digest);
    if (cached) {
        pthread_mutex_lock(&cache->lock);
        mark_arrived(cache, need->blob.digest, cached);
        pthread_mutex_unlock(&cache->lock);
    }
    return !cached;
}

static bool await_all(RemoteCache *cache, RemoteContext *remote, Arena *arena,
                      const BatchNeed *needs, size_t count) {
    pthread_mutex_lock(&cache->lock);
    remote->program_count = 0;
    for (size_t i = 0; i < count && !cache->store_error.fault; i++) {
        const CacheItem *item = find_item(cache, needs[i].blob.digest);
        while (item && item->awaited && !cache->closed) {
            pthread_cond_wait(&cache->arrived, &cache->lock);
            item = find_item(cache, needs[i].blob.digest);
        }
        if (item && item->program) {
            *ARENA_PUSH(arena, remote->programs, remote->program_count) = item->program;
        }
    }
    bool failed = cache->store_error.fault != FAULT_NONE;
    if (failed) {
        remote->worker->error = cache->store_error;
    }
    pthread_mutex_unlock(&cache->lock);
    return !failed;
}

bool remote_cache_fetch(RemoteCache *cache, RemoteContext *remote, Arena *arena, Wire *batch) {
    Worker *worker = remote->worker;
    size_t count = wire_count(batch);
    BatchNeed *needs = ARENA_NEW(arena, BatchNeed, count);
    SCOPED_BUFFER Buffer want = {0};
    wire_put_number(&want, MESSAGE_WANT);
    wire_put_number(&want, (int64_t)worker->index);
    size_t header_size = want.size;
    for (size_t i = 0; i < count; i++) {
        needs[i].is_program = wire_number(batch);
        needs[i].blob.digest = wire_digest(batch);
        needs[i].blob.size = (size_t)wire_number(batch);
        if (start_awaiting(cache, worker, &needs[i])) {
            wire_put_number(&want, (int64_t)i);
        }
    }
    if (want.size > header_size) {
        mailbox_post(cache->mailbox, buffer_slice(&want));
    }
    return await_all(cache, remote, arena, needs, count);
}
