#include "search/search.h"

#include "engine/work_source.h"
#include "search/schedule.h"

#include <pthread.h>

enum {
    // Without a grammar a failing input cannot be shrunk. The search then goes on for this many
    // rounds, and keeps the smallest failure.
    ROUNDS_FOR_A_SMALLER = 400,
    LARGEST_JOB = 1024,
    // Ordinary runs gain nothing from long jobs. Fast ones do, so those lengthen as the search
    // does.
    PLAIN_JOB_TIME = 5 * MILLISECOND,
    LEAST_FAST_JOB_TIME = 100 * MILLISECOND,
    MOST_FAST_JOB_TIME = SECOND,
};

// On a cache line of its own.
typedef struct {
    alignas(CACHE_LINE) ReferenceBudget budget;
} WorkerState;

typedef struct {
    Engine *engine;
    const StressSetup *setup;
    SearchLimits limits;
    WorkerState *workers;
    bool seeks_smaller; // than the failure that it has
    // Times, as if the search had never been paused.
    int64_t started_at;
    int64_t deadline; // or 0
    int64_t pause_at; // after which no job is begun; or 0

    pthread_mutex_t lock; // over the rest
    Schedule schedule;
    StressResult *result;
    RoundKind failed_kind;
    size_t fault_round; // the first in which the judge was at fault, or SIZE_MAX
    Error fault;
} Search;

// A claim's `test` is a job's first round, and its `row` holds the rest.
static RoundJob job_of(Claim claim) {
    return (RoundJob){(RoundKind)(claim.row % ROUND_KIND_COUNT), claim.test,
                      claim.row / ROUND_KIND_COUNT};
}

static int64_t job_time(const Search *search, int64_t now) {
    if (!stress_setup_is_fast(search->setup)) {
        return PLAIN_JOB_TIME;
    }
    int64_t time_us =
        MIN(MAX((now - search->started_at) / 2, LEAST_FAST_JOB_TIME), MOST_FAST_JOB_TIME);
    return search->deadline ? MIN(time_us, (search->deadline - now) / 2) : time_us;
}

static bool claim_job(void *context, Claimant *claimant, Claim *claim) {
    (void)claimant;
    Search *search = context;
    int64_t now = clock_now();
    if (search->pause_at && now >= search->pause_at) {
        return false;
    }
    RoundJob job = {0};
    pthread_mutex_lock(&search->lock);
    bool is_over =
        search->fault_round != SIZE_MAX || (search->result->found && !search->seeks_smaller);
    bool taken = !is_over && schedule_take(&search->schedule, job_time(search, now), &job);
    pthread_mutex_unlock(&search->lock);
    *claim = (Claim){.row = job.count * ROUND_KIND_COUNT + job.kind, .test = job.first};
    return taken;
}

// The jobs of a kind are handed out in order, and each is played to its end. So the failure that is
// kept is the earliest of its kind, whichever worker got there first.
static bool is_better(const Search *search, RoundKind kind, size_t round, size_t size) {
    const StressResult *result = search->result;
    if (!result->found) {
        return true;
    }
    if (search->seeks_smaller && size != result->failure.input.size) {
        return size < result->failure.input.size;
    }
    if (!search->seeks_smaller && kind != search->failed_kind) {
        return kind < search->failed_kind;
    }
    return round < result->round;
}

static void record_job(Search *search, Worker *worker, RoundJob job, const JobResult *played) {
    StressResult *result = search->result;
    size_t count = 0;
    pthread_mutex_lock(&search->lock);
    for (size_t end = 0; end < ROUND_END_COUNT; end++) {
        const RoundTally *own = &played->ends[end];
        tally_add(&result->ends[end], own->count, own->first_round, own->reason);
        count += own->count;
    }
    result->rounds += count;
    schedule_record(&search->schedule, job, count, played->busy_us);
    if (played->failed &&
        is_better(search, job.kind, played->last_round, worker->input.bytes.size)) {
        result->found = true;
        result->round = played->last_round;
        search->failed_kind = job.kind;
        counterexample_take(&result->failure, worker, &played->failure);
    }
    pthread_mutex_unlock(&search->lock);
    engine_advance(worker, MAX(count, 1) - 1); // the job itself counts as one
}

// A fault is only recorded, since another worker may yet find a failure in an earlier round.
static bool perform_job(Worker *worker, void *context, Claim claim) {
    Search *search = context;
    ReferenceBudget *budget = &search->workers[worker->index].budget;
    JobResult played;
    if (!job_play(worker, search->setup, budget, job_of(claim), search->deadline, &played)) {
        pthread_mutex_lock(&search->lock);
        if (played.last_round < search->fault_round) {
            search->fault_round = played.last_round;
            search->fault = worker->error;
        }
        pthread_mutex_unlock(&search->lock);
    }
    record_job(search, worker, job_of(claim), &played);
    return true;
}

static void send_setup(void *context, RemoteBatch *batch) {
    const Search *search = context;
    stress_setup_send(search->setup, batch);
}

static void send_job(Worker *worker, void *context, Claim claim, RemoteBatch *batch) {
    (void)worker;
    const Search *search = context;
    job_write(job_of(claim), search->deadline, &batch->bytes);
}

static bool accept_job(Worker *worker, void *context, Claim claim, Wire *reply) {
    Search *search = context;
    JobResult played;
    if (!job_read_reply(worker, search->setup, reply, &played)) {
        return remote_job_garbled(worker);
    }
    record_job(search, worker, job_of(claim), &played);
    return true;
}

// Plays until the search ends, or has taken `until_us` in all if that is not 0.
static bool play_until(Search *search, int64_t until_us, Error *error) {
    StressResult *result = search->result;
    int64_t limit_us = search->limits.time_limit_us;
    search->started_at = clock_now() - result->search_us;
    search->deadline = limit_us ? search->started_at + limit_us : 0;
    search->pause_at = until_us ? search->started_at + until_us : search->deadline;
    WorkSource source = {.context = search,
                         .claim = claim_job,
                         .perform = perform_job,
                         .kind = REMOTE_JOB_ROUND,
                         .preface = send_setup,
                         .describe = send_job,
                         .accept = accept_job};
    engine_begin(search->engine, "rounds played", limit_us ? 0 : search->limits.round_limit);
    engine_advance(&search->engine->workers[0], result->rounds);
    bool done = work_source_run(search->engine, &source, error);
    result->search_us = clock_now() - search->started_at;
    bool failed_first = result->found && !search->seeks_smaller &&
                        (search->schedule.shares_time || result->round < search->fault_round);
    if (done && search->fault_round != SIZE_MAX && !failed_first) {
        *error = search->fault;
        return false;
    }
    return done;
}

bool search_play_input(Worker *worker, const StressSetup *setup, StressResult *result,
                       RoundResult *played) {
    ReferenceBudget budget = {.unhurried = true};
    if (!round_play_input(worker, setup, &budget, played)) {
        return false;
    }
    result->found = played->end == ROUND_FAILED;
    if (result->found) {
        counterexample_take(&result->failure, worker, played);
    }
    return true;
}

static bool replay_failure(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Search *search = context;
    counterexample_load(&search->result->failure, worker);
    RoundResult played;
    return search_play_input(worker, search->setup, search->result, &played);
}

// Has the rounds after the failing one come next, since its job stopped there.
static void resume_after_failure(Search *search) {
    Schedule *schedule = &search->schedule;
    const StressResult *result = search->result;
    SearchLimits limits = search->limits;
    size_t played = schedule->shares_time ? result->rounds : result->round + 1 - limits.first_round;
    schedule->rounds_left = limits.round_limit ? limits.round_limit - played : SIZE_MAX;
    schedule->lanes[search->failed_kind].next = result->round + 1;
    for (size_t kind = 0; kind < ROUND_KIND_COUNT; kind++) {
        schedule->lanes[kind].in_play = 0;
    }
    search->fault_round = SIZE_MAX;
}

// A run that ended only just over the time limit may have been slowed by the other workers. It is
// played again while they are idle, and if it then passes, the search goes on from the next round.
static bool find_failure(Search *search, int64_t until_us, Error *error) {
    const StressResult *result = search->result;
    const Outcome *outcome = &result->failure.outcome;
    while (play_until(search, until_us, error)) {
        if (!result->found || outcome->verdict != VERDICT_TLE || outcome->stopped) {
            return true;
        }
        if (!engine_team(search->engine, 1, replay_failure, search, error)) {
            return false;
        }
        if (result->found) {
            return true;
        }
        resume_after_failure(search);
    }
    return false;
}

// Whether the rest of the search would take longer than `time_us`, at the pace so far.
static bool outlasts(const Search *search, int64_t time_us) {
    const StressResult *result = search->result;
    int64_t limit_us = search->limits.time_limit_us;
    double round_us = (double)result->search_us / (double)MAX(result->rounds, 1);
    return (!limit_us || limit_us - result->search_us > time_us) &&
           round_us * (double)search->schedule.rounds_left > (double)time_us;
}

// Starts with ordinary runs, and makes the fast builds only if there is enough left to repay them.
static bool play_until_fast(Search *search, Error *error) {
    const StressSetup *setup = search->setup;
    int64_t limit_us = search->limits.time_limit_us;
    int64_t until_us = limit_us ? MIN(setup->patience_us, limit_us / 8 + 1) : setup->patience_us;
    if (!find_failure(search, until_us, error)) {
        return false;
    }
    if (search->result->found || !outlasts(search, setup->patience_us)) {
        return true;
    }
    engine_begin(search->engine, "compiling for fast rounds", 0);
    return checked_build_fast(search->engine, setup->programs, STRESS_PROGRAM_COUNT, error);
}

static bool find_smaller(Search *search, Error *error) {
    resume_after_failure(search);
    search->seeks_smaller = true;
    search->schedule.rounds_left = MIN(search->schedule.rounds_left, ROUNDS_FOR_A_SMALLER);
    search->schedule.most_at_once = 1; // since a job ends at its first failure
    return play_until(search, 0, error);
}

bool search_rounds(Engine *engine, const StressSetup *setup, SearchLimits limits,
                   StressResult *result, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    result->workers = work_source_worker_count(engine);
    Search search = {.engine = engine,
                     .setup = setup,
                     .limits = limits,
                     .workers = arena_alloc_aligned(&arena, engine->worker_count,
                                                    sizeof(WorkerState), CACHE_LINE),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .schedule = {.setup = setup,
                                  .shares_time = limits.time_limit_us && setup->uses_grammar,
                                  .rounds_left = limits.round_limit ? limits.round_limit : SIZE_MAX,
                                  .most_at_once = LARGEST_JOB,
                                  .worker_count = result->workers,
                                  .lanes[KIND_ANY].next = limits.first_round},
                     .result = result,
                     .fault_round = SIZE_MAX};
    for (size_t i = 0; i < engine->worker_count; i++) {
        search.workers[i].budget.unhurried = limits.round_limit == 1;
    }
    if (setup->patience_us && !play_until_fast(&search, error)) {
        return false;
    }
    if (!result->found && !find_failure(&search, 0, error)) {
        return false;
    }
    return !result->found || !failure_wants_a_smaller(setup, &result->failure.outcome) ||
           find_smaller(&search, error);
}
