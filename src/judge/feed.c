#include "judge/feed.h"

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
    return engine_team(engine, engine->worker_count, drain, &shared, error);
}

size_t feed_worker_count(const Engine *engine) {
    return engine->worker_count;
}
