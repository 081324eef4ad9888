#include "search/schedule.h"

enum {
    NANOSECONDS = 1000, // in a microsecond
    JOB_GROWTH = 4,     // a few cheap rounds say little about the next thousand
    // What a first round is taken to cost while it is in play, so that the workers do not all start
    // on a kind that may turn out to be dear.
    UNKNOWN_ROUND_TIME = 50 * MILLISECOND,
    LEAST_FAST_JOB = 8, // tiny rounds, since it takes a batch to learn how cheap they are in one
};

// A kind's percentage of the time, and how long the tiny rounds are played before it begins.
static const struct {
    int64_t share;
    int64_t delay_us;
} kinds[KIND_ANY] = {
    [KIND_TINY] = {60, 0},
    [KIND_SMALL] = {15, 50 * MILLISECOND},
    [KIND_MEDIUM] = {10, 100 * MILLISECOND},
    [KIND_MAXIMAL] = {10, 100 * MILLISECOND},
    [KIND_GENERATED] = {5, 100 * MILLISECOND},
};

// How long the tiny rounds would have been played by the time that this kind has had its share.
static int64_t progress_of(const Schedule *schedule, RoundKind kind) {
    const Lane *lane = &schedule->lanes[kind];
    int64_t unknown_ns = kind == KIND_TINY ? 0 : UNKNOWN_ROUND_TIME * NANOSECONDS;
    int64_t round_ns = lane->round_ns ? lane->round_ns : unknown_ns;
    int64_t used_us = lane->spent_us + (int64_t)lane->in_play * round_ns / NANOSECONDS;
    return kinds[kind].delay_us + used_us * kinds[KIND_TINY].share / kinds[kind].share;
}

static RoundKind kind_most_behind(const Schedule *schedule) {
    RoundKind best = KIND_ANY;
    for (RoundKind kind = KIND_TINY; kind < KIND_ANY; kind++) {
        if (round_kind_occurs(schedule->setup, kind) &&
            (best == KIND_ANY || progress_of(schedule, kind) < progress_of(schedule, best))) {
            best = kind;
        }
    }
    return best;
}

static size_t job_size(const Schedule *schedule, RoundKind kind, int64_t time_us) {
    const Lane *lane = &schedule->lanes[kind];
    bool is_tiny = kind == KIND_TINY || kind == KIND_ANY;
    size_t least = is_tiny && stress_setup_is_fast(schedule->setup) ? LEAST_FAST_JOB : 1;
    int64_t allowed_ns = (is_tiny ? time_us : time_us / 2) * NANOSECONDS;
    size_t size = lane->round_ns ? (size_t)(allowed_ns / lane->round_ns) : 1;
    size = MIN(size, JOB_GROWTH * lane->last_size);
    // The last rounds go in ever smaller jobs, so that the workers end together.
    size = MIN(size, schedule->rounds_left / schedule->worker_count);
    return MIN(MAX(size, least), MIN(schedule->rounds_left, schedule->most_at_once));
}

bool schedule_take(Schedule *schedule, int64_t time_us, RoundJob *job) {
    if (schedule->rounds_left == 0) {
        return false;
    }
    RoundKind kind = schedule->shares_time ? kind_most_behind(schedule) : KIND_ANY;
    Lane *lane = &schedule->lanes[kind];
    *job = (RoundJob){kind, round_next(schedule->setup, kind, lane->next),
                      job_size(schedule, kind, time_us)};
    for (size_t i = 0; i < job->count; i++) {
        lane->next = round_next(schedule->setup, kind, lane->next) + 1;
    }
    lane->in_play += job->count;
    schedule->rounds_left -= job->count;
    return true;
}

void schedule_record(Schedule *schedule, RoundJob job, size_t played, int64_t busy_us) {
    Lane *lane = &schedule->lanes[job.kind];
    int64_t round_ns = MAX(busy_us * NANOSECONDS / (int64_t)MAX(played, 1), 1);
    lane->round_ns = lane->round_ns ? (lane->round_ns + round_ns) / 2 : round_ns;
    lane->in_play -= job.count;
    lane->last_size = job.count;
    lane->spent_us += busy_us;
}
