#include "search/harden/job/runs.h"

#include "problem/units.h"
#include "trial/checker.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

enum {
    // Inputs in a program's first batch; each further one is CHUNK_GROWTH times as long.
    FIRST_CHUNK = 16,
    FIRST_LISTED_CHUNK = 2, // a listed solution may be far slower than the main one
    CHUNK_GROWTH = 8,
    LARGEST_FAST_INPUT = 256 * KIB, // on a larger one a start costs less than counting edges
    // A mutant or a naive solution is stopped at so many times the main solution's time, and a
    // little more.
    SLOWDOWN = 10,
    SPARE_TIME = 30 * MILLISECOND,
    SPARE_OUTPUT = 64 * KIB,
    // A rival's turn ends after so many failures.
    MUTANT_FAILURES = 24,
    TARGET_FAILURES = 4,
};

// One rival's turn in a job.
typedef struct {
    const JobRun *run;
    size_t index;
    const Rival *rival;
    size_t tries;
    size_t failures;
    bool is_over;
} Turn;

static void suspect(const JobRun *run, const Prospect *prospect, size_t rival) {
    Harvest *harvest = run->harvest;
    if (!harvest->suspicion.input.data) {
        Slice input = {arena_copy(&harvest->arena, prospect->text), prospect->text.size};
        harvest->suspicion = (Suspicion){input, rival};
    }
}

static bool is_clean(const BatchResult *result) {
    return result->finished && result->code == 0;
}

// How many of the prospects go into the next batch; 0 if the first needs an ordinary run.
static size_t batch_length(const JobRun *run, const FastProgram *program, const Prospect *prospects,
                           size_t most) {
    size_t length = 0;
    if (run->setup->base.trial.task_program || fast_program_way(program) == FAST_PLAIN) {
        return 0;
    }
    while (length < most && prospects[length].bytes <= LARGEST_FAST_INPUT) {
        length++;
    }
    return length;
}

static BatchRequest batch_of(Arena *arena, const RunRequest *request, const Prospect *prospects,
                             size_t count) {
    Slice *inputs = ARENA_NEW(arena, Slice, count);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = prospects[i].text;
    }
    return (BatchRequest){.run = request, .inputs = inputs, .count = count, .stop_early = true};
}

// The main solution

bool runs_main_once(Worker *worker, const HardenSetup *setup, Slice input, Outcome *outcome,
                    Slice *answer) {
    const Trial *trial = &setup->base.trial;
    Evaluation evaluation = {0};
    if (!task_type(trial->task)->write_answer(worker, trial, input, &evaluation)) {
        return false;
    }
    *outcome = evaluation.outcome;
    *answer = evaluation.output;
    if (outcome->verdict == VERDICT_AC && outcome->cpu_us > trial->limits.time_us) {
        outcome->verdict = VERDICT_TLE;
        outcome->message = arena_format(&worker->scratch, "took %s; the limit is %s",
                                        figure_time(outcome->cpu_us).text,
                                        figure_time(trial->limits.time_us).text);
    }
    return outcome->verdict != VERDICT_JE ||
           error_set(&worker->error, FAULT_JUDGE, "%s", outcome->message);
}

static bool answer_one(const JobRun *run, Prospect *prospect) {
    Outcome outcome;
    Slice answer;
    if (!runs_main_once(run->worker, run->setup, prospect->text, &outcome, &answer)) {
        return false;
    }
    if (outcome.verdict == VERDICT_AC) {
        prospect->cpu_us = outcome.cpu_us;
        prospect_set_answer(&run->harvest->arena, prospect, answer);
    } else {
        suspect(run, prospect, SIZE_MAX);
    }
    return true;
}

// Sets `*done` to how many of them are settled, which is at least one.
static bool answer_batch(const JobRun *run, Prospect *prospects, size_t count, size_t *done) {
    SCOPED_ARENA Arena arena = {0};
    const StressSetup *base = &run->setup->base;
    RunRequest request = trial_request(&base->trial, (Slice){0});
    request.cpu_us = base->trial.limits.time_us;
    BatchRequest batch = batch_of(&arena, &request, prospects, count);
    BatchResult *results = ARENA_NEW(&arena, BatchResult, count);
    size_t usable = 0;
    if (!checked_run(run->worker, base->programs[STRESS_TESTED], &batch, &arena, results,
                     &usable)) {
        return false;
    }
    for (*done = 0; *done < usable && is_clean(&results[*done]); ++*done) {
        Prospect *prospect = &prospects[*done];
        const BatchResult *result = &results[*done];
        prospect->cpu_us = result->cpu_us;
        prospect_set_answer(&run->harvest->arena, prospect, result->output);
        for (size_t e = 0; e < result->edge_count; e++) {
            prospect_add_feature(&run->harvest->arena, prospect,
                                 result->edges[e] % FIRST_ANSWER_FEATURE);
        }
    }
    return *done == count || answer_one(run, &prospects[(*done)++]);
}

bool runs_answer(const JobRun *run, Prospect *prospects, size_t count) {
    const FastProgram *program = run->setup->base.programs[STRESS_TESTED]->batches;
    size_t chunk = FIRST_CHUNK;
    for (size_t next = 0; next < count && !run->harvest->suspicion.input.data;) {
        if (next && job_is_late(run)) {
            break;
        }
        size_t length = batch_length(run, program, prospects + next, MIN(chunk, count - next));
        size_t done = 1;
        if (!(length ? answer_batch(run, prospects + next, length, &done)
                     : answer_one(run, &prospects[next]))) {
            return false;
        }
        next += done;
        chunk = MIN(chunk * CHUNK_GROWTH, count);
    }
    return true;
}

// Rivals

bool rival_has_failed(RivalRole role, const Outcome *outcome) {
    if (role == RIVAL_NAIVE) {
        return outcome->untimed == VERDICT_WA || outcome->untimed == VERDICT_PC;
    }
    return outcome->verdict != VERDICT_AC;
}

static Trial rival_trial(const HardenSetup *setup, const Rival *rival) {
    Trial trial = setup->base.trial;
    trial.solution = rival->program;
    return trial;
}

bool runs_rival_once(Worker *worker, const HardenSetup *setup, size_t rival, Slice input,
                     Slice answer, Outcome *outcome) {
    Trial trial = rival_trial(setup, &setup->rivals[rival]);
    *outcome = trial_run(worker, &trial, input, answer, NULL);
    return outcome->verdict != VERDICT_JE ||
           error_set(&worker->error, FAULT_JUDGE, "%s", outcome->message);
}

// Many mutants loop, and a naive solution is slow, so they get limits to suit these prospects.
static Trial trial_for(const Turn *turn, const Prospect *prospects, size_t count) {
    Trial trial = rival_trial(turn->run->setup, turn->rival);
    if (turn->rival->role == RIVAL_TARGET || turn->rival->role == RIVAL_TRUSTED) {
        return trial;
    }
    int64_t cpu_us = 0;
    size_t output = 0;
    for (size_t i = 0; i < count; i++) {
        cpu_us = MAX(cpu_us, prospects[i].cpu_us);
        output = MAX(output, prospects[i].answer.size + prospects[i].bytes);
    }
    trial.limits.time_us = MIN(trial.limits.time_us, SLOWDOWN * cpu_us + SPARE_TIME);
    if (turn->rival->role == RIVAL_MUTANT) {
        trial.limits.output_bytes =
            MIN(trial.limits.output_bytes, SLOWDOWN * (int64_t)output + SPARE_OUTPUT);
    }
    return trial;
}

// A run that was stopped has cost a whole limit, so it is the last of the turn.
static void record(Turn *turn, Prospect *prospect, bool failed, bool stopped) {
    RivalRole role = turn->rival->role;
    turn->tries++;
    turn->failures += failed;
    turn->is_over =
        stopped || turn->failures >= (role == RIVAL_MUTANT ? MUTANT_FAILURES : TARGET_FAILURES);
    if (failed && (role == RIVAL_TRUSTED || role == RIVAL_NAIVE)) {
        suspect(turn->run, prospect, turn->index);
        turn->is_over = true;
    } else if (failed) {
        prospect_add_feature(&turn->run->harvest->arena, prospect, feature_of_rival(turn->index));
    }
}

static bool try_ordinary(Turn *turn, Prospect *prospect) {
    Worker *worker = turn->run->worker;
    Trial trial = trial_for(turn, prospect, 1);
    Outcome outcome = trial_run(worker, &trial, prospect->text, prospect->answer, NULL);
    RivalRole role = turn->rival->role;
    // A checker may give up on what a wrong program prints. That does not stop the program.
    if (outcome.verdict == VERDICT_JE && (role == RIVAL_TRUSTED || role == RIVAL_NAIVE)) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", outcome.message);
    }
    // A time near the limit would not stop a solution every time.
    bool doubtful = outcome.verdict == VERDICT_JE ||
                    (role == RIVAL_TARGET && outcome.borderline && outcome.untimed == VERDICT_AC);
    record(turn, prospect, !doubtful && rival_has_failed(role, &outcome),
           outcome.verdict == VERDICT_TLE);
    return true;
}

// A fast run kills a mutant. For a listed solution it only says which inputs to run properly.
static bool settle(Turn *turn, const Trial *trial, Prospect *prospect, const BatchResult *result) {
    RivalRole role = turn->rival->role;
    Verdict verdict = VERDICT_RE;
    if (is_clean(result)) {
        TrialData data = {prospect->text, prospect->answer, result->output};
        verdict = slice_equal(data.answer, data.output)
                      ? VERDICT_AC
                      : checker_run(turn->run->worker, trial, &data).verdict;
    }
    if (role == RIVAL_NAIVE && verdict == VERDICT_RE) {
        record(turn, prospect, false, !result->finished);
    } else if (role == RIVAL_MUTANT || verdict == VERDICT_AC) {
        record(turn, prospect, verdict != VERDICT_AC && verdict != VERDICT_JE, !result->finished);
    } else {
        return try_ordinary(turn, prospect);
    }
    return true;
}

static bool is_batch_only(const Rival *rival) {
    return rival->program == rival->fast;
}

static bool cannot_run(const Rival *rival) {
    return is_batch_only(rival) && fast_program_way(rival->batches) == FAST_PLAIN;
}

static bool try_batch(Turn *turn, Prospect *prospects, size_t count) {
    SCOPED_ARENA Arena arena = {0};
    Worker *worker = turn->run->worker;
    Trial trial = trial_for(turn, prospects, count);
    RunRequest request = trial_request(&trial, (Slice){0});
    request.cpu_us = trial.limits.time_us;
    BatchRequest batch = batch_of(&arena, &request, prospects, count);
    BatchResult *results = ARENA_NEW(&arena, BatchResult, count);
    if (!batch_run(worker->runner, turn->rival->batches, &batch, &arena, results, &worker->error)) {
        return false;
    }
    turn->is_over = cannot_run(turn->rival);
    for (size_t i = 0; i < count && results[i].ran && !turn->is_over; i++) {
        if (!settle(turn, &trial, &prospects[i], &results[i])) {
            return false;
        }
        // Runs of a checker program may cost more than the batch did.
        turn->is_over |= trial.checker_program && job_is_late(turn->run) &&
                         !slice_equal(results[i].output, prospects[i].answer);
    }
    return true;
}

bool runs_try_rival(const JobRun *run, size_t rival, Prospect *prospects, size_t count,
                    size_t *tries) {
    Turn turn = {.run = run, .index = rival, .rival = &run->setup->rivals[rival]};
    // A mutant is about as fast as the main solution, whose pace has set the count.
    size_t chunk = turn.rival->role == RIVAL_MUTANT ? count : FIRST_LISTED_CHUNK;
    turn.is_over = cannot_run(turn.rival);
    while (turn.tries < count && !turn.is_over && !(turn.tries && job_is_late(run))) {
        Prospect *next = prospects + turn.tries;
        size_t length =
            batch_length(run, turn.rival->batches, next, MIN(chunk, count - turn.tries));
        length = MAX(length, is_batch_only(turn.rival));
        if (!(length ? try_batch(&turn, next, length) : try_ordinary(&turn, next))) {
            return false;
        }
        chunk = MIN(chunk * CHUNK_GROWTH, count);
    }
    *tries = turn.tries;
    return true;
}
