// Chooses which rounds to play next, and how many at a time. It never changes what a round is.
//
// A search with a time limit gives each kind of round a share of the time, so that dear rounds
// are few, but come early. One without takes the rounds in order, so that the clock has no say in
// which are played.
//
// Nothing here takes a lock.
#pragma once

#include "search/job.h"

// The rounds of one kind.
typedef struct {
    size_t next;      // no round before this is left
    size_t in_play;   // handed out, and not yet recorded
    size_t last_size; // of the latest job that was recorded
    int64_t spent_us; // on all workers together
    int64_t round_ns; // what one has cost lately; 0 before the first
} Lane;

typedef struct {
    const StressSetup *setup;
    bool shares_time;
    size_t rounds_left;
    size_t most_at_once; // rounds in a job
    size_t worker_count;
    Lane lanes[ROUND_KIND_COUNT]; // only KIND_ANY, unless it shares the time
} Schedule;

// The next job, which should take about `time_us`. False if no rounds are left.
bool schedule_take(Schedule *schedule, int64_t time_us, RoundJob *job);
// Takes note of what a job cost, and of how many of its rounds were played.
void schedule_record(Schedule *schedule, RoundJob job, size_t played, int64_t busy_us);
