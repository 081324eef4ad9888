#include "judge/test_run.h"

#include "judge/run_excerpts.h"

#include "trial/tasks/output_only.h"
#include "trial/told_subtask.h"

int64_t test_time_limit(const ProblemResult *judged, const TestEntry *entry) {
    return entry && entry->limits.time_us ? entry->limits.time_us : judged->limits.time_us;
}

Trial test_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry,
                 const Program *program) {
    Trial trial = trial_new(arena, judged->problem, &judged->toolbox, entry, program);
    trial.limits.time_us = test_time_limit(judged, entry);
    trial.speed = judged->speed;
    return trial;
}

Trial test_trial_on(Arena *arena, const ProblemResult *judged, const Test *test,
                    const Program *program) {
    Trial trial = test_trial(arena, judged, test->entry, program);
    trial_tell_subtask(arena, &trial, &test->members);
    return trial;
}

Outcome test_run_loaded(Worker *worker, const Trial *trial, Arena *arena) {
    TrialData data = {.input = buffer_slice(&worker->input.bytes),
                      .answer = buffer_slice(&worker->answer.bytes)};
    data.output = trial->solution ? (Slice){0} : buffer_slice(&worker->output.bytes);
    Outcome outcome = trial->solution
                          ? trial_run(worker, trial, data.input, data.answer, &data.output)
                          : output_only_check(worker, trial, &data);
    data.answer = data.answer.data ? data.answer : slice_of("");
    outcome.excerpts = run_excerpts(arena, trial, data, outcome.verdict);
    return outcome;
}

bool test_run(Worker *worker, const Trial *trial, const Test *test, Outcome *outcome) {
    if (!blob_load(worker, &test->input, &worker->input) ||
        !blob_load(worker, &test->answer, &worker->answer)) {
        return false;
    }
    *outcome = test_run_loaded(worker, trial, &worker->kept);
    if (outcome->message) {
        outcome->message = arena_string(&worker->kept, outcome->message);
    }
    return true;
}

bool test_check(Worker *worker, const Trial *trial, const Test *test, const Blob *output,
                Outcome *outcome) {
    return blob_load(worker, output, &worker->output) && test_run(worker, trial, test, outcome);
}

Gate test_gate(Arena *arena, const ProblemResult *judged) {
    Gate gate = {.problem = judged->problem, .toolbox = &judged->toolbox};
    if (judged->main && problem_has_promises(judged->problem)) {
        gate.main = trial_for_answers(test_trial(arena, judged, NULL, judged->main), judged->main);
    }
    return gate;
}
