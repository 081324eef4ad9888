// A request is a ProbeJob's specimens and limits, and a reply is what probes_play has filled in.
#include "base/clock.h"
#include "search/slow/probe.h"

void slow_setup_send(const SlowSetup *setup, RemoteBatch *batch) {
    literals_write(&setup->literals, &batch->bytes);
    for (size_t stage = 0; stage < SLOW_STAGE_COUNT; stage++) {
        wire_put_number(&batch->bytes, (int64_t)setup->size_caps[stage]);
    }
    trial_send_program(setup->counting, batch);
    stress_setup_send(&setup->stress, batch);
}

static void forget_setup(void *kept) {
    SlowSetup *setup = kept;
    fast_program_free(setup->batches);
    stress_setup_free(&setup->stress);
}

static bool keep_setup(RemoteContext *remote) {
    Arena *arena = &remote->kept_arena;
    Wire wire = {.rest = remote->preface};
    SlowSetup *setup = ARENA_NEW(arena, SlowSetup, 1);
    setup->literals = literals_read(&wire, arena);
    for (size_t stage = 0; stage < SLOW_STAGE_COUNT; stage++) {
        setup->size_caps[stage] = (size_t)wire_number(&wire);
    }
    setup->counting = trial_read_program(&wire, remote);
    if (!stress_setup_read(&wire, arena, remote, &setup->stress)) {
        return false;
    }
    setup->batches = fast_program_new(setup->stress.trial.solution, setup->counting);
    remote->kept = setup;
    remote->forget = forget_setup;
    return true;
}

void probes_write(const ProbeJob *job, int64_t deadline, Buffer *out) {
    wire_put_number(out, job->stage);
    wire_put_number(out, (int64_t)job->block_limit);
    wire_put_number(out, job->cpu_limit_us);
    wire_put_number(out, (int64_t)job->count);
    for (size_t i = 0; i < job->count; i++) {
        specimen_write(&job->probes[i].specimen, out);
    }
    wire_put_number(out, deadline ? MAX(deadline - clock_now(), 1) : 0);
}

static bool read_job(Wire *request, ProbeJob *job, int64_t *deadline) {
    *job = (ProbeJob){.stage = (SlowStage)wire_number(request)};
    job->block_limit = (uint64_t)wire_number(request);
    job->cpu_limit_us = wire_number(request);
    job->count = wire_count(request);
    for (size_t i = 0; i < MIN(job->count, MOST_PROBES); i++) {
        job->probes[i].specimen = specimen_read(request);
    }
    int64_t left_us = wire_number(request);
    *deadline = left_us ? clock_now() + left_us : 0;
    return !request->broken && job->count <= MOST_PROBES && (size_t)job->stage < SLOW_STAGE_COUNT;
}

static bool has_outcome(const ProbeJob *job) {
    return job->stage == STAGE_FULL && job->probes[0].end == PROBE_MEASURED;
}

RemoteJobEnd remote_job_probes(RemoteContext *remote, Wire *request, Buffer *reply) {
    ProbeJob job;
    int64_t deadline = 0;
    if (!read_job(request, &job, &deadline)) {
        remote_job_garbled(remote->worker);
        return REMOTE_JOB_FAILED;
    }
    if ((!remote->kept && !keep_setup(remote)) ||
        !probes_play(remote->worker, remote->kept, &job, deadline)) {
        return REMOTE_JOB_FAILED;
    }
    for (size_t i = 0; i < job.count; i++) {
        wire_put_number(reply, job.probes[i].end);
        wire_put_number(reply, (int64_t)job.probes[i].blocks);
        wire_put_number(reply, job.probes[i].cpu_us);
    }
    wire_put_text(reply, job.refusal);
    wire_put_number(reply, job.busy_us);
    if (has_outcome(&job)) {
        outcome_write(&job.outcome, reply);
    }
    return has_outcome(&job) && job.outcome.verdict == VERDICT_TLE ? REMOTE_JOB_DONE_LAST
                                                                   : REMOTE_JOB_DONE;
}

bool probes_read_reply(Worker *worker, Wire *reply, ProbeJob *job) {
    for (size_t i = 0; i < job->count; i++) {
        job->probes[i].end = (ProbeEnd)wire_number(reply);
        job->probes[i].blocks = (uint64_t)wire_number(reply);
        job->probes[i].cpu_us = wire_number(reply);
    }
    job->refusal = wire_text(reply, &worker->scratch);
    job->busy_us = wire_number(reply);
    return (!has_outcome(job) || outcome_read(reply, &worker->scratch, NULL, &job->outcome)) &&
           !reply->broken;
}
