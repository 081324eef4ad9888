// What rank 0 and the other ranks say to each other. Each message starts with its kind, and is made
// of the fields of base/wire.h.
#pragma once

#include "base/clock.h"
#include "base/error.h"
#include "base/wire.h"
#include "cluster/transport.h"

typedef enum {
    // From rank 0.
    MESSAGE_START,  // version, workers (0: by the cores), isolation, its CPU model
    MESSAGE_BATCH,  // seat, order kind, may be cut, needs (is program, digest, size), preface,
                    // orders
    MESSAGE_SUPPLY, // is program, digest, bytes
    MESSAGE_STOP,
    // To rank 0. A seat is one worker of a rank.
    MESSAGE_HELLO, // host, error, CPU model, machine digest, workers, is bound
    MESSAGE_WANT,  // seat, indices into its batch's needs
    MESSAGE_REPLY, // seat, error, runs, bytes, busy time, one reply for each order that was done
    // Both ways, so that silence means a rank is gone.
    MESSAGE_PING,
} MessageKind;

enum {
    // A batch is sized to take about this long: long enough to hide the round trip, and short
    // enough for the last one not to keep the job waiting.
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

// An error, or null for none.
void message_put_error(Buffer *out, const Error *error);
// Whether there was one. Its cause is prefixed with the rank that it comes from.
bool message_take_error(Wire *wire, size_t rank, const char *host, Error *error);
