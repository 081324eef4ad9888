#include "engine/work_source.h"

#include "base/clock.h"

static bool drain(Worker *worker, void *context, size_t member) {
    (void)member;
    const WorkSource *source = context;
    Claimant claimant = {0};
    int64_t start = clock_now();
    bool working = true;
    for (Claim claim; working && !atomic_load(&worker->engine->failed) &&
                      source->claim(source->context, &claimant, &claim);) {
        arena_reset(&worker->scratch);
        working = source->perform(worker, source->context, claim);
        engine_advance(worker, 1 + claimant.passed);
        claimant.passed = 0;
    }
    worker->tally.busy_us += clock_now() - start;
    return working;
}

bool work_source_run(Engine *engine, const WorkSource *source, Error *error) {
    WorkSource shared = *source;
    Cluster *cluster = engine->cluster;
    if (!cluster) {
        return engine_team(engine, engine->worker_count, drain, &shared, error);
    }
    Error theirs;
    cluster->begin(cluster, source);
    bool here = engine_team(engine, engine->worker_count, drain, &shared, error);
    bool there = cluster->finish(cluster, &theirs);
    if (here && !there) {
        *error = theirs;
    }
    return here && there;
}

size_t work_source_worker_count(const Engine *engine) {
    return engine->worker_count + (engine->cluster ? engine->cluster->worker_count : 0);
}

void remote_batch_need_program(RemoteBatch *remote_batch, const Program *program) {
    for (size_t i = 0; program && i < remote_batch->need_count; i++) {
        if (remote_batch->needs[i].program == program) {
            return;
        }
    }
    if (program) {
        ARENA_PUSH(&remote_batch->arena, remote_batch->needs, remote_batch->need_count)->program =
            program;
    }
}

void remote_batch_put_blob(RemoteBatch *remote_batch, const Blob *blob) {
    blob_write(blob, &remote_batch->bytes);
    if (blob->size > TINY_BLOB) {
        ARENA_PUSH(&remote_batch->arena, remote_batch->needs, remote_batch->need_count)->blob =
            blob;
    }
}

bool remote_job_take_blob(Worker *worker, Wire *order, BlobBuffer *slot) {
    Blob blob = blob_from_wire(order, &worker->scratch);
    return order->broken ? remote_job_garbled(worker) : blob_load(worker, &blob, slot);
}

bool remote_job_garbled(Worker *worker) {
    error_set(&worker->error, FAULT_JUDGE, "a message from another rank makes no sense");
    return error_remedy(&worker->error, "install the same setjudge on every machine");
}
