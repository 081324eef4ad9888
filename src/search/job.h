// A job is the share of a search's rounds that one worker takes at a time.
#pragma once

#include "search/result.h"

// So many successive rounds of one kind.
typedef struct {
    RoundKind kind;
    size_t first;
    size_t count;
} RoundJob;

typedef struct {
    RoundTally ends[ROUND_END_COUNT];
    int64_t busy_us;
    bool failed;
    size_t last_round;   // that failed, or in which the judge was at fault
    RoundResult failure; // its input and its answer are in the worker's buffers
} JobResult;

// Plays the rounds until one fails, or the deadline passes if it is not 0. Fails through
// `worker->error`.
bool job_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, RoundJob job,
              int64_t deadline, JobResult *result);

// job_wire.c: jobs on other machines, which get the setup as the preface of each batch.

void job_write(RoundJob job, int64_t deadline, Buffer *out);
RemoteJobHandler remote_job_round;
// Reads the reply as if the worker had played the job. False if the bytes make no sense.
bool job_read_reply(Worker *worker, const StressSetup *setup, Wire *reply, JobResult *result);
