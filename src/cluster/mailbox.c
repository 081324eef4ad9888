#include "cluster/mailbox.h"

#include "base/wire.h"

#include <sys/eventfd.h>

void mailbox_create_inboxes(Mailbox *mailbox, Arena *arena, size_t worker_count) {
    mailbox->inbox_count = worker_count;
    mailbox->inboxes = ARENA_NEW(arena, Inbox, worker_count);
    for (size_t i = 0; i < worker_count; i++) {
        pthread_cond_init(&mailbox->inboxes[i].ready, NULL);
    }
}

void mailbox_deliver_batch(Mailbox *mailbox, Buffer *message) {
    Wire wire = {buffer_slice(message), false};
    wire_number(&wire); // the kind of message
    size_t worker_index = (size_t)wire_number(&wire);
    pthread_mutex_lock(&mailbox->lock);
    if (worker_index < mailbox->inbox_count) {
        mailbox->inboxes[worker_index].batch = *message;
        *message = (Buffer){0};
        pthread_cond_signal(&mailbox->inboxes[worker_index].ready);
    }
    pthread_mutex_unlock(&mailbox->lock);
}

bool mailbox_await_batch(Mailbox *mailbox, size_t worker_index, Buffer *batch) {
    buffer_free(batch);
    pthread_mutex_lock(&mailbox->lock);
    Inbox *inbox = &mailbox->inboxes[worker_index];
    while (inbox->batch.size == 0 && !mailbox->closed) {
        pthread_cond_wait(&inbox->ready, &mailbox->lock);
    }
    *batch = inbox->batch;
    inbox->batch = (Buffer){0};
    pthread_mutex_unlock(&mailbox->lock);
    return batch->size > 0;
}

void mailbox_close(Mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    mailbox->closed = true;
    for (size_t i = 0; i < mailbox->inbox_count; i++) {
        pthread_cond_signal(&mailbox->inboxes[i].ready);
    }
    pthread_mutex_unlock(&mailbox->lock);
}

void mailbox_post(Mailbox *mailbox, Slice message) {
    pthread_mutex_lock(&mailbox->lock);
    wire_put_bytes(&mailbox->outbox, message);
    pthread_mutex_unlock(&mailbox->lock);
    eventfd_write(mailbox->wake, 1);
}

Buffer mailbox_take_outbox(Mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    Buffer outbox = mailbox->outbox;
    mailbox->outbox = (Buffer){0};
    pthread_mutex_unlock(&mailbox->lock);
    return outbox;
}
