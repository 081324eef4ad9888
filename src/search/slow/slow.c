#include "search/slow/slow.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/translate.h"
#include "engine/work_source.h"
#include "search/mutants/mutants.h"
#include "search/slow/funnel.h"
#include "trial/tasks/task_type.h"

#include <pthread.h>

// The sizes of the screening stages. A stage's inputs have at most a fraction of the values of a
// full one, within bounds, so that they are cheap where even the full size is small.
static const struct {
    size_t most_cap;
    size_t divisor;
    size_t least_values;
    size_t most_values;
} stage_sizes[] = {
    [STAGE_SMALL] = {1000, 64, 64, 4000},
    [STAGE_MEDIUM] = {10000, 8, 256, 40000},
};

enum { LEAST_CAP = 4, LAST_PROMOTIONS = 2, LARGEST_SOURCE = 16 * MIB };

// A specimen that has been run at full size.
typedef struct {
    Specimen specimen;
    Outcome outcome; // not `known` if there is none
} Finalist;

typedef struct {
    ProbeJob *job;
    bool taken;
} Slot;

typedef struct {
    Engine *engine;
    Arena *arena; // the caller's
    const SlowRequest *request;
    SlowSetup setup;
    int64_t deadline; // or 0

    pthread_mutex_t lock; // over the rest, and the caller's arena
    Arena own;
    SlowResult *result;
    Funnel *funnel;
    Slot *slots; // for the jobs that are being played; a claim's `test` is the index
    size_t slot_count;
    // Once the screening is over: the stage that is being given its last jobs, and how many more.
    SlowStage closing_stage;
    size_t closing_jobs;
    Finalist slowest;
    Finalist broken;
    Finalist suspect; // went over the limit while other workers were busy
} Search;

// Recording

static bool is_over_limit(const Finalist *finalist) {
    return finalist->outcome.known && finalist->outcome.verdict == VERDICT_TLE;
}

static void keep(Search *search, Finalist *place, const ProbeJob *job) {
    const Outcome *outcome = &job->outcome;
    *place = (Finalist){job->probes[0].specimen, *outcome};
    place->outcome.known = true;
    place->outcome.host = outcome->host ? arena_string(search->arena, outcome->host) : NULL;
    place->outcome.message = outcome->message && outcome->verdict != VERDICT_AC
                                 ? arena_string(search->arena, outcome->message)
                                 : NULL;
}

static void record_finalist(Search *search, const ProbeJob *job, bool ran_alone) {
    const Outcome *outcome = &job->outcome;
    const Finalist *slowest = &search->slowest;
    bool is_over = outcome->verdict == VERDICT_TLE;
    bool far_over = outcome->cpu_us >= trial_stop_time(search->setup.stress.trial.limits.time_us);
    if (is_over && !ran_alone && (!far_over || outcome->foreign)) {
        keep(search, &search->suspect, job);
    } else if (!is_over_limit(slowest) &&
               (is_over || !slowest->outcome.known || outcome->cpu_us > slowest->outcome.cpu_us)) {
        keep(search, &search->slowest, job);
    }
    if (!is_over && outcome->verdict != VERDICT_AC && !search->broken.outcome.known) {
        keep(search, &search->broken, job);
    }
}

static void count_probes(Search *search, const ProbeJob *job) {
    SlowResult *result = search->result;
    for (size_t i = 0; i < job->count; i++) {
        const Probe *probe = &job->probes[i];
        result->screened += job->stage == STAGE_SMALL && probe->end != PROBE_UNPLAYED;
        result->finalists += job->stage == STAGE_FULL && probe->end == PROBE_MEASURED;
        result->refused += probe->end == PROBE_REFUSED;
        result->counted_blocks |= probe->blocks > 0;
    }
    if (job->refusal && !result->refusal) {
        result->refusal = arena_string(search->arena, job->refusal);
    }
}

// The source of work

static ProbeJob *job_of(Search *search, Claim claim) {
    pthread_mutex_lock(&search->lock);
    ProbeJob *job = search->slots[claim.test].job;
    pthread_mutex_unlock(&search->lock);
    return job;
}

static size_t free_slot(Search *search) {
    size_t index = 0;
    while (index < search->slot_count && search->slots[index].taken) {
        index++;
    }
    if (index == search->slot_count) {
        ProbeJob *job = ARENA_NEW(&search->own, ProbeJob, 1);
        ARENA_PUSH(&search->own, search->slots, search->slot_count)->job = job;
    }
    return index;
}

static bool next_job(Search *search, ProbeJob *job) {
    if (is_over_limit(&search->slowest) || is_over_limit(&search->suspect)) {
        return false;
    }
    if (search->closing_stage == STAGE_SMALL) {
        bool has_time = !search->deadline || clock_now() < search->deadline;
        return has_time && funnel_next(search->funnel, job);
    }
    if (search->closing_jobs == 0) {
        return false;
    }
    search->closing_jobs--;
    return funnel_promote(search->funnel, search->closing_stage, job);
}

static bool claim_job(void *context, Claimant *claimant, Claim *claim) {
    (void)claimant;
    Search *search = context;
    pthread_mutex_lock(&search->lock);
    *claim = (Claim){.test = free_slot(search)};
    Slot *slot = &search->slots[claim->test];
    bool taken = next_job(search, slot->job);
    slot->taken = taken;
    pthread_mutex_unlock(&search->lock);
    return taken;
}

static void record_job(Search *search, Worker *worker, Claim claim) {
    pthread_mutex_lock(&search->lock);
    Slot *slot = &search->slots[claim.test];
    const ProbeJob *job = slot->job;
    funnel_record(search->funnel, job);
    count_probes(search, job);
    if (job->stage == STAGE_FULL && job->probes[0].end == PROBE_MEASURED) {
        record_finalist(search, job, search->result->workers == 1);
    }
    engine_advance(worker, job->count - 1); // the job itself counts as one
    slot->taken = false;
    pthread_mutex_unlock(&search->lock);
}

static bool perform_job(Worker *worker, void *context, Claim claim) {
    Search *search = context;
    if (!probes_play(worker, &search->setup, job_of(search, claim), search->deadline)) {
        return false;
    }
    record_job(search, worker, claim);
    return true;
}

static void send_setup(void *context, RemoteBatch *batch) {
    slow_setup_send(&((const Search *)context)->setup, batch);
}

static void send_job(Worker *worker, void *context, Claim claim, RemoteBatch *batch) {
    (void)worker;
    Search *search = context;
    probes_write(job_of(search, claim), search->deadline, &batch->bytes);
}

static bool accept_job(Worker *worker, void *context, Claim claim, Wire *reply) {
    if (!probes_read_reply(worker, reply, job_of(context, claim))) {
        return remote_job_garbled(worker);
    }
    record_job(context, worker, claim);
    return true;
}

// Steps on one worker

static bool run_alone(Worker *worker, Search *search, Specimen specimen, ProbeJob *job) {
    *job = (ProbeJob){.stage = STAGE_FULL, .probes = {{.specimen = specimen}}, .count = 1};
    if (!probes_play(worker, &search->setup, job, 0)) {
        return false;
    }
    if (job->probes[0].end == PROBE_MEASURED) {
        record_finalist(search, job, true);
    }
    return true;
}

// How many values a random input has under a cap, or 0 if the grammar gives none.
static size_t values_under(Worker *worker, const Search *search, size_t size_cap) {
    Error ignored;
    arena_reset(&worker->scratch);
    const Input *input =
        input_generate(&worker->scratch, &search->setup.stress.regions[0],
                       &(Recipe){.size_cap = size_cap}, search->request->seed, &ignored);
    return input ? input_size(input) : 0;
}

static void choose_size_caps(Worker *worker, Search *search) {
    size_t full = values_under(worker, search, 0);
    size_t cap = LEAST_CAP;
    for (size_t stage = 0; stage < COUNT_OF(stage_sizes); stage++) {
        size_t values = MAX(full / stage_sizes[stage].divisor, stage_sizes[stage].least_values);
        values = MIN(values, stage_sizes[stage].most_values);
        while (cap < stage_sizes[stage].most_cap) {
            size_t larger = MIN(cap + cap / 4, stage_sizes[stage].most_cap);
            if (values_under(worker, search, larger) > values) {
                break;
            }
            cap = larger;
        }
        search->setup.size_caps[stage] = cap;
    }
}

// A solution that is a folder, or is not text, has none.
static Literals literals_of(Arena *arena, const Problem *problem, const Solution *solution) {
    Error ignored;
    const Source *source = file_read_source(arena, solution->path, LARGEST_SOURCE, &ignored);
    return source ? literals_gather(arena, source, mutants_callers(arena, problem)) : (Literals){0};
}

// A random input is the yardstick, and is often slow enough already.
static bool begin(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Search *search = context;
    const SlowRequest *request = search->request;
    int64_t start = clock_now();
    ProbeJob job;
    if (!run_alone(worker, search, (Specimen){.seed = request->seed}, &job)) {
        return false;
    }
    count_probes(search, &job);
    search->result->random_us = job.probes[0].cpu_us;
    bool goes_on = !is_over_limit(&search->slowest);
    if (goes_on) {
        choose_size_caps(worker, search);
    }
    search->result->search_us = clock_now() - start;
    if (goes_on && !request->no_fast && !request->trial.task_program) {
        const Problem *problem = request->gate.problem;
        BuildRequest build = task_type(problem->task)->solution_build(problem, request->solution);
        build.fast = true;
        build.coverage = true;
        Error ignored; // without this build, the screening goes by CPU time
        search->setup.counting = program_build(worker->runner, &build, &ignored);
    }
    return true;
}

static bool retry_suspect(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Search *search = context;
    Specimen specimen = search->suspect.specimen;
    search->suspect = (Finalist){0};
    ProbeJob job;
    return run_alone(worker, search, specimen, &job);
}

static SlowInput describe(const Search *search, const Finalist *finalist) {
    const SlowSetup *setup = &search->setup;
    if (!finalist->outcome.known) {
        return (SlowInput){0};
    }
    return (SlowInput){specimen_recipe(search->arena, &finalist->specimen,
                                       &setup->stress.regions[0], &setup->literals, 0),
                       finalist->specimen.seed, finalist->outcome};
}

static bool finish(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Search *search = context;
    SlowResult *result = search->result;
    result->slowest = describe(search, &search->slowest);
    result->broken = describe(search, &search->broken);
    if (!result->slowest.recipe) {
        return true;
    }
    const char *refusal = NULL;
    if (!probe_draw(worker, &search->setup, &search->slowest.specimen, STAGE_FULL, &refusal)) {
        return false;
    }
    if (refusal) {
        error_set(&worker->error, FAULT_JUDGE, _("the slowest input cannot be made again: %s"),
                  refusal);
        return error_remedy(
            &worker->error,
            _("let validators and repair programs depend only on the input and $seed"));
    }
    Slice text = buffer_slice(&worker->input.bytes);
    result->text = (Slice){arena_copy(search->arena, text), text.size};
    return true;
}

// The whole search

// Plays all the jobs that there are. A run that only just passes the limit may have been slowed by
// the other workers, so it is repeated while they are idle.
static bool play(Search *search, Error *error) {
    WorkSource source = {.context = search,
                         .claim = claim_job,
                         .perform = perform_job,
                         .kind = REMOTE_JOB_PROBES,
                         .preface = send_setup,
                         .describe = send_job,
                         .accept = accept_job};
    while (work_source_run(search->engine, &source, error)) {
        if (is_over_limit(&search->slowest) || !is_over_limit(&search->suspect)) {
            return true;
        }
        if (!engine_team(search->engine, 1, retry_suspect, search, error)) {
            return false;
        }
    }
    return false;
}

// At the end, the best of each stage still get their runs at the next.
static bool screen(Search *search, Error *error) {
    SlowResult *result = search->result;
    int64_t limit_us = search->request->time_limit_us;
    int64_t start = clock_now() - result->search_us;
    search->deadline = limit_us ? start + limit_us : 0;
    search->setup.batches =
        fast_program_new(search->request->trial.solution, search->setup.counting);
    bool done = play(search, error);
    search->deadline = 0;
    for (int stage = STAGE_MEDIUM; done && stage <= STAGE_FULL; stage++) {
        search->closing_stage = (SlowStage)stage;
        search->closing_jobs = LAST_PROMOTIONS;
        done = play(search, error);
    }
    result->search_us = clock_now() - start;
    fast_program_free(search->setup.batches);
    return done;
}

bool slow_search(Engine *engine, Arena *arena, const SlowRequest *request, SlowResult *result,
                 Error *error) {
    Search search = {.engine = engine,
                     .arena = arena,
                     .request = request,
                     .setup.stress = {.problem = request->gate.problem,
                                      .toolbox = *request->gate.toolbox,
                                      .trial = request->trial,
                                      .promiser = request->gate.main.solution,
                                      .subtask = request->subtask},
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .result = result};
    stress_setup_prepare(arena, &search.setup.stress);
    search.setup.literals = literals_of(&search.own, request->gate.problem, request->solution);
    search.funnel = ARENA_NEW(&search.own, Funnel, 1);
    search.funnel->random = random_new(request->seed, 0);
    search.funnel->recipe_limit = (size_t)request->recipe_limit;
    *result = (SlowResult){.subtask = search.setup.stress.region_subtasks[0],
                           .workers = work_source_worker_count(engine)};
    engine_begin(engine, "inputs timed", 0);
    bool done = engine_team(engine, 1, begin, &search, error) &&
                (is_over_limit(&search.slowest) || screen(&search, error)) &&
                engine_team(engine, 1, finish, &search, error);
    engine_begin(engine, NULL, 0);
    arena_free(&search.own);
    return done;
}
