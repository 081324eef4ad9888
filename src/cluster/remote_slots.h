// The other ranks and their workers, as rank 0 keeps them busy. Private to this folder, and used
// only on the dispatcher's thread. Functions here fail through the clerk's error.
#pragma once

#include "cluster/messages.h"
#include "engine/work_source.h"

// One worker of another rank.
typedef struct {
    Claimant claimant;
    Claim *claims; // of the batch that it has; none if it is idle
    size_t claim_count;
    size_t next_size;
    RemoteBatch remote_batch;
} Seat;

typedef struct {
    const char *host;
    const char *model;
    Digest machine;
    bool bound;
    int64_t heard_at;
    Seat *seats;
    size_t seat_count;
} Peer;

typedef struct {
    Transport *transport;
    Worker *collector;
    Peer *peers; // by rank; the first is unused
    size_t rank_count;
    size_t outstanding; // batches
} Roster;

// Gives a batch to each idle seat, as long as the feed has work.
void roster_deal(Roster *roster, const WorkSource *source);
// Answers a MESSAGE_WANT.
bool roster_supply(Roster *roster, size_t rank, Wire *message);
// Takes in a MESSAGE_REPLY, and deals to that seat again if `more`.
bool roster_collect(Roster *roster, const WorkSource *source, size_t rank, Wire *message,
                    bool more);
void roster_free(Roster *roster);
