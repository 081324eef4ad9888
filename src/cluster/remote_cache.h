// What a rank's workers share with the thread that talks to rank 0: their batches, their outgoing
// messages, and the programs and blobs that have come or are on their way. Private to this folder.
#pragma once

#include "cluster/messages.h"
#include "engine/work_source.h"

#include <pthread.h>

// A program, for as long as the job lasts; or a blob, while it is on its way.
typedef struct {
    Digest digest;
    bool awaited;
    const Program *program;
} Article;

typedef struct {
    Buffer batch; // empty while there is none
    pthread_cond_t ready;
} Desk;

typedef struct {
    pthread_mutex_t lock;   // over everything here
    pthread_cond_t arrived; // an article is no longer awaited
    int wake;               // an eventfd, written when the outbox gets something
    Desk *desks;            // per worker
    size_t desk_count;
    Buffer outbox; // messages, each one a field of bytes
    Article *articles;
    size_t article_count;
    Error refusal; // why the last article could not be taken in
    bool closed;
} Depot;

// For the thread that talks to rank 0.
void depot_give_batch(Depot *depot, Buffer *message);
// Takes in the rest of a MESSAGE_SUPPLY.
void depot_take_supply(Depot *depot, Worker *porter, Wire *message);
void depot_close(Depot *depot);

// For workers.
void depot_post(Depot *depot, Slice message);
// Waits for the worker's next batch. False once the depot is closed.
bool depot_await_batch(Depot *depot, const Worker *worker, Buffer *batch);
// Reads a batch's needs, asks for those that this machine lacks, and waits for them. The programs
// are listed in the arena. Fails through the worker's error.
bool depot_gather(Depot *depot, RemoteContext *remote, Arena *arena, Wire *batch);
