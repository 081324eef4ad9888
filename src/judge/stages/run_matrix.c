#include "judge/stages/run_matrix.h"

#include "engine/work_source.h"
#include "judge/judge.h"
#include "judge/test_run.h"

#include <pthread.h>

typedef struct {
    const MatrixRow *rows;
    size_t row_count;
    Queue *queue;
    bool verdict_changed; // by a second measurement
} Matrix;

static Trial cell_trial(Arena *arena, const MatrixRow *row, size_t test) {
    Trial trial = test_trial_on(arena, row->judged, &row->judged->tests[test], row->program);
    if (row->time_limit_us) {
        trial.limits.time_us = row->time_limit_us;
    }
    return trial;
}

// Stored outcomes

static Digest outcome_key(Worker *worker, const Trial *trial, const MatrixRow *row, size_t index) {
    const Test *test = &row->judged->tests[index];
    Buffer *record = &worker->record;
    record->size = 0;
    wire_put_digest(record, worker->engine->machine);
    wire_put_digest(record, test->input.digest);
    wire_put_digest(record, test->answer.digest);
    trial_write(trial, record);
    if (row->outputs) {
        wire_put_digest(record, row->outputs[index].blob.digest);
    }
    return digest_of(buffer_slice(record));
}

// A row's outcomes are stored as one group, so that one look-up loads them all. The time limit is
// in the group's key only to keep groups small: each outcome is still found by its own full key.
static Digest row_key(const Engine *engine, const MatrixRow *row) {
    Digest key = engine->machine;
    digest_add(&key,
               row->program ? program_info(row->program)->digest : digest_of(slice_of(row->name)));
    digest_add_text(&key, row->judged->problem->name);
    digest_add_number(&key, row->time_limit_us ? row->time_limit_us : row->judged->limits.time_us);
    return key;
}

static bool load_stored_row(Worker *worker, void *context, size_t index) {
    const Matrix *matrix = context;
    const MatrixRow *row = &matrix->rows[index];
    if (!row->program && !row->outputs) {
        return true;
    }
    SCOPED_ARENA Arena arena = {0};
    StoredGroup stored = store_load_group(worker->store, &arena, row_key(worker->engine, row));
    if (stored.count == 0) {
        return true;
    }
    for (size_t t = 0; t < row->judged->test_count; t++) {
        Outcome *outcome = &row->runs[t];
        if (outcome->known) {
            continue;
        }
        arena_reset(&worker->scratch);
        Trial trial = cell_trial(&worker->scratch, row, t);
        Wire wire = {0};
        if (stored_group_find(stored, outcome_key(worker, &trial, row, t), &wire.rest)) {
            outcome->cached = outcome_read(&wire, &worker->kept, worker->engine->host, outcome);
        }
    }
    return true;
}

// Puts an outcome into its row and, unless it is the judge's fault, into the store.
static void save_outcome(Worker *worker, const MatrixRow *row, size_t test, const Trial *trial,
                         Outcome outcome) {
    row->runs[test] = outcome;
    if (outcome.verdict == VERDICT_JE) {
        return;
    }
    Digest key = outcome_key(worker, trial, row, test);
    worker->record.size = 0;
    outcome_write(&outcome, &worker->record);
    store_add_to_group(worker->store, row_key(worker->engine, row), key,
                       buffer_slice(&worker->record));
    store_flush_when_due(worker->store);
}

// The matrix as a WorkSource

static bool claim_run(void *context, Claimant *claimant, Claim *cell) {
    const Matrix *matrix = context;
    return queue_claim(matrix->queue, claimant, cell);
}

static void release_run(void *context, Claim cell) {
    const Matrix *matrix = context;
    queue_release(matrix->queue, cell);
}

static void finish_run(Worker *worker, const Matrix *matrix, Claim cell, const Trial *trial,
                       Outcome outcome) {
    save_outcome(worker, &matrix->rows[cell.row], cell.test, trial, outcome);
    queue_record(matrix->queue, cell, outcome_is_zero(&outcome));
}

static bool perform_run(Worker *worker, void *context, Claim cell) {
    const Matrix *matrix = context;
    const MatrixRow *row = &matrix->rows[cell.row];
    Trial trial = cell_trial(&worker->scratch, row, cell.test);
    Outcome outcome;
    const Test *test = &row->judged->tests[cell.test];
    if (!(row->outputs ? test_check(worker, &trial, test, &row->outputs[cell.test].blob, &outcome)
                       : test_run(worker, &trial, test, &outcome))) {
        return false;
    }
    finish_run(worker, matrix, cell, &trial, outcome);
    return true;
}

// Writes the job that remote_job_run reads.
static void send_run(Worker *worker, void *context, Claim cell, RemoteBatch *batch) {
    const Matrix *matrix = context;
    const MatrixRow *row = &matrix->rows[cell.row];
    const Test *test = &row->judged->tests[cell.test];
    Trial trial = cell_trial(&worker->scratch, row, cell.test);
    trial_send(&trial, batch);
    wire_put_number(&batch->bytes, queue_can_skip(matrix->queue, cell));
    remote_batch_put_blob(batch, &test->input);
    remote_batch_put_blob(batch, &test->answer);
    if (row->outputs) {
        remote_batch_put_blob(batch, &row->outputs[cell.test].blob);
    }
}

RemoteJobEnd remote_job_run(RemoteContext *remote, Wire *job, Buffer *reply) {
    Worker *worker = remote->worker;
    Trial trial;
    if (!trial_read(job, &worker->scratch, remote, &trial)) {
        remote_job_garbled(worker);
        return REMOTE_JOB_FAILED;
    }
    bool zero_skips_others = wire_number(job);
    if (!remote_job_take_blob(worker, job, &worker->input) ||
        !remote_job_take_blob(worker, job, &worker->answer) ||
        (!trial.solution && !remote_job_take_blob(worker, job, &worker->output))) {
        return REMOTE_JOB_FAILED;
    }
    Outcome outcome = test_run_loaded(worker, &trial, &worker->scratch);
    outcome_write(&outcome, reply);
    return zero_skips_others && outcome_is_zero(&outcome) ? REMOTE_JOB_DONE_LAST : REMOTE_JOB_DONE;
}

static bool accept_run(Worker *worker, void *context, Claim cell, Wire *reply) {
    const Matrix *matrix = context;
    Outcome outcome;
    if (!outcome_read(reply, &worker->kept, worker->engine->host, &outcome)) {
        return remote_job_garbled(worker);
    }
    Trial trial = cell_trial(&worker->scratch, &matrix->rows[cell.row], cell.test);
    finish_run(worker, matrix, cell, &trial, outcome);
    return true;
}

// The queue

typedef enum {
    SKIP_UNLESS_ALL,   // a row that asks for all its tests skips none
    SKIP_IN_EVERY_ROW, // to tell which outcomes bear on a score
} SkipRule;

static QueueRow queue_row(const MatrixRow *row, SkipRule rule) {
    const Problem *problem = row->judged->problem;
    QueueRow queued = {.test_count = row->judged->test_count,
                       .subtask_count = problem->subtask_count,
                       .counted_in = row->judged->counted_in};
    if (row->all && rule == SKIP_UNLESS_ALL) {
        return queued;
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (problem->subtasks[s].scoring == SCORING_SUBTASK) {
            subtasks_add(&queued.all_or_nothing, s);
        }
    }
    return queued;
}

// Makes a new queue that knows every outcome so far. Returns how many runs it has to hand out.
static size_t rebuild_queue(Matrix *matrix, Arena *arena, SkipRule rule) {
    QueueRow *rows = ARENA_NEW(arena, QueueRow, matrix->row_count);
    for (size_t i = 0; i < matrix->row_count; i++) {
        rows[i] = queue_row(&matrix->rows[i], rule);
    }
    matrix->queue = queue_new(arena, rows, matrix->row_count);
    size_t pending = 0;
    for (size_t i = 0; i < matrix->row_count; i++) {
        for (size_t t = 0; t < rows[i].test_count; t++) {
            Claim cell = {i, t};
            const Outcome *outcome = &matrix->rows[i].runs[t];
            if (outcome->known) {
                queue_record(matrix->queue, cell, outcome_is_zero(outcome));
            } else if (!queue_is_skipped(matrix->queue, cell)) {
                pending++;
            }
        }
    }
    return pending;
}

static void mark_skipped(const Matrix *matrix) {
    for (size_t i = 0; i < matrix->row_count; i++) {
        const MatrixRow *row = &matrix->rows[i];
        if (row->all) {
            continue;
        }
        for (size_t t = 0; t < row->judged->test_count; t++) {
            if (queue_is_skipped(matrix->queue, (Claim){i, t})) {
                row->runs[t] = (Outcome){.verdict = VERDICT_SK, .known = true};
            }
        }
    }
}

// Second measurements

// Busy neighbouring cores can only slow a run down, so on this machine only a TLE is in doubt.
// Another model of CPU may also be faster, so a narrow pass there is in doubt too.
static bool needs_second_measurement(const Matrix *matrix, Claim cell) {
    const MatrixRow *row = &matrix->rows[cell.row];
    const Outcome *outcome = &row->runs[cell.test];
    bool was_run = outcome->known && outcome->verdict != VERDICT_SK;
    bool time_is_final = outcome->alone || outcome->stopped || row->time_limit_us;
    bool would_earn_credit = outcome->untimed == VERDICT_AC || outcome->untimed == VERDICT_PC;
    if (!was_run || time_is_final || !would_earn_credit || queue_is_skipped(matrix->queue, cell)) {
        return false;
    }
    if (outcome->verdict == VERDICT_TLE) {
        return true;
    }
    int64_t limit_us = test_time_limit(row->judged, row->judged->tests[cell.test].entry);
    return outcome->foreign && trial_stop_time(outcome->cpu_us) > limit_us;
}

// The lower time stands, unless the first was taken on another model of CPU.
static bool measure_again(Worker *worker, Matrix *matrix, Claim cell) {
    const MatrixRow *row = &matrix->rows[cell.row];
    Outcome first = row->runs[cell.test];
    Outcome second;
    arena_reset(&worker->scratch);
    Trial trial = cell_trial(&worker->scratch, row, cell.test);
    if (!test_run(worker, &trial, &row->judged->tests[cell.test], &second)) {
        return false;
    }
    worker->tally.busy_us += second.wall_us;
    Outcome final = first.foreign || second.cpu_us < first.cpu_us ? second : first;
    final.alone = true;
    final.cached = false;
    if (final.verdict != first.verdict) {
        final.borderline = true;
        matrix->verdict_changed = true;
    }
    save_outcome(worker, row, cell.test, &trial, final);
    return true;
}

static bool measure_near_misses(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Matrix *matrix = context;
    for (size_t i = 0; i < matrix->row_count; i++) {
        for (size_t t = 0; t < matrix->rows[i].judged->test_count; t++) {
            Claim cell = {i, t};
            if (needs_second_measurement(matrix, cell) && !measure_again(worker, matrix, cell)) {
                return false;
            }
        }
    }
    return true;
}

bool run_matrix_fill(Judging *judging, const MatrixRow *rows, size_t count) {
    Engine *engine = judging->engine;
    Error *error = judging->error;
    Matrix matrix = {.rows = rows, .row_count = count};
    WorkSource source = {.context = &matrix,
                         .claim = claim_run,
                         .perform = perform_run,
                         .kind = REMOTE_JOB_RUN,
                         .describe = send_run,
                         .accept = accept_run,
                         .release = release_run};
    engine_begin(engine, NULL, 0);
    if (count == 0) {
        return true;
    }
    if (!judging->options->rerun && !engine_each(engine, count, load_stored_row, &matrix, error)) {
        return false;
    }
    // A near miss counts as a failure until it is measured again. If it then passes, the tests that
    // were skipped because of it are run in the next turn of this loop.
    SCOPED_ARENA Arena arena = {0};
    size_t pending = rebuild_queue(&matrix, &arena, SKIP_UNLESS_ALL);
    do {
        engine_begin(engine, "judging", pending);
        if (pending > 0 && !work_source_run(engine, &source, error)) {
            return false;
        }
        arena_reset(&arena);
        rebuild_queue(&matrix, &arena, SKIP_IN_EVERY_ROW);
        matrix.verdict_changed = false;
        engine_begin(engine, "timing near misses alone", 0);
        if (!engine_team(engine, 1, measure_near_misses, &matrix, error)) {
            return false;
        }
        pending = rebuild_queue(&matrix, &arena, SKIP_UNLESS_ALL);
    } while (pending > 0 || matrix.verdict_changed);
    mark_skipped(&matrix);
    return true;
}

// Running while compiling

typedef struct {
    Matrix matrix;
    MatrixRow *rows;
    Judging *judging;
    pthread_mutex_t lock;
    pthread_cond_t build_done;
    atomic_size_t unfinished; // builds; it changes under the lock
} Overlap;

static void open_row(Worker *worker, Overlap *overlap, size_t index, const Program *program) {
    Matrix *matrix = &overlap->matrix;
    MatrixRow *row = &overlap->rows[index];
    row->program = program;
    if (!overlap->judging->options->rerun) {
        load_stored_row(worker, matrix, index);
    }
    for (size_t t = 0; t < row->judged->test_count; t++) {
        if (row->runs[t].known) {
            queue_record(matrix->queue, (Claim){index, t}, outcome_is_zero(&row->runs[t]));
        }
    }
    queue_open_row(matrix->queue, index);
}

// Compiles one source, and lets its rows be run. False if there is none left to start.
static bool compile_next(Worker *worker, Overlap *overlap) {
    const Build *build = builds_do_next(worker, &overlap->judging->builds->backlog);
    if (!build) {
        return false;
    }
    bool compiled = build->program && program_info(build->program)->compiled;
    for (size_t i = 0; compiled && i < overlap->matrix.row_count; i++) {
        if (overlap->rows[i].awaited == build) {
            open_row(worker, overlap, i, build->program);
        }
    }
    pthread_mutex_lock(&overlap->lock);
    overlap->unfinished--;
    pthread_cond_broadcast(&overlap->build_done);
    pthread_mutex_unlock(&overlap->lock);
    return true;
}

// Sleeps until fewer builds than that are unfinished.
static void await_build(Overlap *overlap, size_t unfinished) {
    int64_t start = clock_now();
    pthread_mutex_lock(&overlap->lock);
    while (overlap->unfinished == unfinished) {
        pthread_cond_wait(&overlap->build_done, &overlap->lock);
    }
    pthread_mutex_unlock(&overlap->lock);
    overlap->judging->compiling_us += clock_now() - start;
}

static bool compile_then_run(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Overlap *overlap = context;
    int64_t start = clock_now();
    while (!worker->engine->failed && compile_next(worker, overlap)) {
        engine_advance(worker, 1);
    }
    overlap->judging->compiling_us += clock_now() - start;
    Claimant claimant = {0};
    while (!worker->engine->failed) {
        size_t unfinished = overlap->unfinished;
        Claim cell;
        if (queue_claim(overlap->matrix.queue, &claimant, &cell)) {
            start = clock_now();
            arena_reset(&worker->scratch);
            if (!perform_run(worker, &overlap->matrix, cell)) {
                return false;
            }
            worker->tally.busy_us += clock_now() - start;
            engine_advance(worker, 1 + claimant.skipped);
            claimant.skipped = 0;
        } else if (unfinished) {
            await_build(overlap, unfinished);
        } else {
            break;
        }
    }
    return true;
}

bool run_matrix_fill_while_compiling(Judging *judging, MatrixRow *rows, size_t count) {
    Engine *engine = judging->engine;
    size_t builds = builds_left(&judging->builds->backlog);
    Overlap overlap = {.matrix = {.rows = rows, .row_count = count},
                       .rows = rows,
                       .judging = judging,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .build_done = PTHREAD_COND_INITIALIZER,
                       .unfinished = builds};
    engine_begin(engine, NULL, 0);
    if (!judging->options->rerun &&
        !engine_each(engine, count, load_stored_row, &overlap.matrix, judging->error)) {
        return false;
    }
    SCOPED_ARENA Arena arena = {0};
    size_t pending = rebuild_queue(&overlap.matrix, &arena, SKIP_UNLESS_ALL);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].awaited) {
            queue_hold_row(overlap.matrix.queue, i);
        }
    }
    engine_begin(engine, "compiling and judging", builds + pending);
    return engine_team(engine, engine->worker_count, compile_then_run, &overlap, judging->error);
}
