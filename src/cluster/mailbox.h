// Passes messages between a rank's workers and its one thread that talks to rank 0: batches go to
// the workers, and their messages come back. Private to this folder.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <pthread.h>

// One worker's next batch.
typedef struct {
    Buffer batch; // empty while there is none
    pthread_cond_t ready;
} Inbox;

typedef struct {
    pthread_mutex_t lock; // over everything here
    int wake;             // an eventfd, written when the outbox gets a message
    Inbox *inboxes;       // per worker
    size_t inbox_count;
    Buffer outbox; // messages for rank 0, each as one field of base/wire.h
    bool closed;
} Mailbox;

// Call it before the workers start.
void mailbox_create_inboxes(Mailbox *mailbox, Arena *arena, size_t worker_count);

// For the thread that talks to rank 0.

// Hands a MESSAGE_BATCH to the worker that it names, and leaves `message` empty.
void mailbox_deliver_batch(Mailbox *mailbox, Buffer *message);
// Empties the outbox, and returns what it held. The caller frees that.
Buffer mailbox_take_outbox(Mailbox *mailbox);
// Ends every worker's wait for a batch.
void mailbox_close(Mailbox *mailbox);

// For workers.

// Queues a message for rank 0.
void mailbox_post(Mailbox *mailbox, Slice message);
// Waits for the worker's next batch. False once the mailbox is closed.
bool mailbox_await_batch(Mailbox *mailbox, size_t worker_index, Buffer *batch);
