#include "judge/run_matrix.h"

#include "engine/work_source.h"

typedef struct {
    Judging *judging;
    const Lane *lanes;
    size_t count;
    Queue *queue;
    bool changed; // a second measurement has overturned a first
} Race;

static Trial trial_for(Arena *arena, const Lane *lane, size_t test) {
    Trial trial =
        judging_trial(arena, lane->subject, lane->subject->tests[test].entry, lane->program);
    trial.limits.time_us = lane->time_limit_us ? lane->time_limit_us : trial.limits.time_us;
    return trial;
}

static Digest outcome_key(Worker *worker, const Trial *trial, const Test *test) {
    Buffer *record = &worker->record;
    record->size = 0;
    wire_put_digest(record, worker->engine->machine);
    wire_put_digest(record, test->input.digest);
    wire_put_digest(record, test->answer.digest);
    trial_write(trial, record);
    return digest_of(buffer_slice(record));
}

// A lane's outcomes are looked up together. The limits are in the name of their shelf only to keep
// it small; what makes an outcome right is its own key.
static Digest shelf_of(const Engine *engine, const Lane *lane) {
    const Problem *problem = lane->subject->problem;
    Digest shelf = engine->machine;
    digest_add(&shelf, program_info(lane->program)->digest);
    digest_add_text(&shelf, problem->name);
    digest_add_number(&shelf, lane->time_limit_us ? lane->time_limit_us : problem->limits.time_us);
    return shelf;
}

static bool recall_lane(Worker *worker, void *context, size_t index) {
    const Lane *lane = &((const Race *)context)->lanes[index];
    SCOPED_ARENA Arena arena = {0};
    Shelf shelf = store_load(worker->store, &arena, shelf_of(worker->engine, lane));
    for (size_t t = 0; t < lane->subject->test_count && shelf.count; t++) {
        Outcome *outcome = &lane->runs[t];
        arena_reset(&worker->scratch);
        Trial trial = trial_for(&worker->scratch, lane, t);
        Wire wire = {0};
        if (!outcome->known &&
            shelf_find(shelf, outcome_key(worker, &trial, &lane->subject->tests[t]), &wire.rest)) {
            outcome->cached = outcome_read(&wire, &worker->kept, worker->engine->host, outcome);
        }
    }
    return true;
}

static void keep(Worker *worker, const Lane *lane, size_t test, const Trial *trial,
                 Outcome outcome) {
    lane->runs[test] = outcome;
    if (outcome.verdict != VERDICT_JE) {
        Digest key = outcome_key(worker, trial, &lane->subject->tests[test]);
        worker->record.size = 0;
        outcome_write(&outcome, &worker->record);
        store_shelve(worker->store, shelf_of(worker->engine, lane), key,
                     buffer_slice(&worker->record));
        store_flush_when_due(worker->store);
    }
}

static bool claim_run(void *context, Claimant *claimant, Claim *claim) {
    return queue_claim(((Race *)context)->queue, claimant, claim);
}

static void record(Worker *worker, Race *race, Claim claim, const Trial *trial, Outcome outcome) {
    keep(worker, &race->lanes[claim.lane], claim.test, trial, outcome);
    queue_record(race->queue, claim, outcome_is_zero(&outcome));
}

static bool perform_run(Worker *worker, void *context, Claim claim) {
    Race *race = context;
    const Lane *lane = &race->lanes[claim.lane];
    Trial trial = trial_for(&worker->scratch, lane, claim.test);
    Outcome outcome;
    if (!judging_measure(worker, &trial, &lane->subject->tests[claim.test], &outcome)) {
        return false;
    }
    record(worker, race, claim, &trial, outcome);
    return true;
}

static void describe_run(Worker *worker, void *context, Claim claim, Parcel *parcel) {
    const Race *race = context;
    const Lane *lane = &race->lanes[claim.lane];
    const Test *test = &lane->subject->tests[claim.test];
    Trial trial = trial_for(&worker->scratch, lane, claim.test);
    trial_send(&trial, parcel);
    wire_put_number(&parcel->bytes, queue_can_skip(race->queue, claim));
    parcel_put_blob(parcel, &test->input);
    parcel_put_blob(parcel, &test->answer);
}

OrderEnd order_run(Workshop *workshop, Wire *order, Buffer *reply) {
    Worker *worker = workshop->worker;
    Trial trial;
    bool read = trial_read(order, &worker->scratch, workshop, &trial) || feed_garbled(worker);
    bool can_skip = wire_number(order);
    if (!read || !order_take_blob(worker, order, &worker->input) ||
        !order_take_blob(worker, order, &worker->answer)) {
        return ORDER_FAILED;
    }
    Outcome outcome = trial_run(worker, &trial, buffer_slice(&worker->input.bytes),
                                buffer_slice(&worker->answer.bytes), NULL);
    outcome_write(&outcome, reply);
    return can_skip && outcome_is_zero(&outcome) ? ORDER_DONE_LAST : ORDER_DONE;
}

static bool accept_run(Worker *worker, void *context, Claim claim, Wire *reply) {
    Race *race = context;
    Outcome outcome;
    if (!outcome_read(reply, &worker->kept, worker->engine->host, &outcome)) {
        return feed_garbled(worker);
    }
    Trial trial = trial_for(&worker->scratch, &race->lanes[claim.lane], claim.test);
    record(worker, race, claim, &trial, outcome);
    return true;
}

static void release_run(void *context, Claim claim) {
    queue_release(((Race *)context)->queue, claim);
}

// A queue that knows every outcome so far. Returns how many runs it still has to hand out.
static size_t rebuild_queue(Race *race, Arena *arena, bool honour_all) {
    LanePlan *plans = ARENA_NEW(arena, LanePlan, race->count);
    for (size_t i = 0; i < race->count; i++) {
        const ProblemResult *subject = race->lanes[i].subject;
        const Problem *problem = subject->problem;
        plans[i] =
            (LanePlan){subject->test_count, problem->subtask_count, subject->counted_in, {{0}}};
        for (size_t s = 0; s < problem->subtask_count && !(honour_all && race->lanes[i].all); s++) {
            if (problem->subtasks[s].scoring == SCORING_SUBTASK) {
                subtasks_add(&plans[i].fragile, s);
            }
        }
    }
    race->queue = queue_new(arena, plans, race->count);
    size_t open = 0;
    for (Claim at = {0}; at.lane < race->count; at.lane++) {
        for (at.test = 0; at.test < plans[at.lane].test_count; at.test++) {
            const Outcome *outcome = &race->lanes[at.lane].runs[at.test];
            if (outcome->known) {
                queue_record(race->queue, at, outcome_is_zero(outcome));
            } else {
                open += !queue_is_skipped(race->queue, at);
            }
        }
    }
    return open;
}

// Neighbours can only slow a run down, so only a miss is in doubt; another CPU can err either way.
static bool is_in_doubt(const Race *race, Claim at) {
    const Lane *lane = &race->lanes[at.lane];
    const Outcome *outcome = &lane->runs[at.test];
    if (!outcome->known || outcome->alone || outcome->stopped || lane->time_limit_us ||
        (outcome->untimed != VERDICT_AC && outcome->untimed != VERDICT_PC) ||
        outcome->verdict == VERDICT_SK || queue_is_skipped(race->queue, at)) {
        return false;
    }
    int64_t limit =
        problem_limits(lane->subject->problem, lane->subject->tests[at.test].entry).time_us;
    return outcome->verdict == VERDICT_TLE ||
           (outcome->foreign && trial_stop_time(outcome->cpu_us) > limit);
}

static bool measure_again(Worker *worker, Race *race, Claim at) {
    const Lane *lane = &race->lanes[at.lane];
    Outcome first = lane->runs[at.test];
    Outcome second;
    arena_reset(&worker->scratch);
    Trial trial = trial_for(&worker->scratch, lane, at.test);
    if (!judging_measure(worker, &trial, &lane->subject->tests[at.test], &second)) {
        return false;
    }
    Outcome final = first.foreign || second.cpu_us < first.cpu_us ? second : first;
    final.alone = true;
    final.cached = false;
    final.borderline |= final.verdict != first.verdict;
    race->changed |= final.verdict != first.verdict;
    worker->tally.busy_us += second.wall_us;
    keep(worker, lane, at.test, &trial, final);
    return true;
}

static bool settle(Worker *worker, void *context, size_t member) {
    (void)member;
    Race *race = context;
    for (Claim at = {0}; at.lane < race->count; at.lane++) {
        for (at.test = 0; at.test < race->lanes[at.lane].subject->test_count; at.test++) {
            if (is_in_doubt(race, at) && !measure_again(worker, race, at)) {
                return false;
            }
        }
    }
    return true;
}

static void mark_skipped(Race *race) {
    for (Claim at = {0}; at.lane < race->count; at.lane++) {
        const Lane *lane = &race->lanes[at.lane];
        for (at.test = 0; !lane->all && at.test < lane->subject->test_count; at.test++) {
            if (queue_is_skipped(race->queue, at)) {
                lane->runs[at.test] = (Outcome){.verdict = VERDICT_SK, .known = true};
            }
        }
    }
}

bool lanes_run(Judging *judging, const Lane *lanes, size_t count) {
    Engine *engine = judging->engine;
    Race race = {.judging = judging, .lanes = lanes, .count = count};
    Feed feed = {&race, claim_run,    perform_run, ORDER_RUN,
                 NULL,  describe_run, accept_run,  release_run};
    SCOPED_ARENA Arena arena = {0};
    engine_begin(engine, NULL, 0);
    if (count == 0 || (!judging->options->rerun &&
                       !engine_each(engine, count, recall_lane, &race, judging->error))) {
        return count == 0;
    }
    // A near miss counts as a failure until it is measured again. If that overturns it, the tests
    // that were skipped on its account are run in another round.
    for (size_t open = rebuild_queue(&race, &arena, true);;) {
        engine_begin(engine, "judging", open);
        if (open && !feed_run(engine, &feed, judging->error)) {
            return false;
        }
        arena_reset(&arena);
        rebuild_queue(&race, &arena, false);
        race.changed = false;
        engine_begin(engine, "timing near misses alone", 0);
        if (!engine_team(engine, 1, settle, &race, judging->error)) {
            return false;
        }
        open = rebuild_queue(&race, &arena, true);
        if (open == 0 && !race.changed) {
            mark_skipped(&race);
            return true;
        }
    }
}
