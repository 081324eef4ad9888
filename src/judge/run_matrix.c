#include "judge/run_matrix.h"

#include "engine/work_source.h"

typedef struct {
    Judging *judging;
    const MatrixRow *rows;
    size_t count;
    Queue *queue;
    bool changed; // a second measurement has overturned a first
} Race;

static Trial trial_for(Arena *arena, const MatrixRow *row, size_t test) {
    Trial trial = judging_trial(arena, row->judged, row->judged->tests[test].entry, row->program);
    trial.limits.time_us = row->time_limit_us ? row->time_limit_us : trial.limits.time_us;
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
static Digest shelf_of(const Engine *engine, const MatrixRow *row) {
    const Problem *problem = row->judged->problem;
    Digest shelf = engine->machine;
    digest_add(&shelf, program_info(row->program)->digest);
    digest_add_text(&shelf, problem->name);
    digest_add_number(&shelf, row->time_limit_us ? row->time_limit_us : problem->limits.time_us);
    return shelf;
}

static bool recall_lane(Worker *worker, void *context, size_t index) {
    const MatrixRow *row = &((const Race *)context)->rows[index];
    SCOPED_ARENA Arena arena = {0};
    Shelf shelf = store_load(worker->store, &arena, shelf_of(worker->engine, row));
    for (size_t t = 0; t < row->judged->test_count && shelf.count; t++) {
        Outcome *outcome = &row->runs[t];
        arena_reset(&worker->scratch);
        Trial trial = trial_for(&worker->scratch, row, t);
        Wire wire = {0};
        if (!outcome->known &&
            shelf_find(shelf, outcome_key(worker, &trial, &row->judged->tests[t]), &wire.rest)) {
            outcome->cached = outcome_read(&wire, &worker->kept, worker->engine->host, outcome);
        }
    }
    return true;
}

static void keep(Worker *worker, const MatrixRow *row, size_t test, const Trial *trial,
                 Outcome outcome) {
    row->runs[test] = outcome;
    if (outcome.verdict != VERDICT_JE) {
        Digest key = outcome_key(worker, trial, &row->judged->tests[test]);
        worker->record.size = 0;
        outcome_write(&outcome, &worker->record);
        store_shelve(worker->store, shelf_of(worker->engine, row), key,
                     buffer_slice(&worker->record));
        store_flush_when_due(worker->store);
    }
}

static bool claim_run(void *context, Claimant *claimant, Claim *claim) {
    return queue_claim(((Race *)context)->queue, claimant, claim);
}

static void record(Worker *worker, Race *race, Claim claim, const Trial *trial, Outcome outcome) {
    keep(worker, &race->rows[claim.row], claim.test, trial, outcome);
    queue_record(race->queue, claim, outcome_is_zero(&outcome));
}

static bool perform_run(Worker *worker, void *context, Claim claim) {
    Race *race = context;
    const MatrixRow *row = &race->rows[claim.row];
    Trial trial = trial_for(&worker->scratch, row, claim.test);
    Outcome outcome;
    if (!judging_measure(worker, &trial, &row->judged->tests[claim.test], &outcome)) {
        return false;
    }
    record(worker, race, claim, &trial, outcome);
    return true;
}

static void describe_run(Worker *worker, void *context, Claim claim, RemoteBatch *remote_batch) {
    const Race *race = context;
    const MatrixRow *row = &race->rows[claim.row];
    const Test *test = &row->judged->tests[claim.test];
    Trial trial = trial_for(&worker->scratch, row, claim.test);
    trial_send(&trial, remote_batch);
    wire_put_number(&remote_batch->bytes, queue_can_skip(race->queue, claim));
    remote_batch_put_blob(remote_batch, &test->input);
    remote_batch_put_blob(remote_batch, &test->answer);
}

RemoteJobEnd remote_job_run(RemoteContext *remote, Wire *order, Buffer *reply) {
    Worker *worker = remote->worker;
    Trial trial;
    bool read = trial_read(order, &worker->scratch, remote, &trial) || remote_job_garbled(worker);
    bool can_skip = wire_number(order);
    if (!read || !remote_job_take_blob(worker, order, &worker->input) ||
        !remote_job_take_blob(worker, order, &worker->answer)) {
        return REMOTE_JOB_FAILED;
    }
    Outcome outcome = trial_run(worker, &trial, buffer_slice(&worker->input.bytes),
                                buffer_slice(&worker->answer.bytes), NULL);
    outcome_write(&outcome, reply);
    return can_skip && outcome_is_zero(&outcome) ? REMOTE_JOB_DONE_LAST : REMOTE_JOB_DONE;
}

static bool accept_run(Worker *worker, void *context, Claim claim, Wire *reply) {
    Race *race = context;
    Outcome outcome;
    if (!outcome_read(reply, &worker->kept, worker->engine->host, &outcome)) {
        return remote_job_garbled(worker);
    }
    Trial trial = trial_for(&worker->scratch, &race->rows[claim.row], claim.test);
    record(worker, race, claim, &trial, outcome);
    return true;
}

static void release_run(void *context, Claim claim) {
    queue_release(((Race *)context)->queue, claim);
}

// A queue that knows every outcome so far. Returns how many runs it still has to hand out.
static size_t rebuild_queue(Race *race, Arena *arena, bool honour_all) {
    QueueRow *plans = ARENA_NEW(arena, QueueRow, race->count);
    for (size_t i = 0; i < race->count; i++) {
        const ProblemResult *judged = race->rows[i].judged;
        const Problem *problem = judged->problem;
        plans[i] =
            (QueueRow){judged->test_count, problem->subtask_count, judged->counted_in, {{0}}};
        for (size_t s = 0; s < problem->subtask_count && !(honour_all && race->rows[i].all); s++) {
            if (problem->subtasks[s].scoring == SCORING_SUBTASK) {
                subtasks_add(&plans[i].fragile, s);
            }
        }
    }
    race->queue = queue_new(arena, plans, race->count);
    size_t open = 0;
    for (Claim at = {0}; at.row < race->count; at.row++) {
        for (at.test = 0; at.test < plans[at.row].test_count; at.test++) {
            const Outcome *outcome = &race->rows[at.row].runs[at.test];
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
    const MatrixRow *row = &race->rows[at.row];
    const Outcome *outcome = &row->runs[at.test];
    if (!outcome->known || outcome->alone || outcome->stopped || row->time_limit_us ||
        (outcome->untimed != VERDICT_AC && outcome->untimed != VERDICT_PC) ||
        outcome->verdict == VERDICT_SK || queue_is_skipped(race->queue, at)) {
        return false;
    }
    int64_t limit = problem_limits(row->judged->problem, row->judged->tests[at.test].entry).time_us;
    return outcome->verdict == VERDICT_TLE ||
           (outcome->foreign && trial_stop_time(outcome->cpu_us) > limit);
}

static bool measure_again(Worker *worker, Race *race, Claim at) {
    const MatrixRow *row = &race->rows[at.row];
    Outcome first = row->runs[at.test];
    Outcome second;
    arena_reset(&worker->scratch);
    Trial trial = trial_for(&worker->scratch, row, at.test);
    if (!judging_measure(worker, &trial, &row->judged->tests[at.test], &second)) {
        return false;
    }
    Outcome final = first.foreign || second.cpu_us < first.cpu_us ? second : first;
    final.alone = true;
    final.cached = false;
    final.borderline |= final.verdict != first.verdict;
    race->changed |= final.verdict != first.verdict;
    worker->tally.busy_us += second.wall_us;
    keep(worker, row, at.test, &trial, final);
    return true;
}

static bool settle(Worker *worker, void *context, size_t member) {
    (void)member;
    Race *race = context;
    for (Claim at = {0}; at.row < race->count; at.row++) {
        for (at.test = 0; at.test < race->rows[at.row].judged->test_count; at.test++) {
            if (is_in_doubt(race, at) && !measure_again(worker, race, at)) {
                return false;
            }
        }
    }
    return true;
}

static void mark_skipped(Race *race) {
    for (Claim at = {0}; at.row < race->count; at.row++) {
        const MatrixRow *row = &race->rows[at.row];
        for (at.test = 0; !row->all && at.test < row->judged->test_count; at.test++) {
            if (queue_is_skipped(race->queue, at)) {
                row->runs[at.test] = (Outcome){.verdict = VERDICT_SK, .known = true};
            }
        }
    }
}

bool run_matrix_fill(Judging *judging, const MatrixRow *rows, size_t count) {
    Engine *engine = judging->engine;
    Race race = {.judging = judging, .rows = rows, .count = count};
    WorkSource source = {&race, claim_run,    perform_run, REMOTE_JOB_RUN,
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
        if (open && !work_source_run(engine, &source, judging->error)) {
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
