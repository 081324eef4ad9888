// Measures what specimens cost a solution at one size, on this machine or another.
#pragma once

#include "search/setup.h"
#include "search/slow/specimen.h"

// The sizes that a specimen goes through, for as long as it is among the costliest.
typedef enum { STAGE_SMALL, STAGE_MEDIUM, STAGE_FULL } SlowStage;

enum { SLOW_STAGE_COUNT = STAGE_FULL + 1, MOST_PROBES = 64 };

// What all the jobs of one search share. Workers only read it.
typedef struct {
    StressSetup stress; // inputs come from its first region
    Literals literals;
    size_t size_caps[SLOW_STAGE_COUNT];
    const Program *counting; // the solution's fast build with coverage, or null
    FastProgram *batches;
} SlowSetup;

typedef enum {
    PROBE_UNPLAYED, // the search's time ran out first
    PROBE_REFUSED,  // there was no valid input
    PROBE_MEASURED,
} ProbeEnd;

typedef struct {
    Specimen specimen;
    ProbeEnd end;
    uint64_t blocks; // 0 if they were not counted
    int64_t cpu_us;
} Probe;

typedef struct {
    SlowStage stage;
    Probe probes[MOST_PROBES];
    size_t count; // 1 at full size
    // Where a run below full size is stopped, since it has shown enough. 0 for no such limit.
    uint64_t block_limit;
    int64_t cpu_limit_us;

    // Filled in by probes_play, with the texts in the worker's scratch arena.
    Outcome outcome;     // at full size
    const char *refusal; // of a probe that was refused
    int64_t busy_us;
} ProbeJob;

// These two fail through `worker->error`.

// Makes the specimen's input in the worker's input buffer. Sets `*refusal` to why there is no valid
// one, in the worker's scratch arena, or to null.
bool probe_draw(Worker *worker, const SlowSetup *setup, const Specimen *specimen, SlowStage stage,
                const char **refusal);
// Draws no more inputs after the deadline, unless that is 0.
bool probes_play(Worker *worker, const SlowSetup *setup, ProbeJob *job, int64_t deadline);

// The same on another machine.

void slow_setup_send(const SlowSetup *setup, RemoteBatch *batch);
void probes_write(const ProbeJob *job, int64_t deadline, Buffer *out);
RemoteJobHandler remote_job_probes;
// False if the bytes make no sense.
bool probes_read_reply(Worker *worker, Wire *reply, ProbeJob *job);
