#include "engine/work_source.h"

#include "base/clock.h"

static bool work_until_empty(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    const WorkSource *source = context;
    Claimant claimant = {0};
    int64_t start = clock_now();
    bool succeeded = true;
    while (succeeded && !atomic_load(&worker->engine->failed)) {
        Claim claim;
        if (!source->claim(source->context, &claimant, &claim)) {
            break;
        }
        arena_reset(&worker->scratch);
        succeeded = source->perform(worker, source->context, claim);
        engine_advance(worker, 1 + claimant.skipped);
        claimant.skipped = 0;
    }
    worker->tally.busy_us += clock_now() - start;
    return succeeded;
}

bool work_source_run(Engine *engine, const WorkSource *source, Error *error) {
    WorkSource shared = *source;
    Cluster *cluster = engine->cluster;
    if (!cluster) {
        return engine_team(engine, engine->worker_count, work_until_empty, &shared, error);
    }
    Error remote_error;
    cluster->begin(cluster, source);
    bool local_done = engine_team(engine, engine->worker_count, work_until_empty, &shared, error);
    bool remote_done = cluster->finish(cluster, &remote_error);
    if (local_done && !remote_done) {
        *error = remote_error;
    }
    return local_done && remote_done;
}

size_t work_source_worker_count(const Engine *engine) {
    return engine->worker_count + (engine->cluster ? engine->cluster->worker_count : 0);
}
