// A request is a RoundJob and the time left. A reply is its tallies, which programs' fast runs have
// differed and, for a failure, all that a Counterexample holds.
#include "search/job.h"

// What a worker on another machine keeps from one job to the next.
typedef struct {
    StressSetup setup;
    ReferenceBudget budget;
} RemoteState;

void job_write(RoundJob job, int64_t deadline, Buffer *out) {
    wire_put_number(out, job.kind);
    wire_put_number(out, (int64_t)job.first);
    wire_put_number(out, (int64_t)job.count);
    wire_put_number(out, deadline ? MAX(deadline - clock_now(), 1) : 0);
}

static void write_reply(const Worker *worker, const StressSetup *setup, const JobResult *result,
                        Buffer *reply) {
    for (size_t end = 0; end < ROUND_END_COUNT; end++) {
        wire_put_number(reply, (int64_t)result->ends[end].count);
        wire_put_number(reply, (int64_t)result->ends[end].first_round);
        wire_put_text(reply, result->ends[end].reason);
    }
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        wire_put_number(reply, setup->programs[i] && atomic_load(&setup->programs[i]->differed));
    }
    wire_put_number(reply, result->busy_us);
    wire_put_number(reply, result->failed);
    if (result->failed) {
        wire_put_number(reply, (int64_t)result->last_round);
        outcome_write(&result->failure.outcome, reply);
        wire_put_number(reply, result->failure.answered);
        wire_put_number(reply, result->failure.by_fallback);
        wire_put_bytes(reply, result->failure.output);
        wire_put_bytes(reply, buffer_slice(&worker->input.bytes));
        wire_put_bytes(reply, buffer_slice(&worker->answer.bytes));
    }
}

static bool read_failure(Worker *worker, Wire *reply, RoundResult *failure) {
    failure->end = ROUND_FAILED;
    if (!outcome_read(reply, &worker->kept, NULL, &failure->outcome)) {
        return false;
    }
    failure->answered = wire_number(reply);
    failure->by_fallback = wire_number(reply);
    failure->output = wire_bytes(reply);
    worker->input.bytes.size = 0;
    buffer_add(&worker->input.bytes, wire_bytes(reply));
    worker->answer.bytes.size = 0;
    buffer_add(&worker->answer.bytes, wire_bytes(reply));
    return !reply->broken;
}

bool job_read_reply(Worker *worker, const StressSetup *setup, Wire *reply, JobResult *result) {
    *result = (JobResult){0};
    for (size_t end = 0; end < ROUND_END_COUNT; end++) {
        size_t count = (size_t)wire_number(reply);
        size_t first_round = (size_t)wire_number(reply);
        tally_add(&result->ends[end], count, first_round, wire_text(reply, &worker->scratch));
    }
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        if (wire_number(reply) && setup->programs[i]) {
            checked_switch_off(setup->programs[i]);
        }
    }
    result->busy_us = wire_number(reply);
    result->failed = wire_number(reply);
    if (!result->failed) {
        return !reply->broken;
    }
    result->last_round = (size_t)wire_number(reply);
    return read_failure(worker, reply, &result->failure);
}

static void forget_state(void *kept) {
    stress_setup_free(&((RemoteState *)kept)->setup);
}

RemoteJobEnd remote_job_round(RemoteContext *remote, Wire *request, Buffer *reply) {
    Worker *worker = remote->worker;
    if (!remote->kept) {
        RemoteState *fresh = ARENA_NEW(&remote->kept_arena, RemoteState, 1);
        Wire setup = {.rest = remote->preface};
        if (!stress_setup_read(&setup, &remote->kept_arena, remote, &fresh->setup)) {
            return REMOTE_JOB_FAILED;
        }
        remote->kept = fresh;
        remote->forget = forget_state;
    }
    RemoteState *state = remote->kept;
    RoundJob job = {.kind = (RoundKind)wire_number(request)};
    job.first = (size_t)wire_number(request);
    job.count = (size_t)wire_number(request);
    int64_t left_us = wire_number(request);
    if (request->broken || (size_t)job.kind >= ROUND_KIND_COUNT) {
        remote_job_garbled(worker);
        return REMOTE_JOB_FAILED;
    }
    JobResult result;
    int64_t deadline = left_us ? clock_now() + left_us : 0;
    if (!job_play(worker, &state->setup, &state->budget, job, deadline, &result)) {
        return REMOTE_JOB_FAILED;
    }
    write_reply(worker, &state->setup, &result, reply);
    bool is_last =
        result.failed && !failure_wants_a_smaller(&state->setup, &result.failure.outcome);
    return is_last ? REMOTE_JOB_DONE_LAST : REMOTE_JOB_DONE;
}
