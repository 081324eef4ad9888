// The workers: OpenMP threads, each pinned to a CPU and holding its own runner, store and buffers.
// Every command that runs programs does so through one Engine.
#pragma once

#include "base/buffer.h"
#include "cache/cache.h"
#include "cache/result_store.h"
#include "machine/placement.h"
#include "problem/note.h"
#include "run/runner.h"

#include <stdalign.h>
#include <stdatomic.h>

enum { WORKER_LIMIT = 4096, CACHE_LINE = 128 };

typedef struct Engine Engine;
typedef struct Cluster Cluster;

// Work done on solutions' runs, for the throughput figures.
typedef struct {
    int64_t runs;
    int64_t bytes; // of input and output
    int64_t busy_us;
} Tally;

// A buffer that remembers which blob it holds, so that the same test is not read twice in a row.
typedef struct {
    Buffer bytes;
    Digest digest;
} BlobBuffer;

typedef struct {
    alignas(CACHE_LINE) Engine *engine;
    size_t index;
    unsigned cpu;
    Runner *runner;
    ResultStore *store;
    Arena kept;    // lasts as long as the engine
    Arena scratch; // reset before each job
    BlobBuffer input;
    BlobBuffer answer;
    BlobBuffer output; // that was handed in
    Buffer record;     // for building a stored value or a message
    Tally tally;
    atomic_size_t done; // steps of the current phase
    size_t failed_at;   // the job that set `error`, or SIZE_MAX
    Error error;
} Worker;

typedef struct {
    const Cache *cache;
    size_t workers; // 0 for one per core
    Isolation isolation;
    // Several MPI ranks on one machine may divide its CPUs between them.
    size_t share_index; // this process's place among them
    size_t share_count; // how many they are, or 0 outside MPI
    Cluster *cluster;   // other machines, or null
} EngineOptions;

struct Engine {
    Arena arena;
    Placement placement;
    const Cache *cache;
    Toolchain *toolchain;
    Isolation isolation;
    Cluster *cluster;
    const char *host;
    bool foreign;   // it works for a rank 0 that has another model of CPU
    Digest build;   // of setjudge's executables: part of every stored result's key
    Digest machine; // of the build, CPU model and isolation: part of every stored time's key
    Worker *workers;
    size_t worker_count;
    Notes notes;
    atomic_bool failed; // a job of this phase has failed, so the workers take no more
    // A test's file has vanished or no longer matches its digest. From then on cached files are
    // checked before they are trusted, so that a second attempt makes the bad ones again.
    atomic_bool stale;
    // Cached blobs are checked when they are found, because they are used after the judging, when
    // it is too late to start over.
    bool checks_blobs_early;
    _Atomic(const char *) phase;
    atomic_size_t phase_size;
};

typedef struct {
    const char *phase; // null between phases
    size_t done;
    size_t total; // 0 if not known
} Progress;

// One step of a phase. It fails by filling in `worker->error`.
typedef bool Job(Worker *worker, void *context, size_t index);

Engine *engine_open(const EngineOptions *options, Error *error);
void engine_close(Engine *engine);

// Runs the job once on each of the first `count` workers, with the worker's index, while the rest
// sleep. If several fail, the error is that of the lowest index.
bool engine_team(Engine *engine, size_t count, Job *job, void *context, Error *error);
// Runs the job for every index below `count`, on whichever worker is free.
bool engine_each(Engine *engine, size_t count, Job *job, void *context, Error *error);

// Names the phase that starts now. The name is null or a literal, which progress reports translate.
void engine_begin(Engine *engine, const char *phase, size_t total);
// Counts steps of the phase as done.
void engine_advance(Worker *worker, size_t steps);
// May be called from any thread.
Progress engine_progress(Engine *engine);
// The sum of all workers' tallies so far.
Tally engine_tally(const Engine *engine);
// Frees the memory that the largest job so far has left the workers holding.
void engine_relax(Engine *engine);
// The same for one worker.
void worker_relax(Worker *worker);
