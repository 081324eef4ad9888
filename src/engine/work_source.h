// Work that any worker can take, on this machine or another.
#pragma once

#include "base/wire.h"
#include "engine/blob.h"
#include "engine/queue.h"
#include "run/program.h"

// A program or a blob that an order refers to by its digest. One of the two is set.
typedef struct {
    const Program *program;
    const Blob *blob;
} Need;

// Orders for another machine, and what they need there.
typedef struct {
    Arena arena;
    Buffer bytes;
    Need *needs;
    size_t need_count;
} RemoteBatch;

// Where an order is carried out: what has arrived for it, and what is kept between orders.
typedef struct {
    Worker *worker;
    const Program **programs;
    size_t program_count;
    Slice preface;
    Digest kept_for; // the preface that `kept` was made from
    Arena kept_arena;
    void *kept;
} RemoteContext;

typedef enum {
    REMOTE_JOB_DONE,
    REMOTE_JOB_DONE_LAST, // and what follows it in the batch may now be pointless
    REMOTE_JOB_FAILED,    // through `worker->error`
} RemoteJobEnd;

// Carries out one order, and appends the reply.
typedef RemoteJobEnd RemoteJobHandler(RemoteContext *remote, Wire *order, Buffer *reply);

typedef enum { REMOTE_JOB_BUILD, REMOTE_JOB_RUN, REMOTE_JOB_ROUND, REMOTE_JOB_KINDS } RemoteJobKind;

RemoteJobHandler remote_job_build;
RemoteJobHandler remote_job_run;
RemoteJobHandler remote_job_round;

// Its functions are called from many threads at once. Those with a worker fail through its error.
typedef struct {
    void *context;
    // Takes the next piece of work. False when there is none left.
    bool (*claim)(void *context, Claimant *claimant, Claim *claim);
    // Does it here and records the result.
    bool (*perform)(Worker *worker, void *context, Claim claim);

    // For another machine, which gives the order to the handler of this kind:
    RemoteJobKind kind;
    // Writes what all orders share. May be null.
    void (*preface)(void *context, RemoteBatch *remote_batch);
    void (*describe)(Worker *worker, void *context, Claim claim, RemoteBatch *remote_batch);
    // Records the result in the reply.
    bool (*accept)(Worker *worker, void *context, Claim claim, Wire *reply);
    // Takes back work that was not done. If null, a batch is cut short only by
    // REMOTE_JOB_DONE_LAST.
    void (*release)(void *context, Claim claim);
} WorkSource;

// The other machines, as the engine sees them.
struct Cluster {
    // Brings them in, once the engine is ready. Adds to its `machine` and its notes.
    bool (*join)(Cluster *cluster, Engine *engine, const EngineOptions *options, Error *error);
    // Start handing the feed out to them, and wait until all that was handed out is back.
    void (*begin)(Cluster *cluster, const WorkSource *source);
    bool (*finish)(Cluster *cluster, Error *error);
    // Sends them home. What they reported is no longer valid.
    void (*leave)(Cluster *cluster);
    size_t worker_count;
    Worker *collector; // that takes in their results: its tally and progress are theirs
};

// Keeps every worker, here and elsewhere, busy until the feed runs dry.
bool work_source_run(Engine *engine, const WorkSource *source, Error *error);
// How many workers that is.
size_t work_source_worker_count(const Engine *engine);

// Notes that the orders need a program. Takes null.
void remote_batch_need_program(RemoteBatch *remote_batch, const Program *program);
// Writes a blob into an order: the bytes of a tiny one, else its digest, with a need for it.
void remote_batch_put_blob(RemoteBatch *remote_batch, const Blob *blob);
// Reads that into a slot.
bool remote_job_take_blob(Worker *worker, Wire *order, BlobBuffer *slot);
// The error for an order or a reply that makes no sense.
bool remote_job_garbled(Worker *worker);
