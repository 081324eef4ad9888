// Decides what the search measures next. New specimens enter at the small size, and the costliest
// of each stage go on to the next. It runs nothing and takes no lock.
#pragma once

#include "search/slow/probe.h"
#include "search/slow/ranking.h"

// Blocks repeat exactly, but leave out library code such as memmove. CPU time is noisy, but leaves
// out nothing.
typedef enum { COST_BLOCKS, COST_TIME } CostKind;

enum { COST_KIND_COUNT = COST_TIME + 1 };

typedef struct {
    Ranking rankings[COST_KIND_COUNT];
    size_t begun; // probes handed out
    size_t ended; // and played
    int64_t busy_us;
} FunnelStage;

// The stages start zeroed.
typedef struct {
    Random random;
    size_t recipe_limit; // or 0, and then the stages share the time equally
    bool is_closing;     // set by funnel_promote
    FunnelStage stages[SLOW_STAGE_COUNT];
} Funnel;

// Fills in the next job. False if there is none, until another is recorded.
bool funnel_next(Funnel *funnel, ProbeJob *job);
// For the end of a search: a job that takes the best of the stage before to this one.
bool funnel_promote(Funnel *funnel, SlowStage stage, ProbeJob *job);
void funnel_record(Funnel *funnel, const ProbeJob *job);
