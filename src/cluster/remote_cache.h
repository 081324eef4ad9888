// Fetches from rank 0 the programs and blobs that this rank's cache lacks. Each is asked for once,
// however many workers need it. Private to this folder.
#pragma once

#include "cluster/mailbox.h"
#include "engine/remote_job.h"

#include <pthread.h>

// A program stays listed until the command ends. A blob is listed only while it is awaited, and
// after that is found in the cache folder.
typedef struct {
    Digest digest;
    bool awaited;           // a worker has asked for it, and it has not come yet
    const Program *program; // once it has come
} CacheItem;

typedef struct {
    Mailbox *mailbox;       // for asking rank 0
    pthread_mutex_t lock;   // over everything below
    pthread_cond_t arrived; // an item is no longer awaited
    CacheItem *items;
    size_t item_count;
    Error store_error; // why an item that came could not be stored
    bool closed;
} RemoteCache;

// For the thread that talks to rank 0.

// Stores the program or blob of a MESSAGE_SUPPLY whose kind has been read, and wakes the workers
// that wait for it. `receiver` lends its buffers.
void remote_cache_store(RemoteCache *cache, Worker *receiver, Wire *message);
// Ends every worker's wait for an item.
void remote_cache_close(RemoteCache *cache);

// For workers.

// Reads a batch's needs, asks for those that this machine lacks, and waits for them. Sets
// `remote->programs`, which it allocates in the arena. Fails through the worker's error.
bool remote_cache_fetch(RemoteCache *cache, RemoteContext *remote, Arena *arena, Wire *batch);
