#include "search/harden/sweep.h"

#include "search/harden/job/runs.h"

enum { CHUNK = 64, MOST_UNTIMED_INPUTS = 1024 };

// One solution against the inputs of one subtask.
typedef struct {
    const HardenSetup *setup;
    size_t rival;
    int64_t deadline;
    PoolItem **items;
    size_t count;
    bool *stops; // for each item
    atomic_bool has_stopper;
} Sweep;

// The pool keeps no answers, so the main solution runs again, on copies of the prospects.
static bool try_chunk(Worker *worker, void *context, size_t chunk) {
    Sweep *sweep = context;
    Harvest own = {0};
    JobRun run = {worker, sweep->setup, NULL, &own, sweep->deadline};
    if (job_is_late(&run) || (sweep->deadline && atomic_load(&sweep->has_stopper))) {
        return true;
    }
    size_t first = chunk * CHUNK;
    size_t count = MIN(CHUNK, sweep->count - first);
    Prospect *copies = ARENA_NEW(&own.arena, Prospect, count);
    for (size_t i = 0; i < count; i++) {
        Slice text = sweep->items[first + i]->prospect.text;
        copies[i] = (Prospect){.text = text, .bytes = text.size};
    }
    bool done = runs_answer(&run, copies, count);
    size_t answered = 0;
    while (answered < count && copies[answered].answer.data) {
        answered++;
    }
    size_t tries = 0;
    done = done && runs_try_rival(&run, sweep->rival, copies, answered, &tries);
    for (size_t i = 0; done && i < tries; i++) {
        if (prospect_has(&copies[i], feature_of_rival(sweep->rival))) {
            sweep->stops[first + i] = true;
            atomic_store(&sweep->has_stopper, true);
        }
    }
    arena_free(&own.arena);
    return done;
}

static bool sweep_subtask(Hardening *hardening, size_t rival, size_t subtask, int64_t deadline) {
    SCOPED_ARENA Arena arena = {0};
    InputPool *pool = &hardening->pool;
    Sweep sweep = {.setup = &hardening->setup, .rival = rival, .deadline = deadline};
    sweep.items = pool_rarest(&arena, pool, subtask, SMALL_TEST_BYTES, &sweep.count);
    sweep.count = deadline ? sweep.count : MIN(sweep.count, MOST_UNTIMED_INPUTS);
    if (sweep.count == 0) {
        return true;
    }
    sweep.stops = ARENA_NEW(&arena, bool, sweep.count);
    size_t chunks = (sweep.count + CHUNK - 1) / CHUNK;
    if (!engine_each(hardening->engine, chunks, try_chunk, &sweep, hardening->error)) {
        return false;
    }
    for (size_t i = 0; i < sweep.count; i++) {
        Prospect *prospect = &sweep.items[i]->prospect;
        if (sweep.stops[i] && !prospect_has(prospect, feature_of_rival(rival))) {
            prospect_add_feature(&pool->arena, prospect, feature_of_rival(rival));
        }
    }
    return true;
}

// How many subtasks a goal needs a stopper for, if it has none at all.
static int64_t count_sweeps(const Hardening *hardening, const Goal *goal) {
    if (!chooser_lacks_stopper(&hardening->chooser, goal)) {
        return 0;
    }
    int64_t count = 0;
    for (size_t s = 0; s < hardening->problem->subtask_count; s++) {
        count += subtasks_have(&goal->wanted, s);
    }
    return count;
}

bool sweep_pool(Hardening *hardening, int64_t deadline) {
    int64_t left = 0;
    for (size_t g = 0; g < hardening->goal_count; g++) {
        left += count_sweeps(hardening, &hardening->goals[g]);
    }
    for (size_t g = 0; g < hardening->goal_count; g++) {
        const Goal *goal = &hardening->goals[g];
        bool is_due = count_sweeps(hardening, goal) > 0;
        for (size_t s = 0; s < hardening->problem->subtask_count && is_due; s++) {
            if (!subtasks_have(&goal->wanted, s)) {
                continue;
            }
            int64_t now = clock_now();
            int64_t own_deadline = deadline ? now + (deadline - now) / MAX(left, 1) : 0;
            left--;
            if (!sweep_subtask(hardening, goal->rival, s, own_deadline)) {
                return false;
            }
        }
    }
    return true;
}
