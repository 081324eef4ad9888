// Rank 0's record of the other ranks' workers, and of the batch that each is working on. Private to
// this folder, and used only on the dispatcher's thread. Functions fail through the collector's
// error.
#pragma once

#include "cluster/messages.h"
#include "engine/work_source.h"

// One worker of another rank.
typedef struct {
    Claimant claimant;
    Claim *claims; // of the batch that it has; none if it is idle
    size_t claim_count;
    size_t next_size; // how many jobs to put in its next batch
    RemoteBatch batch;
} RemoteSlot;

typedef struct {
    const char *host;
    const char *model;
    Digest machine;   // as in its Engine
    bool bound;       // as in its RankLayout
    int64_t heard_at; // when its last message came
    RemoteSlot *slots;
    size_t slot_count;
} RemoteRank;

typedef struct {
    Transport *transport;
    Worker *collector;
    RemoteRank *peers; // by rank; the first is unused
    size_t rank_count;
    size_t outstanding; // batches that have been sent and not answered
} RemoteSlots;

// Gives a batch to each idle slot, as long as the source has jobs.
void remote_slots_fill(RemoteSlots *slots, const WorkSource *source);
// Answers a MESSAGE_WANT with the programs and blobs that it asks for.
bool remote_slots_supply(RemoteSlots *slots, size_t rank, Wire *message);
// Records the results in a MESSAGE_REPLY. If `send_more`, gives that slot its next batch.
bool remote_slots_collect(RemoteSlots *slots, const WorkSource *source, size_t rank, Wire *message,
                          bool send_more);
void remote_slots_free(RemoteSlots *slots);
