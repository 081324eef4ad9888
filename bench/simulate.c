// The real queue and the real store under a fake executor: 128 simulated workers, whose runs only
// advance a simulated clock. What workers share is timed for real and charged as if behind one
// lock: each call to the queue, and each write to the store.
//
//     simulate FOLDER     prints, per workload, its name and efficiency; the store goes in FOLDER
#include "base/clock.h"
#include "cache/result_store.h"
#include "engine/queue.h"
#include "generators/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORKERS = 128, SUBTASKS = 4, STOPPED_RUN = 1500 * MILLISECOND, OUTCOME_SIZE = 64 };

typedef struct {
    const char *name;
    size_t rows;
    size_t tests;
    int64_t longest_us; // of a run that passes
    size_t failing;     // in this many rows of 100, the runs from some test on are stopped
} Workload;

typedef struct {
    double free_at;
    double flushed_at;
    Claimant claimant;
    Claim claim;
    bool running;
    bool finished;
    ResultStore *store;
} FakeWorker;

typedef struct {
    const Workload *workload;
    Queue *queue;
    FakeWorker workers[WORKERS];
    double queue_free_at;
    double store_free_at;
} Simulation;

static double precise_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int64_t duration_of(const Workload *workload, Claim claim) {
    Random row = random_new(1, claim.row);
    Random run = random_new(claim.row, claim.test);
    bool fails = random_below(&row, 100) < workload->failing;
    if (fails && claim.test >= random_below(&row, workload->tests)) {
        return STOPPED_RUN;
    }
    return 350 + (int64_t)random_up_to(&run, (uint64_t)(workload->longest_us - 350));
}

// Charges the real time since `start` to the worker, once whoever holds the lock is done.
static void charge(FakeWorker *worker, double *lock_free_at, double start) {
    worker->free_at = MAX(worker->free_at, *lock_free_at) + precise_us() - start;
    *lock_free_at = worker->free_at;
}

static void step(Simulation *simulation, FakeWorker *worker) {
    static const char outcome[OUTCOME_SIZE];
    Claim done = worker->claim;
    double start = precise_us();
    if (worker->running) {
        queue_record(simulation->queue, done,
                     duration_of(simulation->workload, done) == STOPPED_RUN);
    }
    worker->finished = !queue_claim(simulation->queue, &worker->claimant, &worker->claim);
    charge(worker, &simulation->queue_free_at, start);
    if (worker->running) {
        store_add_to_group(worker->store, (Digest){1, done.row}, (Digest){done.row, done.test},
                           (Slice){outcome, sizeof outcome});
    }
    if (worker->finished || worker->free_at - worker->flushed_at > STORE_FLUSH_INTERVAL) {
        start = precise_us();
        store_flush(worker->store);
        charge(worker, &simulation->store_free_at, start);
        worker->flushed_at = worker->free_at;
    }
    worker->running = !worker->finished;
    if (worker->running) {
        worker->free_at += (double)duration_of(simulation->workload, worker->claim);
    }
}

static FakeWorker *earliest(Simulation *simulation) {
    FakeWorker *first = NULL;
    for (FakeWorker *worker = simulation->workers; worker < simulation->workers + WORKERS;
         worker++) {
        if (!worker->finished && (!first || worker->free_at < first->free_at)) {
            first = worker;
        }
    }
    return first;
}

// The time that one worker would take, divided by the number of workers and by the time that they
// took. A run that one worker would have skipped counts as waste.
static double efficiency(const Workload *workload, ResultStore *const *stores) {
    SCOPED_ARENA Arena arena = {0};
    SubtaskSet *counted_in = ARENA_NEW(&arena, SubtaskSet, workload->tests);
    QueueRow *plans = ARENA_NEW(&arena, QueueRow, workload->rows);
    for (size_t t = 0; t < workload->tests; t++) {
        subtasks_add(&counted_in[t], t * SUBTASKS / workload->tests);
    }
    for (size_t i = 0; i < workload->rows; i++) {
        plans[i] = (QueueRow){workload->tests, SUBTASKS, counted_in, {{(1 << SUBTASKS) - 1}}};
    }
    Simulation simulation = {.workload = workload,
                             .queue = queue_new(&arena, plans, workload->rows)};
    for (size_t i = 0; i < WORKERS; i++) {
        simulation.workers[i].store = stores[i];
    }
    double end = 1;
    for (FakeWorker *worker = earliest(&simulation); worker; worker = earliest(&simulation)) {
        step(&simulation, worker);
        end = MAX(end, worker->free_at);
    }
    double needed = 0;
    for (Claim at = {0}; at.row < workload->rows; at.row++) {
        for (at.test = 0; at.test < workload->tests; at.test++) {
            needed +=
                queue_is_skipped(simulation.queue, at) ? 0 : (double)duration_of(workload, at);
        }
    }
    return needed / WORKERS / end;
}

int main(int argc, char **argv) {
    static const Workload workloads[] = {
        {"1 solution, 1,000,000 tiny tests", 1, 1000000, 350, 0},
        {"1,000 contestants, 3 tasks of 20 tests, 40% too slow", 3000, 20, 200 * MILLISECOND, 40},
        {"100 contestants, 3 tasks of 20 tests, 40% too slow", 300, 20, 200 * MILLISECOND, 40},
    };
    if (argc != 2) {
        return 2;
    }
    ResultStore *stores[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        stores[i] = store_new(argv[1]);
        store_get(stores[i], (Digest){0}, &(Slice){0});
    }
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        printf("%s\t%.3f\n", workloads[i].name, efficiency(&workloads[i], stores));
    }
    for (size_t i = 0; i < WORKERS; i++) {
        store_free(stores[i]);
    }
}
