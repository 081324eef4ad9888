#include "judge/feed.h"

#include "base/clock.h"

// Sending this little again costs less than asking whether it is there.
enum { TINY_BLOB = 256 };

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

bool parcel_put_blob(Worker *worker, Parcel *parcel, const Blob *blob) {
    wire_put_digest(&parcel->bytes, blob->digest);
    wire_put_number(&parcel->bytes, (int64_t)blob->size);
    if (blob->size > TINY_BLOB) {
        ARENA_PUSH(&parcel->arena, parcel->needs, parcel->need_count)->blob = blob;
        return true;
    }
    bool loaded = blob_load(worker, blob, &worker->input);
    wire_put_bytes(&parcel->bytes, buffer_slice(&worker->input.bytes));
    return loaded;
}

bool workshop_take_blob(Workshop *workshop, Wire *order, Slot *slot) {
    Blob blob = {.digest = wire_digest(order)};
    blob.size = (size_t)wire_number(order);
    if (blob.size > TINY_BLOB) {
        return blob_load(workshop->worker, &blob, slot);
    }
    slot->bytes.size = 0;
    slot->digest = blob.digest;
    buffer_add(&slot->bytes, wire_bytes(order));
    return !order->broken || feed_garbled(workshop->worker);
}

bool feed_garbled(Worker *worker) {
    error_set(&worker->error, FAULT_JUDGE, "a message from another rank makes no sense");
    return error_remedy(&worker->error, "install the same setjudge on every machine");
}
