// Work that any worker can take, on this machine or another.
#pragma once

#include "judge/engine.h"
#include "judge/queue.h"

// Its functions are called from many threads at once.
typedef struct {
    void *context;
    // Takes the next piece of work. False when there is none left.
    bool (*claim)(void *context, Claimant *claimant, Claim *claim);
    // Does it here and records the result. Fails through `worker->error`.
    bool (*perform)(Worker *worker, void *context, Claim claim);
} Feed;

// Keeps every worker busy until the feed runs dry.
bool feed_run(Engine *engine, const Feed *feed, Error *error);
// How many workers that is.
size_t feed_worker_count(const Engine *engine);
