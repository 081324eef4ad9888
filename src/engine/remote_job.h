// Jobs that are done on another machine. Rank 0 writes a request for each job into a RemoteBatch; a
// RemoteJobHandler on the other machine reads the request, does the job, and writes a reply.
#pragma once

#include "base/wire.h"
#include "engine/blob.h"
#include "run/program.h"

// A program or a blob that a request names by its digest. It is sent only if the other machine's
// cache lacks it. Exactly one of the two is set.
typedef struct {
    const Program *program;
    const Blob *blob;
} Need;

// A batch of requests, while rank 0 writes it.
typedef struct {
    Arena arena;
    Buffer bytes; // of the request or the preface that is being written
    Need *needs;  // of all the requests so far
    size_t need_count;
} RemoteBatch;

// What a handler works with on the other machine. Each worker there has one.
typedef struct {
    Worker *worker;
    const Program **programs; // that the batch needs
    size_t program_count;
    Slice preface; // what all the batch's requests share
    // A handler may parse the preface once, into `kept_arena`, and point `kept` at the result. Both
    // are cleared when a batch comes with a different preface.
    Digest kept_for; // the digest of the preface that `kept` was made from
    Arena kept_arena;
    void *kept;
    void (*forget)(void *kept); // frees what `kept` holds outside the arena; or null
} RemoteContext;

typedef enum {
    REMOTE_JOB_DONE,
    // Done, and the rest of the batch is to be given back: after a failed test, for example, the
    // later tests may be skipped.
    REMOTE_JOB_DONE_LAST,
    REMOTE_JOB_FAILED, // `worker->error` says why
} RemoteJobEnd;

// Does one job, and appends its reply.
typedef RemoteJobEnd RemoteJobHandler(RemoteContext *remote, Wire *request, Buffer *reply);

// Each kind has its handler in a table in cluster/remote_worker.c.
typedef enum {
    REMOTE_JOB_BUILD,
    REMOTE_JOB_RUN,
    REMOTE_JOB_ROUND,
    REMOTE_JOB_PROBES,
    REMOTE_JOB_HARDEN,
    REMOTE_JOB_KINDS
} RemoteJobKind;

// Adds a program to the batch's needs, unless it is null or is there already.
void remote_batch_need_program(RemoteBatch *batch, const Program *program);
// Writes a blob into the request. A tiny one goes whole; a larger one goes as its digest, and is
// added to the batch's needs.
void remote_batch_put_blob(RemoteBatch *batch, const Blob *blob);
// Reads what remote_batch_put_blob wrote, and loads the blob's bytes.
bool remote_job_take_blob(Worker *worker, Wire *request, BlobBuffer *buffer);
// Sets the worker's error for a request or a reply that cannot be read. Returns false.
bool remote_job_garbled(Worker *worker);
