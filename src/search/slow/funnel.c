#include "search/slow/funnel.h"

#include "base/clock.h"

enum {
    JOB_TIME = 40 * MILLISECOND,
    NARROWING = 12, // under a limit on recipes, one in so many goes on to the next stage
    MUTANT_PERCENT = 40,
    VARIANT_EVERY = 3,
    BY_TIME_EVERY = 4, // one in so many goes on for its CPU time, and the rest for their blocks
    // A run below full size is stopped at this many times the usual cost, or else at these.
    OUTLIER_FACTOR = 32,
    LEAST_BLOCK_LIMIT = 50000000,
    LEAST_CPU_LIMIT = 300 * MILLISECOND,
};

static double probe_time(const FunnelStage *stage) {
    return stage->ended ? (double)stage->busy_us / (double)stage->ended : JOB_TIME;
}

// Counts the probes that are still being played as well.
static double time_given(const FunnelStage *stage) {
    return probe_time(stage) * (double)stage->begun;
}

static bool has_waiting(const FunnelStage *stage) {
    return stage->rankings[COST_BLOCKS].waiting_count || stage->rankings[COST_TIME].waiting_count;
}

// How many probes a stage is to take now, to catch up with the one before it.
static size_t probes_due(const Funnel *funnel, SlowStage stage) {
    const FunnelStage *own = &funnel->stages[stage];
    if (stage == STAGE_SMALL) {
        return funnel->recipe_limit ? funnel->recipe_limit - own->begun : MOST_PROBES;
    }
    const FunnelStage *before = &funnel->stages[stage - 1];
    if (funnel->recipe_limit) {
        size_t share = before->ended / NARROWING;
        return share > own->begun ? share - own->begun : 0;
    }
    return time_given(own) + JOB_TIME <= (double)before->busy_us ? MOST_PROBES : 0;
}

// Jobs start short, since nothing is known yet of how long a probe takes.
static size_t job_length(const Funnel *funnel, SlowStage stage) {
    const FunnelStage *own = &funnel->stages[stage];
    size_t fitting = (size_t)(JOB_TIME / MAX(probe_time(own), 1));
    return stage == STAGE_FULL ? 1 : MAX(MIN(MIN(fitting, own->ended), MOST_PROBES), 1);
}

// Null if the stage has measured nothing yet.
static const Specimen *pick_parent(const FunnelStage *stage, Random *random) {
    bool by_time = !stage->rankings[COST_BLOCKS].seen || random_below(random, BY_TIME_EVERY) == 0;
    return ranking_pick_parent(&stage->rankings[by_time ? COST_TIME : COST_BLOCKS], random);
}

static Specimen new_specimen(Funnel *funnel) {
    Random *random = &funnel->random;
    const FunnelStage *stage = &funnel->stages[random_below(random, SLOW_STAGE_COUNT)];
    const Specimen *parent = pick_parent(stage, random);
    return parent && random_below(random, 100) < MUTANT_PERCENT ? specimen_mutate(parent, random)
                                                                : specimen_draw(random);
}

// What bites can depend on the size, as the step that fills one bucket of a hash table does. So
// some variants of costly specimens enter a later stage without being screened for it.
static Specimen new_variant(Funnel *funnel, SlowStage stage) {
    Random *random = &funnel->random;
    const Specimen *parent = pick_parent(&funnel->stages[stage], random);
    if (!parent || random_below(random, 3) > 0) {
        parent = pick_parent(&funnel->stages[stage - 1], random);
    }
    return random_below(random, 2) ? specimen_reseed(parent, random)
                                   : specimen_mutate(parent, random);
}

static Specimen take_waiting(FunnelStage *from, size_t turn) {
    Ranking *blocks = &from->rankings[COST_BLOCKS];
    Ranking *time = &from->rankings[COST_TIME];
    bool by_time = !blocks->waiting_count ||
                   (time->waiting_count && turn % BY_TIME_EVERY == BY_TIME_EVERY - 1);
    Specimen specimen = ranking_take(by_time ? time : blocks);
    ranking_drop(by_time ? blocks : time, &specimen);
    return specimen;
}

static Specimen next_specimen(Funnel *funnel, SlowStage stage) {
    size_t turn = funnel->stages[stage].begun++;
    if (stage == STAGE_SMALL) {
        return new_specimen(funnel);
    }
    return turn % VARIANT_EVERY == VARIANT_EVERY - 1 && !funnel->is_closing
               ? new_variant(funnel, stage)
               : take_waiting(&funnel->stages[stage - 1], turn);
}

static bool fill_job(Funnel *funnel, SlowStage stage, size_t count, ProbeJob *job) {
    FunnelStage *own = &funnel->stages[stage];
    *job = (ProbeJob){.stage = stage};
    while (job->count < count && (stage == STAGE_SMALL || has_waiting(own - 1))) {
        job->probes[job->count++].specimen = next_specimen(funnel, stage);
    }
    if (own->ended) {
        double blocks = OUTLIER_FACTOR * ranking_usual_cost(&own->rankings[COST_BLOCKS]);
        double cpu_us = OUTLIER_FACTOR * ranking_usual_cost(&own->rankings[COST_TIME]);
        job->block_limit = MAX((uint64_t)blocks, LEAST_BLOCK_LIMIT);
        job->cpu_limit_us = MAX((int64_t)cpu_us, LEAST_CPU_LIMIT);
    }
    return job->count > 0;
}

bool funnel_next(Funnel *funnel, ProbeJob *job) {
    static const SlowStage latest_first[] = {STAGE_FULL, STAGE_MEDIUM, STAGE_SMALL};
    for (size_t i = 0; i < SLOW_STAGE_COUNT; i++) {
        SlowStage stage = latest_first[i];
        size_t count = MIN(probes_due(funnel, stage), job_length(funnel, stage));
        if (count && fill_job(funnel, stage, count, job)) {
            return true;
        }
    }
    return false;
}

bool funnel_promote(Funnel *funnel, SlowStage stage, ProbeJob *job) {
    funnel->is_closing = true;
    return fill_job(funnel, stage, 1, job);
}

void funnel_record(Funnel *funnel, const ProbeJob *job) {
    FunnelStage *stage = &funnel->stages[job->stage];
    stage->busy_us += job->busy_us;
    for (size_t i = 0; i < job->count; i++) {
        const Probe *probe = &job->probes[i];
        stage->ended += probe->end != PROBE_UNPLAYED;
        if (probe->end != PROBE_MEASURED) {
            continue;
        }
        if (probe->blocks) {
            ranking_add(&stage->rankings[COST_BLOCKS], &probe->specimen, (double)probe->blocks);
        }
        ranking_add(&stage->rankings[COST_TIME], &probe->specimen, (double)MAX(probe->cpu_us, 1));
    }
}
