#include "search/slow/probe.h"

#include "base/clock.h"
#include "trial/tasks/evaluate.h"

bool probe_draw(Worker *worker, const SlowSetup *setup, const Specimen *specimen, SlowStage stage,
                const char **refusal) {
    SCOPED_ARENA Arena arena = {0};
    const Region *region = &setup->stress.regions[0];
    Gate gate = stress_gate(&setup->stress);
    Draw draw = {.region = region,
                 .recipe = specimen_recipe(&arena, specimen, region, &setup->literals,
                                           setup->size_caps[stage]),
                 .seed = specimen->seed,
                 .demand = {.subtask = setup->stress.region_subtasks[0]}};
    Candidate candidate = {0};
    DrawEnd end = DRAW_REFUSED;
    if (!input_draw(worker, &gate, &draw, &candidate, &end)) {
        return false;
    }
    *refusal =
        end == DRAW_UNMADE ? arena_string(&worker->scratch, worker->error.cause) : candidate.fault;
    // A drawn recipe may not suit the region, but a random input must.
    return end != DRAW_UNMADE || specimen->step_count > 0;
}

// There is no answer to check the output by, so a run that ends normally counts as AC.
static bool run_ordinarily(Worker *worker, const SlowSetup *setup, Slice input, Outcome *outcome) {
    Trial trial = setup->stress.trial;
    trial.checker_program = NULL;
    *outcome = trial_run(worker, &trial, input, (Slice){0}, NULL);
    if (outcome->verdict == VERDICT_WA || outcome->verdict == VERDICT_PC) {
        outcome->verdict = VERDICT_AC;
    }
    if (outcome->verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", outcome->message);
    }
    return true;
}

// The valid inputs of a job, each with its probe.
typedef struct {
    Slice inputs[MOST_PROBES];
    Probe *probes[MOST_PROBES];
    size_t count;
} Drawn;

static bool run_batch(Worker *worker, const SlowSetup *setup, const ProbeJob *job,
                      const Drawn *drawn, Arena *arena) {
    RunRequest run = trial_request(&setup->stress.trial, (Slice){0});
    if (job->cpu_limit_us) {
        run.cpu_us = MIN(run.cpu_us, job->cpu_limit_us);
    }
    BatchRequest request = {.run = &run,
                            .inputs = drawn->inputs,
                            .count = drawn->count,
                            .block_limit = job->block_limit};
    BatchResult results[MOST_PROBES];
    if (!batch_run(worker->runner, setup->batches, &request, arena, results, &worker->error)) {
        return false;
    }
    for (size_t i = 0; i < drawn->count; i++) {
        drawn->probes[i]->blocks = results[i].blocks;
        drawn->probes[i]->cpu_us = results[i].cpu_us;
    }
    return true;
}

static bool run_drawn(Worker *worker, const SlowSetup *setup, ProbeJob *job, const Drawn *drawn,
                      Arena *arena) {
    if (drawn->count && job->stage != STAGE_FULL && !setup->stress.trial.task_program) {
        return run_batch(worker, setup, job, drawn, arena);
    }
    for (size_t i = 0; i < drawn->count; i++) {
        if (!run_ordinarily(worker, setup, drawn->inputs[i], &job->outcome)) {
            return false;
        }
        drawn->probes[i]->cpu_us = job->outcome.cpu_us;
    }
    return true;
}

bool probes_play(Worker *worker, const SlowSetup *setup, ProbeJob *job, int64_t deadline) {
    SCOPED_ARENA Arena arena = {0};
    int64_t start = clock_now();
    Drawn drawn = {0};
    const char *refusal = NULL;
    for (size_t i = 0; i < job->count && !(deadline && clock_now() >= deadline); i++) {
        Probe *probe = &job->probes[i];
        const char *fault = NULL;
        if (!probe_draw(worker, setup, &probe->specimen, job->stage, &fault)) {
            return false;
        }
        probe->end = fault ? PROBE_REFUSED : PROBE_MEASURED;
        if (fault) {
            refusal = arena_string(&arena, fault);
            continue;
        }
        Slice input = buffer_slice(&worker->input.bytes);
        if (job->count > 1) {
            input.data = arena_copy(&arena, input);
        }
        drawn.inputs[drawn.count] = input;
        drawn.probes[drawn.count++] = probe;
    }
    job->refusal = refusal ? arena_string(&worker->scratch, refusal) : NULL;
    bool done = run_drawn(worker, setup, job, &drawn, &arena);
    job->busy_us = clock_now() - start;
    return done;
}
