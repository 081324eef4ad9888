// Messages between the ranks of a job. Nothing here waits, since a blocking MPI call burns a core.
// Only one thread may use a transport at a time.
#pragma once

#include "base/buffer.h"

typedef struct Transport Transport;

typedef struct {
    size_t rank;
    size_t rank_count;
    // The ranks on one machine that may use the very same CPUs divide them.
    size_t share_index; // this rank's place among those
    size_t share_count;
    bool bound; // the launcher has confined this rank to one core, and left others unused
} RankLayout;

// Called when another rank has gone silent. It ends the job, and does not return.
typedef void RankLost(Transport *transport, const char *message);

// Starts MPI, or gives null if it cannot serve threads.
Transport *transport_open(int *argc, char ***argv, RankLayout *layout);
// Waits until what was sent has left, and ends MPI.
void transport_close(Transport *transport);
// Takes over the message's bytes, and leaves the buffer empty.
void transport_send(Transport *transport, size_t to, Buffer *message);
// Replaces the buffer with a message that has arrived whole. Those of one rank come in order.
bool transport_receive(Transport *transport, size_t *from, Buffer *message);
// Whether a message is partly sent or received. It only makes progress during transport_receive.
bool transport_is_busy(const Transport *transport);
// Ends every rank of the job with the exit code.
void transport_abort(Transport *transport, int code);
