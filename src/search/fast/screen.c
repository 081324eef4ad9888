#include "search/fast/screen.h"

#include "base/clock.h"
#include "trial/checker.h"
#include "trial/tasks/evaluate.h"

Trial screen_without_answer(Trial trial) {
    trial.checker_program = NULL; // it might take the empty answer for a fault of the judge
    trial.compares_interactor_output = false;
    return trial;
}

// Judges the next input by an ordinary run.
static void judge_next(Worker *worker, const Screening *screening, Screened *screened) {
    Slice input = screening->inputs[screened->passed];
    Slice answer = screening->answers[screened->passed];
    Trial trial = answer.data ? *screening->trial : screen_without_answer(*screening->trial);
    arena_reset(&worker->scratch);
    screened->outcome =
        trial_run(worker, &trial, input, answer.data ? answer : slice_of(""), &screened->output);
    screened->failed = screened->outcome.verdict != VERDICT_AC;
    screened->passed += !screened->failed;
}

static bool clears(Worker *worker, const Screening *screening, size_t index,
                   const BatchResult *result) {
    TrialData data = {screening->inputs[index], screening->answers[index], result->output};
    if (!result->finished || result->code != 0) {
        return false;
    }
    arena_reset(&worker->scratch);
    return !data.answer.data || checker_run(worker, screening->trial, &data).verdict == VERDICT_AC;
}

// Runs the remaining inputs fast, and goes as far as the first that this does not clear.
static bool screen_batch(Worker *worker, const Screening *screening, Screened *screened) {
    SCOPED_ARENA Arena arena = {0};
    RunRequest run = trial_request(screening->trial, (Slice){0});
    // A fast run's time leaves out the start, so one near the limit is left to an ordinary run.
    int64_t limit_us = screening->trial->limits.time_us;
    run.cpu_us = limit_us - limit_us / 4;
    BatchRequest request = {.run = &run,
                            .inputs = screening->inputs + screened->passed,
                            .count = screening->count - screened->passed,
                            .stop_early = true};
    BatchResult *results = ARENA_NEW(&arena, BatchResult, request.count);
    size_t usable = 0;
    if (!checked_run(worker, screening->program, &request, &arena, results, &usable)) {
        return false;
    }
    size_t at = 0;
    for (; at < usable && clears(worker, screening, screened->passed, &results[at]); at++) {
        screened->passed++;
    }
    if (at == usable) {
        return true;
    }
    judge_next(worker, screening, screened);
    bool only_slow = !results[at].finished && screened->outcome.cpu_us >= run.cpu_us / 2;
    if (!screened->failed && !only_slow) {
        checked_switch_off(screening->program);
        screened->passed = 0; // what its fast runs have cleared is in doubt too
    }
    return true;
}

bool screen_inputs(Worker *worker, const Screening *screening, Screened *screened) {
    *screened = (Screened){0};
    while (!screened->failed && screened->passed < screening->count) {
        if (screening->deadline && clock_now() >= screening->deadline) {
            break;
        }
        if (!checked_is_fast(screening->program) || screened->passed + 1 == screening->count) {
            judge_next(worker, screening, screened);
        } else if (!screen_batch(worker, screening, screened)) {
            return false;
        }
    }
    return true;
}
