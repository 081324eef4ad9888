#include "search/harden/errand.h"

#include "search/harden/dispute.h"
#include "search/harden/job/runs.h"

bool errand_run(Errand *errand, Job *job, void *context) {
    Hardening *hardening = errand->hardening;
    bool done = engine_team(hardening->engine, 1, job, context, hardening->error) &&
                dispute_confirm(hardening, errand->harvest.suspicion);
    arena_free(&errand->harvest.arena);
    return done;
}

void errand_start(Errand *errand, Worker *worker) {
    errand->job = (HardenJob){.lane = errand->origin.lane, .subtask = errand->origin.subtask};
    errand->run = (JobRun){worker, &errand->hardening->setup, &errand->job, &errand->harvest, 0};
}

bool errand_examine(Errand *errand, bool *stops) {
    Prospect *prospect = &errand->harvest.prospects[errand->harvest.count - 1];
    size_t tries = 0;
    bool done = runs_answer(&errand->run, prospect, 1) &&
                (!prospect->answer.data || errand->rival == SIZE_MAX ||
                 runs_try_rival(&errand->run, errand->rival, prospect, 1, &tries));
    *stops = errand->rival != SIZE_MAX && prospect_has(prospect, feature_of_rival(errand->rival));
    return done;
}

const PoolItem *errand_keep(Errand *errand) {
    const Harvest *harvest = &errand->harvest;
    const Prospect *latest = harvest->count ? &harvest->prospects[harvest->count - 1] : NULL;
    if (!latest || !latest->answer.data || harvest->suspicion.input.data) {
        return NULL;
    }
    return pool_add(&errand->hardening->pool, latest, false);
}
