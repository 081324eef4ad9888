#include "search/harden/explore.h"

#include "base/translate.h"
#include "engine/work_source.h"
#include "search/harden/dispute.h"
#include "search/harden/job/job_wire.h"

#include <pthread.h>

enum {
    JOB_TIME = 50 * MILLISECOND, // see HardenJob
    LEAST_WAVE_TIME = 200 * MILLISECOND,
    MOST_WAVE_TIME = 2 * SECOND,
    MOST_OVERTIME = 4 * SECOND,
    QUICK_JOB_TIME = 500 * MILLISECOND,
    LEAST_QUIET_TIME = 5 * SECOND,
    UNTIMED_WAVE_JOBS = 8,
    LARGEST_JOB = 1024,
    JOB_GROWTH = 4,
    PARENTS = 8,
    HUNTING_FACTOR = 4, // by which a listed solution's time grows once the mutants have left
    // A mutant is run until so many inputs have killed it, or, if fewer than one in HARD_ODDS do,
    // until the second number have.
    ENOUGH_KILLS = 8,
    ENOUGH_HARD_KILLS = 48,
    HARD_ODDS = 25,
    // A listed solution is run until so many in a lane stop it: more where each takes only a few
    // points.
    ENOUGH_STOPS = 4,
    ENOUGH_STOPS_BY_TEST = 16,
};

static const struct {
    int share;      // of the time
    size_t untimed; // inputs in a job, without a time limit
} lane_rules[LANE_COUNT] = {
    [LANE_TINY] = {20, 64},     [LANE_SMALL] = {18, 32},  [LANE_MEDIUM] = {12, 4},
    [LANE_MAXIMAL] = {18, 1},   [LANE_EDITED] = {22, 48}, [LANE_BOUNDARY] = {10, 16},
    [LANE_GENERATED] = {10, 8},
};

// One lane of one subtask.
typedef struct {
    int64_t spent_us; // with an estimate for the jobs in play
    int64_t job_us;   // what the latest took
    size_t count;     // for the next
    // Per listed solution, by how much it has overrun its time. It sits out jobs until that is
    // made up, so that a slow one cannot hold up the search.
    int64_t *debts_us;
} LaneState;

typedef struct {
    HardenJob job;
    Harvest harvest;
    int64_t charged_us;
    bool is_overtime; // it was begun after its wave's time
} Ticket;

typedef struct {
    Hardening *hardening;
    bool is_timed;
    // A listed solution has outlasted half of the time, so the mutants leave the rest to it.
    bool is_hunting;
    const char *refusal; // the first

    pthread_mutex_t lock; // over the rest
    LaneState *lanes;     // by subtask, then by lane
    Random random;
    size_t rounds_left;
    Arena wave_arena;
    Ticket **tickets;
    size_t ticket_count;
    int64_t wave_end;
    // Until then, workers take quick jobs rather than wait for a long one to end the wave.
    int64_t overtime_end;
    size_t awaited; // jobs that were begun in the wave's time, and are not done
    bool has_suspicion;
} Explorer;

static bool lane_is_open(const Explorer *explorer, size_t subtask, InputLane lane) {
    const Hardening *hardening = explorer->hardening;
    const HardenSetup *setup = &hardening->setup;
    if (lane == LANE_GENERATED) {
        bool has_one = false;
        for (size_t i = 0; i < setup->base.generator_count; i++) {
            has_one |= !setup->generator_subtasks[i] || setup->generator_subtasks[i] == subtask + 1;
        }
        return has_one;
    }
    bool needs_parents = lane == LANE_EDITED || lane == LANE_BOUNDARY;
    return hardening->problem->grammar &&
           (!needs_parents || hardening->pool.subtasks[subtask].parent_count);
}

// The open lane that is furthest behind its share, or SIZE_MAX.
static size_t next_lane(const Explorer *explorer, bool only_quick) {
    size_t best = SIZE_MAX;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < explorer->hardening->problem->subtask_count * LANE_COUNT; i++) {
        int64_t used = explorer->lanes[i].spent_us / lane_rules[i % LANE_COUNT].share;
        if (used < least && (!only_quick || explorer->lanes[i].job_us < QUICK_JOB_TIME) &&
            lane_is_open(explorer, i / LANE_COUNT, (InputLane)(i % LANE_COUNT))) {
            best = i;
            least = used;
        }
    }
    return best;
}

static bool target_is_wanted(const Hardening *hardening, const HardenJob *job, size_t rival) {
    const Goal *goal = hardening->goals;
    while (goal->rival != rival) {
        goal++;
    }
    // Each lane has its own count, since the inputs of another may also count in a subtask that the
    // solution is meant to pass.
    size_t stops = hardening->pool.subtasks[job->subtask].failures[job->lane][rival];
    bool by_test = hardening->problem->subtasks[job->subtask].scoring == SCORING_TEST;
    size_t enough = job->lane == LANE_MAXIMAL || job->lane == LANE_MEDIUM ? 1 : ENOUGH_STOPS;
    return subtasks_have(&goal->wanted, job->subtask) &&
           stops < (by_test ? ENOUGH_STOPS_BY_TEST : enough);
}

static bool rival_is_wanted(const Explorer *explorer, const HardenJob *job, size_t rival) {
    const Hardening *hardening = explorer->hardening;
    const SubtaskPool *pool = &hardening->pool.subtasks[job->subtask];
    size_t kills = pool->seen[feature_of_rival(rival)];
    bool is_large = job->lane == LANE_MAXIMAL;
    switch (hardening->setup.rivals[rival].role) {
    case RIVAL_NAIVE:
        return !is_large;
    case RIVAL_TARGET:
        return target_is_wanted(hardening, job, rival);
    case RIVAL_MUTANT:
        if (explorer->is_hunting) {
            return false;
        }
        if (is_large) {
            return kills < 2;
        }
        return kills < ENOUGH_KILLS ||
               (kills < ENOUGH_HARD_KILLS && kills * HARD_ODDS < pool->rival_tries[rival]);
    case RIVAL_TRUSTED:
        break;
    }
    return true;
}

// The listed solutions and the mutants each start anywhere, since a job may not get to the last.
static void list_rivals(Explorer *explorer, const LaneState *lane, HardenJob *job) {
    const Hardening *hardening = explorer->hardening;
    size_t first = hardening->first_mutant;
    size_t *rivals = ARENA_NEW(&explorer->wave_arena, size_t, hardening->setup.rival_count);
    size_t offset = random_below(&explorer->random, INT32_MAX);
    for (size_t i = 0; i < hardening->setup.rival_count; i++) {
        size_t rival =
            i < first ? (i + offset) % first : first + (i + offset) % hardening->mutant_count;
        bool is_in_debt = rival < first && lane->debts_us[rival] > 0;
        if (!is_in_debt && rival_is_wanted(explorer, job, rival)) {
            rivals[job->rival_count++] = rival;
        }
    }
    job->rivals = rivals;
}

// Large inputs are dear, and most recipes give them the same dull answer. So recipes that have
// given a rare one are used again.
static void list_recipes(Explorer *explorer, HardenJob *job) {
    const InputPool *pool = &explorer->hardening->pool;
    if ((job->lane != LANE_MEDIUM && job->lane != LANE_MAXIMAL) ||
        pool->subtasks[job->subtask].drawn_count == 0) {
        return;
    }
    uint64_t *seeds = ARENA_NEW(&explorer->wave_arena, uint64_t, job->count);
    for (size_t i = 0; i < job->count; i++) {
        seeds[i] = pool_pick_recipe(pool, job->subtask, &explorer->random);
    }
    job->recipe_seeds = seeds;
    job->recipe_count = job->count;
}

static Ticket *plan_job(Explorer *explorer, size_t index) {
    LaneState *lane = &explorer->lanes[index];
    Ticket *ticket = ARENA_NEW(&explorer->wave_arena, Ticket, 1);
    HardenJob *job = &ticket->job;
    *job = (HardenJob){.lane = (InputLane)(index % LANE_COUNT),
                       .subtask = index / LANE_COUNT,
                       .seed = random_next(&explorer->random),
                       .count = MIN(lane->count, explorer->rounds_left),
                       .time_us = explorer->is_timed ? JOB_TIME : 0};
    if (job->lane == LANE_EDITED || job->lane == LANE_BOUNDARY) {
        job->parent_count = MAX(PARENTS, job->count / PARENTS);
        Slice *parents = ARENA_NEW(&explorer->wave_arena, Slice, job->parent_count);
        for (size_t i = 0; i < job->parent_count; i++) {
            parents[i] =
                pool_pick_parent(&explorer->hardening->pool, job->subtask, &explorer->random);
        }
        job->parents = parents;
    }
    list_recipes(explorer, job);
    list_rivals(explorer, lane, job);
    explorer->rounds_left -= job->count;
    ticket->charged_us = lane->job_us;
    lane->spent_us += lane->job_us;
    return ticket;
}

// A claim's `test` is the job's place in its wave.
static bool claim_job(void *context, Claimant *claimant, Claim *claim) {
    (void)claimant;
    Explorer *explorer = context;
    pthread_mutex_lock(&explorer->lock);
    int64_t now = clock_now();
    bool is_overtime = explorer->is_timed && explorer->ticket_count && now >= explorer->wave_end;
    bool has_time = !is_overtime || (explorer->awaited && now < explorer->overtime_end);
    bool goes_on = explorer->is_timed ? has_time && !explorer->has_suspicion
                                      : explorer->ticket_count < UNTIMED_WAVE_JOBS;
    size_t lane = next_lane(explorer, is_overtime);
    goes_on &= explorer->rounds_left > 0 && lane != SIZE_MAX;
    if (goes_on) {
        Ticket *ticket = plan_job(explorer, lane);
        ticket->is_overtime = is_overtime;
        explorer->awaited += !is_overtime;
        *claim = (Claim){.test = explorer->ticket_count};
        *ARENA_PUSH(&explorer->wave_arena, explorer->tickets, explorer->ticket_count) = ticket;
    }
    pthread_mutex_unlock(&explorer->lock);
    return goes_on;
}

static Ticket *ticket_of(Explorer *explorer, Claim claim) {
    pthread_mutex_lock(&explorer->lock);
    Ticket *ticket = explorer->tickets[claim.test];
    pthread_mutex_unlock(&explorer->lock);
    return ticket;
}

// Each listed solution is due as long as the job took to make and answer its inputs.
static void settle_debts(const Explorer *explorer, LaneState *lane, const Ticket *ticket) {
    size_t listed = explorer->hardening->first_mutant;
    int64_t due_us =
        MAX(ticket->harvest.making_us, JOB_TIME) * (explorer->is_hunting ? HUNTING_FACTOR : 1);
    for (size_t i = 0; i < ticket->job.rival_count && ticket->job.rivals[i] < listed; i++) {
        lane->debts_us[ticket->job.rivals[i]] += ticket->harvest.turns[i].time_us;
    }
    for (size_t rival = 0; rival < listed; rival++) {
        lane->debts_us[rival] = MAX(lane->debts_us[rival] - due_us, -due_us);
    }
}

// Charges the lane what the job took, and sizes its next job to the pace of this one.
static void record_job(Explorer *explorer, Worker *worker, const Ticket *ticket) {
    const Harvest *harvest = &ticket->harvest;
    engine_advance(worker, MAX(harvest->attempts, 1) - 1); // the job itself counts as one
    if (!explorer->is_timed) {
        return;
    }
    pthread_mutex_lock(&explorer->lock);
    LaneState *lane = &explorer->lanes[ticket->job.subtask * LANE_COUNT + ticket->job.lane];
    lane->spent_us += harvest->busy_us - ticket->charged_us;
    lane->job_us = harvest->busy_us;
    explorer->awaited -= !ticket->is_overtime;
    settle_debts(explorer, lane, ticket);
    int64_t wanted_us = ticket->job.lane == LANE_BOUNDARY ? 4 * JOB_TIME : JOB_TIME;
    size_t fitting = (size_t)((int64_t)harvest->attempts * wanted_us / MAX(harvest->making_us, 1));
    lane->count = MAX(MIN(fitting, MIN(JOB_GROWTH * lane->count, LARGEST_JOB)), 1);
    explorer->has_suspicion |= harvest->suspicion.input.data != NULL;
    pthread_mutex_unlock(&explorer->lock);
}

static bool perform_job(Worker *worker, void *context, Claim claim) {
    Explorer *explorer = context;
    Ticket *ticket = ticket_of(explorer, claim);
    if (!harden_job_do(worker, &explorer->hardening->setup, &ticket->job, &ticket->harvest)) {
        return false;
    }
    record_job(explorer, worker, ticket);
    return true;
}

static void send_setup(void *context, RemoteBatch *batch) {
    harden_setup_send(&((Explorer *)context)->hardening->setup, batch);
}

static void send_job(Worker *worker, void *context, Claim claim, RemoteBatch *batch) {
    (void)worker;
    harden_job_write(&ticket_of(context, claim)->job, &batch->bytes);
}

static bool accept_job(Worker *worker, void *context, Claim claim, Wire *reply) {
    Explorer *explorer = context;
    Ticket *ticket = ticket_of(explorer, claim);
    if (!harvest_read(reply, &explorer->hardening->setup, &ticket->job, &ticket->harvest)) {
        return remote_job_garbled(worker);
    }
    record_job(explorer, worker, ticket);
    return true;
}

static bool play_wave(Explorer *explorer) {
    Hardening *hardening = explorer->hardening;
    WorkSource source = {.context = explorer,
                         .claim = claim_job,
                         .perform = perform_job,
                         .kind = REMOTE_JOB_HARDEN,
                         .preface = send_setup,
                         .describe = send_job,
                         .accept = accept_job};
    bool done = work_source_run(hardening->engine, &source, hardening->error);
    for (size_t i = 0; i < explorer->ticket_count; i++) {
        Harvest *harvest = &explorer->tickets[i]->harvest;
        if (done && harvest->turns) {
            hardening->result->rounds += harvest->attempts;
            pool_take(&hardening->pool, &explorer->tickets[i]->job, harvest);
            if (harvest->refusal && !explorer->refusal) {
                explorer->refusal = arena_string(hardening->arena, harvest->refusal);
            }
            done = dispute_confirm(hardening, harvest->suspicion);
        }
        arena_free(&harvest->arena);
    }
    arena_free(&explorer->wave_arena);
    explorer->tickets = NULL;
    explorer->ticket_count = 0;
    explorer->awaited = 0;
    explorer->has_suspicion = false;
    return done;
}

static bool some_goal_is_unmet(const Hardening *hardening) {
    for (size_t g = 0; g < hardening->goal_count; g++) {
        if (chooser_lacks_stopper(&hardening->chooser, &hardening->goals[g])) {
            return true;
        }
    }
    return false;
}

static void note_barren_subtasks(const Explorer *explorer) {
    Hardening *hardening = explorer->hardening;
    for (size_t s = 0; s < hardening->problem->subtask_count; s++) {
        bool has_source = false;
        for (InputLane lane = 0; lane < LANE_COUNT; lane++) {
            has_source |= lane_is_open(explorer, s, lane);
        }
        if (hardening->pool.subtasks[s].made) {
            continue;
        }
        const char *why = explorer->refusal ? explorer->refusal : _("the search was too short");
        notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, "subtask_not_searched",
                  _("no input was made for subtask %zu: %s"), s + 1,
                  has_source ? why : _("it has no generator that takes $seed"));
    }
}

// What a lane's first job is expected to take. Without a time limit every job is charged alike.
static int64_t first_estimate(const Explorer *explorer, size_t subtask, InputLane lane) {
    const Hardening *hardening = explorer->hardening;
    int64_t runs = 1 + (int64_t)hardening->first_mutant; // the main solution and the listed ones
    bool is_long = explorer->is_timed && lane == LANE_MAXIMAL;
    return JOB_TIME + (is_long ? runs * hardening->main->subtasks[subtask].max_cpu_us : 0);
}

bool explore(Hardening *hardening, int64_t deadline) {
    const HardenRequest *request = hardening->request;
    size_t lane_count = hardening->problem->subtask_count * LANE_COUNT;
    Explorer explorer = {.hardening = hardening,
                         .is_timed = deadline != 0,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .lanes = ARENA_NEW(hardening->arena, LaneState, lane_count),
                         .random = random_new(request->seed, 0),
                         .rounds_left = request->round_limit ? request->round_limit : SIZE_MAX};
    for (size_t i = 0; i < lane_count; i++) {
        InputLane lane = (InputLane)(i % LANE_COUNT);
        explorer.lanes[i] =
            (LaneState){.job_us = first_estimate(&explorer, i / LANE_COUNT, lane),
                        .count = lane_rules[lane].untimed,
                        .debts_us = ARENA_NEW(hardening->arena, int64_t, hardening->first_mutant)};
    }
    engine_begin(hardening->engine, "inputs tried", deadline ? 0 : request->round_limit);
    int64_t start = clock_now();
    int64_t news_at = start;
    for (bool goes_on = true; goes_on;) {
        int64_t now = clock_now();
        int64_t wave_us = MIN(MAX((now - start) / 2, LEAST_WAVE_TIME), MOST_WAVE_TIME);
        explorer.wave_end = MIN(now + wave_us, deadline);
        explorer.overtime_end = MIN(explorer.wave_end + MOST_OVERTIME, deadline);
        explorer.is_hunting =
            deadline && now - start > deadline - now && some_goal_is_unmet(hardening);
        size_t novelties = hardening->pool.novelties;
        if (!play_wave(&explorer)) {
            return false;
        }
        now = clock_now();
        news_at = hardening->pool.novelties > novelties ? now : news_at;
        hardening->result->ended_early = deadline && now < deadline &&
                                         now - news_at > MAX(news_at - start, LEAST_QUIET_TIME) &&
                                         !some_goal_is_unmet(hardening);
        goes_on = explorer.rounds_left && !dispute_is_found(hardening) &&
                  !hardening->result->ended_early && (!deadline || now < deadline);
    }
    if (!dispute_is_found(hardening)) {
        note_barren_subtasks(&explorer);
    }
    return true;
}
