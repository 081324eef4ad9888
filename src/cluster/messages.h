// What rank 0 and the other ranks say to each other. Each message starts with its kind, and is made
// of the fields of base/wire.h.
#pragma once

#include "base/clock.h"
#include "base/error.h"
#include "base/wire.h"
#include "cluster/transport.h"

typedef enum {
    // From rank 0. Each comment lists the fields that follow the kind.

    // Start your engine: version, workers (0 for one per core), isolation, rank 0's CPU model.
    MESSAGE_START,
    // Jobs for one worker: its index, the RemoteJobKind, whether it may stop early, the count of
    // needs, each need (whether it is a program, digest, size), the preface, each job's request.
    MESSAGE_BATCH,
    // A program or blob that was asked for: whether it is a program, digest, bytes.
    MESSAGE_SUPPLY,
    // The command is over.
    MESSAGE_STOP,

    // To rank 0.

    // The answer to MESSAGE_START: host, error; then, if there was none, CPU model, machine digest,
    // workers, whether the rank is bound to one core.
    MESSAGE_HELLO,
    // Send what my cache lacks: the worker's index, indices into its batch's needs.
    MESSAGE_WANT,
    // The answer to MESSAGE_BATCH: the worker's index, error, runs, bytes, busy time, the reply of
    // each job that was done.
    MESSAGE_REPLY,

    // Sent both ways every PING_INTERVAL, so that a long silence means that a rank is gone.
    MESSAGE_PING,
} MessageKind;

enum {
    // A batch is sized to take about this long: long enough to hide the round trip, and short
    // enough for the last one not to keep the command waiting.
    BATCH_TIME = 200 * MILLISECOND,
    PING_INTERVAL = 2 * SECOND,
    SILENCE_LIMIT = 90 * SECOND,
};

// Sleeps between polls: briefly while things are happening, then longer.
typedef struct {
    int64_t pause_us;
    int wake; // an eventfd that ends the sleep
} Poller;

// `active` says whether the last poll found anything.
void poller_wait(Poller *poller, const Transport *transport, bool active);

// Writes the `error` field of a message. Null stands for no error.
void message_put_error(Buffer *out, const Error *error);
// Reads that field, and returns whether it holds an error. The cause is prefixed with the rank that
// it comes from.
bool message_take_error(Wire *wire, size_t rank, const char *host, Error *error);
