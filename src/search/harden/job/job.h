// A job makes inputs in one lane, runs the main solution on them, and then the rivals. It needs
// nothing but the setup, so it may be done on any machine. Functions that take a worker fail
// through `worker->error`.
#pragma once

#include "search/harden/job/prospect.h"
#include "search/harden/job/setup.h"

typedef struct {
    InputLane lane;
    size_t subtask; // by index
    uint64_t seed;
    size_t count;         // of the inputs to make
    const Slice *parents; // to edit, or to move a number in
    size_t parent_count;
    const uint64_t *recipe_seeds; // of recipes to draw from again, at this lane's size
    size_t recipe_count;
    const size_t *rivals; // to run, in this order
    size_t rival_count;
    // About what making and answering the inputs should take. The rest is in proportion. With 0
    // the clock has no say, so the job always gives the same.
    int64_t time_us;
} HardenJob;

// An input on which a solution that should be right seems to have failed.
typedef struct {
    Slice input;  // `data` is null if there is none
    size_t rival; // or SIZE_MAX for the main solution
} Suspicion;

// How much one rival was run in a job.
typedef struct {
    size_t tries; // inputs
    int64_t time_us;
} RivalTurn;

// What came of a job. Starts zeroed, and owns its memory.
typedef struct {
    Arena arena;
    Prospect *prospects; // only those that have an answer
    size_t count;
    RivalTurn *turns;    // for each of the job's rivals
    size_t attempts;     // at making an input, with those that failed or repeated another
    const char *refusal; // why the first of those failed, or null
    Suspicion suspicion;
    int64_t making_us; // with the main solution's runs
    int64_t busy_us;
} Harvest;

// One job while a worker does it.
typedef struct {
    Worker *worker;
    const HardenSetup *setup;
    const HardenJob *job;
    Harvest *harvest;
    int64_t deadline; // of the stage that it is in; or 0
} JobRun;

static inline bool job_is_late(const JobRun *run) {
    return run->deadline && clock_now() > run->deadline;
}

bool harden_job_do(Worker *worker, const HardenSetup *setup, const HardenJob *job,
                   Harvest *harvest);
