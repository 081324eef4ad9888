#include "engine/builds.h"

#include "engine/work_source.h"
#include "run/remote_build.h"

// The queue has one row, and a claim's `test` is an index into `builds`.
typedef struct {
    Build **builds; // in the order in which they start
    Queue *queue;
} Compiling;

static bool build_one(Worker *worker, void *context, size_t index) {
    Build *build = ((Compiling *)context)->builds[index];
    if (build->program || build->failure) {
        return true;
    }
    build->program = program_build(worker->runner, &build->request, &worker->error);
    if (!build->program) {
        build->fault = worker->error.fault;
        build->failure = error_render(&worker->kept, &worker->error);
    }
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
                         &((Compiling *)context)->builds[claim.test]->request, &batch->bytes);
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
    Compiling compiling = {ARENA_NEW(&arena, Build *, count), queue_new(&arena, &row, 1)};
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
