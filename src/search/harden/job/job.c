#include "search/harden/job/job.h"

#include "search/harden/job/boundary.h"
#include "search/harden/job/inputs.h"
#include "search/harden/job/runs.h"

#include <stdlib.h>

enum {
    // The stages' times, as multiples of the job's.
    BISECTING_TIME = 8,
    ANSWERING_TIME = 3,
    MUTANTS_TIME = 3,
    // Mutants see only a part of the inputs, and the unusual ones first.
    LEAST_FOR_MUTANTS = 48,
    MUTANTS_DIVISOR = 4,
};

static void allow(JobRun *run, int64_t time_us) {
    run->deadline = run->job->time_us ? clock_now() + time_us : 0;
}

static void drop_unanswered(Harvest *harvest) {
    size_t kept = 0;
    for (size_t i = 0; i < harvest->count; i++) {
        if (harvest->prospects[i].answer.data) {
            harvest->prospects[kept++] = harvest->prospects[i];
        }
    }
    harvest->count = kept;
}

// Moves to the front each prospect that has an edge or an answer that none before it has.
static void put_unusual_first(Harvest *harvest) {
    uint8_t *seen = memory_new(FIRST_TRAIT_FEATURE / 8, 1);
    size_t front = 0;
    for (size_t i = 0; i < harvest->count; i++) {
        Prospect prospect = harvest->prospects[i];
        bool unusual = false;
        for (size_t f = 0; f < prospect.feature_count; f++) {
            uint32_t feature = prospect.features[f];
            if (feature < FIRST_TRAIT_FEATURE) {
                unusual |= !(seen[feature / 8] >> feature % 8 & 1);
                seen[feature / 8] |= (uint8_t)(1U << feature % 8);
            }
        }
        if (unusual) {
            harvest->prospects[i] = harvest->prospects[front];
            harvest->prospects[front++] = prospect;
        }
    }
    free(seen);
}

static bool take_turn(const JobRun *run, size_t index, size_t prospect_count) {
    Harvest *harvest = run->harvest;
    RivalTurn *turn = &harvest->turns[index];
    int64_t start = clock_now();
    arena_reset(&run->worker->scratch);
    bool done = runs_try_rival(run, run->job->rivals[index], harvest->prospects, prospect_count,
                               &turn->tries);
    turn->time_us = clock_now() - start;
    return done;
}

// Each has a time of its own, and more in a job without mutants. Where single runs are so long that
// all that time is gone, the rest wait for another job.
static bool try_listed(JobRun *run, size_t count) {
    const HardenJob *job = run->job;
    const Harvest *harvest = run->harvest;
    int64_t each_us = count < job->rival_count ? job->time_us : MUTANTS_TIME * job->time_us;
    int64_t end = clock_now() + MAX((int64_t)count * each_us, harvest->making_us);
    for (size_t i = 0; i < count && !harvest->suspicion.input.data; i++) {
        if (job->time_us && clock_now() > end) {
            break;
        }
        allow(run, each_us);
        if (!take_turn(run, i, harvest->count)) {
            return false;
        }
    }
    return true;
}

// They share one time, and those that it does not reach wait for another job.
static bool try_mutants(JobRun *run, size_t first) {
    const Harvest *harvest = run->harvest;
    size_t count = MIN(harvest->count, MAX(LEAST_FOR_MUTANTS, harvest->count / MUTANTS_DIVISOR));
    allow(run, MUTANTS_TIME * run->job->time_us);
    for (size_t i = first; i < run->job->rival_count && !harvest->suspicion.input.data; i++) {
        if (i > first && job_is_late(run)) {
            break;
        }
        if (!take_turn(run, i, count)) {
            return false;
        }
    }
    return true;
}

static bool try_rivals(JobRun *run) {
    const HardenJob *job = run->job;
    size_t listed = 0;
    while (listed < job->rival_count &&
           run->setup->rivals[job->rivals[listed]].role != RIVAL_MUTANT) {
        listed++;
    }
    return try_listed(run, listed) && try_mutants(run, listed);
}

bool harden_job_do(Worker *worker, const HardenSetup *setup, const HardenJob *job,
                   Harvest *harvest) {
    int64_t start = clock_now();
    JobRun run = {.worker = worker, .setup = setup, .job = job, .harvest = harvest};
    harvest->turns = ARENA_NEW(&harvest->arena, RivalTurn, job->rival_count);
    bool bisects = job->lane == LANE_BOUNDARY;
    allow(&run, bisects ? BISECTING_TIME * job->time_us : job->time_us);
    if (!(bisects ? boundaries_make(&run) : inputs_make(&run))) {
        return false;
    }
    allow(&run, ANSWERING_TIME * job->time_us);
    if (!runs_answer(&run, harvest->prospects, harvest->count)) {
        return false;
    }
    drop_unanswered(harvest);
    put_unusual_first(harvest);
    harvest->making_us = clock_now() - start;
    bool done = try_rivals(&run);
    harvest->busy_us = clock_now() - start;
    return done;
}
