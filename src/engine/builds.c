#include "engine/builds.h"

#include "engine/work_source.h"
#include "run/remote_build.h"

#include <pthread.h>

// The queue has one row, and a claim's `test` is an index into `builds`.
typedef struct {
    OrderedBuild *builds;
    Queue *queue;
} Compiling;

static void build_here(Worker *worker, Build *build) {
    if (build->program || build->failure) {
        return;
    }
    build->program = program_build(worker->runner, &build->request, &worker->error);
    if (!build->program) {
        build->fault = worker->error.fault;
        build->failure = error_render(&worker->kept, &worker->error);
    }
}

static bool build_one(Worker *worker, void *context, size_t index) {
    build_here(worker, ((Compiling *)context)->builds[index].build);
    return true;
}

static bool claim_build(void *context, Claimant *claimant, Claim *claim) {
    return queue_claim(((Compiling *)context)->queue, claimant, claim);
}

static bool perform_build(Worker *worker, void *context, Claim claim) {
    return build_one(worker, context, claim.test);
}

static void describe_build(Worker *worker, void *context, Claim claim, RemoteBatch *batch) {
    remote_build_request(worker->engine->toolchain,
                         &((Compiling *)context)->builds[claim.test].build->request, &batch->bytes);
}

RemoteJobEnd remote_job_build(RemoteContext *remote, Wire *request, Buffer *reply) {
    remote_build_serve(remote->worker->engine->toolchain, request, reply);
    return REMOTE_JOB_DONE;
}

static bool accept_build(Worker *worker, void *context, Claim claim, Wire *reply) {
    (void)context;
    (void)claim;
    remote_build_receive(worker->engine->toolchain, reply->rest);
    return true;
}

static void release_build(void *context, Claim claim) {
    queue_release(((Compiling *)context)->queue, claim);
}

bool builds_run(Engine *engine, Build *builds, size_t count, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    QueueRow row = {.test_count = count, .counted_in = ARENA_NEW(&arena, SubtaskSet, count)};
    Compiling compiling = {ARENA_NEW(&arena, OrderedBuild, count), queue_new(&arena, &row, 1)};
    if (!build_order_plan(engine, builds, count, compiling.builds, error)) {
        return false;
    }
    WorkSource source = {.context = &compiling,
                         .claim = claim_build,
                         .perform = perform_build,
                         .kind = REMOTE_JOB_BUILD,
                         .describe = describe_build,
                         .accept = accept_build,
                         .release = release_build};
    engine_begin(engine, "compiling", count);
    if (!work_source_run(engine, &source, error)) {
        return false;
    }
    if (!engine->cluster) {
        return true;
    }
    // A program compiled on another machine has only reached the cache. This second pass loads it
    // from there, and compiles whatever the other machines could not.
    return engine_each(engine, count, build_one, &compiling, error);
}

size_t builds_left(const BuildBacklog *backlog) {
    return backlog->count - MIN(atomic_load(&backlog->next), backlog->count);
}

const Build *builds_do_next(Worker *worker, BuildBacklog *backlog) {
    size_t index = atomic_fetch_add(&backlog->next, 1);
    if (index >= backlog->count) {
        return NULL;
    }
    build_here(worker, backlog->items[index].build);
    return backlog->items[index].build;
}

typedef struct {
    BuildBacklog *backlog;
    pthread_mutex_t lock; // guards the backlog's `next`, and what follows
    size_t awaited;       // compiles under way that a worker who stopped would have to wait for
} Starting;

static bool is_awaited(const OrderedBuild *item) {
    return item->forecast.compiles && (!item->waits || item->turn == TURN_MAKES_HEADER);
}

static bool start_builds(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Starting *starting = context;
    BuildBacklog *backlog = starting->backlog;
    pthread_mutex_lock(&starting->lock);
    while (builds_left(backlog) && (starting->awaited || !backlog->items[backlog->next].waits)) {
        const OrderedBuild *item = &backlog->items[backlog->next++];
        starting->awaited += is_awaited(item);
        pthread_mutex_unlock(&starting->lock);
        build_here(worker, item->build);
        engine_advance(worker, 1);
        pthread_mutex_lock(&starting->lock);
        starting->awaited -= is_awaited(item);
    }
    pthread_mutex_unlock(&starting->lock);
    return true;
}

bool builds_start(Engine *engine, Arena *arena, Build *builds, size_t count, BuildBacklog *backlog,
                  Error *error) {
    if (engine->cluster) {
        *backlog = (BuildBacklog){0};
        return builds_run(engine, builds, count, error);
    }
    *backlog = (BuildBacklog){.items = ARENA_NEW(arena, OrderedBuild, count), .count = count};
    if (!build_order_plan(engine, builds, count, backlog->items, error)) {
        return false;
    }
    Starting starting = {.backlog = backlog, .lock = PTHREAD_MUTEX_INITIALIZER};
    engine_begin(engine, "compiling", count);
    return engine_team(engine, engine->worker_count, start_builds, &starting, error);
}
