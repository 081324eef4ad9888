// Work on single inputs outside the search's jobs: for one subtask and one rival, on one worker.
#pragma once

#include "search/harden/hardening.h"

typedef struct {
    Hardening *hardening;
    size_t rival; // or SIZE_MAX for none
    Origin origin;
    HardenJob job;
    Harvest harvest;
    JobRun run;
} Errand;

// Calls `job` with the context on one worker, and then confirms any suspicion in the errand's
// harvest, and frees it. The job begins with errand_start.
bool errand_run(Errand *errand, Job *job, void *context);
void errand_start(Errand *errand, Worker *worker);
// Runs the main solution and the rival on the harvest's latest prospect.
bool errand_examine(Errand *errand, bool *stops);
// Puts that prospect into the pool. Null if it has no answer, raised a suspicion, or is there
// already.
const PoolItem *errand_keep(Errand *errand);
