#include "engine/engine.h"

#include "base/file_digest.h"
#include "base/install.h"
#include "base/text.h"
#include "base/translate.h"
#include "engine/cluster.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// libgomp reads its variables before main. OMP_PROC_BIND would pin the process to one core before
// the topology is read, and OMP_THREAD_LIMIT would shrink the team. This runs earlier still, and
// hides each OMP_ and GOMP_ variable by overwriting its O. It cannot call libc, which may not be
// ready.
static void ignore_openmp_variables(int argc, char **argv, char **environment) {
    (void)argc;
    (void)argv;
    for (char **entry = environment; entry && *entry; entry++) {
        char *name = *entry;
        if (name[0] == 'G') {
            name++;
        }
        if (name[0] == 'O' && name[1] == 'M' && name[2] == 'P' && name[3] == '_') {
            name[0] = '_';
        }
    }
}

typedef void StartHook(int argc, char **argv, char **environment);
static StartHook *const before_libraries __attribute__((section(".preinit_array"), used)) =
    ignore_openmp_variables;

// Sets `build` and `machine`, which tie stored results to this setjudge and this kind of machine.
static bool compute_digests(Engine *engine, Error *error) {
    const char *parts[] = {"/proc/self/exe",
                           install_helper_path(&engine->arena, "setjudge-supervisor")};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Digest part;
        if (!file_digest(parts[i], GIB, &part, error)) {
            error->fault = FAULT_JUDGE;
            return error_remedy(error, _("build or install setjudge again"));
        }
        digest_add(&engine->build, part);
    }
    engine->machine = engine->build;
    digest_add_text(&engine->machine, engine->placement.model);
    digest_add_number(&engine->machine, engine->isolation);
    return true;
}

static void create_workers(Engine *engine, const EngineOptions *options) {
    const Placement *placement = &engine->placement;
    size_t shares = MAX(options->share_count, 1);
    size_t cores = placement_default_workers(placement);
    size_t own_cores = (cores + shares - 1 - options->share_index) / shares;
    size_t count = options->workers ? options->workers : MAX(own_cores, 1);
    engine->workers = arena_alloc_aligned(&engine->arena, count, sizeof(Worker), CACHE_LINE);
    engine->worker_count = count;
    const unsigned *cpus = placement_claim(&engine->arena, &engine->placement, count, shares);
    for (size_t i = 0; i < count; i++) {
        Worker *worker = &engine->workers[i];
        worker->engine = engine;
        worker->index = i;
        worker->cpu = cpus[i];
        worker->runner = runner_new(engine->toolchain);
        worker->store = store_new(engine->cache->folder);
    }
    if (options->workers * shares > cores) {
        notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "oversubscribed",
                  ngettext_("%zu workers share %zu core, which can inflate times; leave out -j",
                            "%zu workers share %zu cores, which can inflate times; leave out -j",
                            cores),
                  count * shares, cores);
    }
}

static bool start(Engine *engine, const EngineOptions *options, Error *error) {
    if (!placement_open(&engine->arena, &engine->placement, error)) {
        return false;
    }
    ToolchainOptions toolchain = {engine->cache->folder, options->isolation};
    engine->toolchain = toolchain_open(&toolchain, error);
    if (!engine->toolchain || !toolchain_isolation(engine->toolchain, &engine->isolation, error)) {
        return false;
    }
    if (!compute_digests(engine, error)) {
        return false;
    }
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    engine->host = arena_string(&engine->arena, host);
    if (engine->cache->temporary) {
        notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "no_cache",
                  _("the cache folder cannot be written, so nothing is kept; set XDG_CACHE_HOME"));
    }
    if (engine->isolation == ISOLATION_NONE) {
        notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "no_sandbox",
                  _("programs run without isolation, and can do whatever you can"));
    }
    create_workers(engine, options);
    engine->cluster = options->cluster;
    if (engine->cluster) {
        return engine->cluster->join(engine->cluster, engine, options, error);
    }
    return true;
}

Engine *engine_open(const EngineOptions *options, Error *error) {
    Engine *engine = memory_new(1, sizeof *engine);
    engine->cache = options->cache;
    if (!start(engine, options, error)) {
        engine_close(engine);
        return NULL;
    }
    return engine;
}

void worker_relax(Worker *worker) {
    arena_free(&worker->scratch);
    buffer_free(&worker->input.bytes);
    buffer_free(&worker->answer.bytes);
    buffer_free(&worker->output.bytes);
    buffer_free(&worker->record);
    worker->input.digest = (Digest){0};
    worker->answer.digest = (Digest){0};
}

void engine_relax(Engine *engine) {
    for (size_t i = 0; i < engine->worker_count; i++) {
        worker_relax(&engine->workers[i]);
    }
}

void engine_close(Engine *engine) {
    if (!engine) {
        return;
    }
    if (engine->cluster) {
        engine->cluster->leave(engine->cluster);
    }
    engine_relax(engine);
    for (size_t i = 0; i < engine->worker_count; i++) {
        runner_free(engine->workers[i].runner);
        store_free(engine->workers[i].store);
        arena_free(&engine->workers[i].kept);
    }
    if (engine->toolchain) {
        toolchain_close(engine->toolchain);
    }
    placement_close(&engine->placement);
    arena_free(&engine->arena);
    free(engine);
}

// A damaged database is replaced; any other trouble with it gives one warning.
static void check_stores(Engine *engine) {
    bool damaged = false;
    const char *trouble = NULL;
    for (size_t i = 0; i < engine->worker_count; i++) {
        damaged |= store_is_damaged(engine->workers[i].store);
        if (!trouble) {
            trouble = store_trouble(engine->workers[i].store);
        }
    }
    if (damaged) {
        for (size_t i = 0; i < engine->worker_count; i++) {
            store_free(engine->workers[i].store);
            engine->workers[i].store = store_new(engine->cache->folder);
        }
        store_delete(engine->cache->folder);
    } else if (trouble && !notes_have(&engine->notes, "not_stored")) {
        notes_add(&engine->arena, &engine->notes, NOTE_WARNING, "not_stored",
                  _("results could not be stored in %s (%s), so the next run will repeat them"),
                  engine->cache->folder, trouble);
    }
}

static void record_failure(Worker *worker, size_t index) {
    worker->failed_at = MIN(worker->failed_at, index);
    atomic_store(&worker->engine->failed, true);
}

// True if no job failed. Otherwise `error` is that of the job with the lowest index.
static bool collect_first_error(const Engine *engine, Error *error) {
    const Worker *first = &engine->workers[0];
    for (size_t i = 1; i < engine->worker_count; i++) {
        if (engine->workers[i].failed_at < first->failed_at) {
            first = &engine->workers[i];
        }
    }
    if (first->failed_at != SIZE_MAX) {
        *error = first->error;
    }
    return first->failed_at == SIZE_MAX;
}

bool engine_team(Engine *engine, size_t count, Job *job, void *context, Error *error) {
    // Every thread joins the team, even one with no job: libgomp ends the threads that a smaller
    // one leaves out, and their supervisors would end with them. Idle threads sleep at a pthread
    // barrier, because OpenMP's own barrier spins.
    pthread_barrier_t finished;
    pthread_barrier_init(&finished, NULL, (unsigned)engine->worker_count);
#pragma omp parallel num_threads((int)engine->worker_count)
    {
        Worker *worker = &engine->workers[omp_get_thread_num()];
        worker->failed_at = SIZE_MAX;
        placement_bind(&engine->placement, worker->cpu);
        if (worker->index < count && !job(worker, context, worker->index)) {
            // The loop of engine_each has already recorded which of its jobs failed.
            bool recorded = worker->failed_at != SIZE_MAX;
            record_failure(worker, recorded ? worker->failed_at : worker->index);
        }
        store_flush(worker->store);
        pthread_barrier_wait(&finished);
    }
    pthread_barrier_destroy(&finished);
    check_stores(engine);
    return collect_first_error(engine, error);
}

typedef struct {
    Job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static bool run_loop(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Loop *loop = context;
    // Indices are taken in order and a job that has begun is finished, so the lowest failure is
    // found whatever the number of workers.
    while (!atomic_load(&worker->engine->failed)) {
        size_t index = atomic_fetch_add(&loop->next, 1);
        if (index >= loop->count) {
            break;
        }
        arena_reset(&worker->scratch);
        if (!loop->job(worker, loop->context, index)) {
            record_failure(worker, index);
            return false;
        }
        store_flush_when_due(worker->store);
        engine_advance(worker, 1);
    }
    return true;
}

bool engine_each(Engine *engine, size_t count, Job *job, void *context, Error *error) {
    if (count == 0) {
        return true;
    }
    Loop loop = {.job = job, .context = context, .count = count};
    return engine_team(engine, engine->worker_count, run_loop, &loop, error);
}

void engine_begin(Engine *engine, const char *phase, size_t total) {
    atomic_store(&engine->phase, NULL);
    atomic_store(&engine->failed, false);
    for (size_t i = 0; i < engine->worker_count; i++) {
        atomic_store(&engine->workers[i].done, 0);
    }
    if (engine->cluster) {
        atomic_store(&engine->cluster->collector->done, 0);
    }
    atomic_store(&engine->phase_size, total);
    atomic_store(&engine->phase, phase);
}

void engine_advance(Worker *worker, size_t steps) {
    atomic_fetch_add_explicit(&worker->done, steps, memory_order_relaxed);
}

Progress engine_progress(Engine *engine) {
    Progress progress = {atomic_load(&engine->phase), 0, atomic_load(&engine->phase_size)};
    for (size_t i = 0; i < engine->worker_count; i++) {
        progress.done += atomic_load_explicit(&engine->workers[i].done, memory_order_relaxed);
    }
    if (engine->cluster) {
        progress.done += atomic_load(&engine->cluster->collector->done);
    }
    return progress;
}

Tally engine_tally(const Engine *engine) {
    Tally sum = engine->cluster ? engine->cluster->collector->tally : (Tally){0};
    for (size_t i = 0; i < engine->worker_count; i++) {
        sum.runs += engine->workers[i].tally.runs;
        sum.bytes += engine->workers[i].tally.bytes;
        sum.busy_us += engine->workers[i].tally.busy_us;
    }
    return sum;
}
