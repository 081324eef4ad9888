// Runs the main solution and its rivals on prospects, by fast rounds where they can be had.
#pragma once

#include "search/harden/job/job.h"

// Gives each prospect its answer and its edges, until the job is late. It stops at the first that
// the main solution fails, which becomes the harvest's suspicion.
bool runs_answer(const JobRun *run, Prospect *prospects, size_t count);
// Adds the rival's feature to each prospect that it fails. It stops once the job is late or a few
// have failed, and sets `*tries` to how many it was run on. A rival that should be right gives a
// suspicion instead.
bool runs_try_rival(const JobRun *run, size_t rival, Prospect *prospects, size_t count,
                    size_t *tries);
// An ordinary run of the main solution under the problem's limits. The answer is valid until the
// worker's next run.
bool runs_main_once(Worker *worker, const HardenSetup *setup, Slice input, Outcome *outcome,
                    Slice *answer);
// An ordinary run of a listed solution under the problem's limits. A JE is an error.
bool runs_rival_once(Worker *worker, const HardenSetup *setup, size_t rival, Slice input,
                     Slice answer, Outcome *outcome);
// Whether the outcome is a failure for a rival in that role.
bool rival_has_failed(RivalRole role, const Outcome *outcome);
