#include "engine/work_source.h"

#include "base/clock.h"

static bool drain(Worker *worker, void *context, size_t member) {
    (void)member;
    const Feed *feed = context;
    Claimant claimant = {0};
    int64_t start = clock_now();
    bool working = true;
    for (Claim claim; working && !atomic_load(&worker->engine->failed) &&
                      feed->claim(feed->context, &claimant, &claim);) {
        arena_reset(&worker->scratch);
        working = feed->perform(worker, feed->context, claim);
        engine_advance(worker, 1 + claimant.passed);
        claimant.passed = 0;
    }
    worker->tally.busy_us += clock_now() - start;
    return working;
}

bool feed_run(Engine *engine, const Feed *feed, Error *error) {
    Feed shared = *feed;
    Cluster *cluster = engine->cluster;
    if (!cluster) {
        return engine_team(engine, engine->worker_count, drain, &shared, error);
    }
    Error theirs;
    cluster->begin(cluster, feed);
    bool here = engine_team(engine, engine->worker_count, drain, &shared, error);
    bool there = cluster->finish(cluster, &theirs);
    if (here && !there) {
        *error = theirs;
    }
    return here && there;
}

size_t feed_worker_count(const Engine *engine) {
    return engine->worker_count + (engine->cluster ? engine->cluster->worker_count : 0);
}

void parcel_need_program(Parcel *parcel, const Program *program) {
    for (size_t i = 0; program && i < parcel->need_count; i++) {
        if (parcel->needs[i].program == program) {
            return;
        }
    }
    if (program) {
        ARENA_PUSH(&parcel->arena, parcel->needs, parcel->need_count)->program = program;
    }
}

void parcel_put_blob(Parcel *parcel, const Blob *blob) {
    blob_write(blob, &parcel->bytes);
    if (blob->size > TINY_BLOB) {
        ARENA_PUSH(&parcel->arena, parcel->needs, parcel->need_count)->blob = blob;
    }
}

bool order_take_blob(Worker *worker, Wire *order, Slot *slot) {
    Blob blob = blob_from_wire(order, &worker->scratch);
    return order->broken ? feed_garbled(worker) : blob_load(worker, &blob, slot);
}

bool feed_garbled(Worker *worker) {
    error_set(&worker->error, FAULT_JUDGE, "a message from another rank makes no sense");
    return error_remedy(&worker->error, "install the same setjudge on every machine");
}
