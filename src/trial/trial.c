#include "trial/trial.h"

#include "base/text.h"
#include "problem/units.h"
#include "trial/checker.h"
#include "trial/compare.h"
#include "trial/tool.h"

#include <signal.h>

// A time within this factor of the limit, on either side, is borderline.
#define BORDERLINE_FACTOR 1.25

int64_t trial_stop_time(int64_t time_limit_us) {
    return time_limit_us + time_limit_us / 2;
}

RunRequest trial_request(const Trial *trial, Slice input) {
    int64_t stop = trial_stop_time(trial->limits.time_us);
    return (RunRequest){.program = trial->solution,
                        .input = input,
                        .io = trial->io,
                        .input_name = trial->input_name,
                        .output_name = trial->output_name,
                        .cpu_us = stop,
                        .wall_us = 2 * trial->limits.time_us + SECOND,
                        .memory_bytes = trial->limits.memory_bytes,
                        .output_bytes = trial->limits.output_bytes};
}

static const char *missing_output(Arena *arena, const Trial *trial, const RunResult *result) {
    if (!result->used_streams) {
        return arena_format(arena, "it wrote no %s; this problem reads %s and writes %s",
                            trial->output_name, trial->input_name, trial->output_name);
    }
    return arena_format(arena,
                        "it printed to standard output, but this problem reads %s and writes %s; "
                        "open those files, or judge with --io either",
                        trial->input_name, trial->output_name);
}

static Verdict verdict_of(const RunResult *result) {
    switch (result->end) {
    case RUN_EXITED:
        return result->code ? VERDICT_RE : result->output_missing ? VERDICT_WA : VERDICT_AC;
    case RUN_SIGNALLED:
        return VERDICT_RE;
    case RUN_MEMORY_LIMIT:
        return VERDICT_MLE;
    case RUN_OUTPUT_LIMIT:
        return VERDICT_OLE;
    default:
        return VERDICT_TLE;
    }
}

Outcome trial_assess(Worker *worker, const Trial *trial, const RunResult *result) {
    Arena *arena = &worker->scratch;
    Verdict verdict = verdict_of(result);
    Outcome outcome = {.verdict = verdict,
                       .credit = verdict == VERDICT_AC,
                       .cpu_us = result->cpu_us,
                       .wall_us = result->wall_us,
                       .memory_kib = result->memory_kib,
                       .host = worker->engine->host,
                       .known = true,
                       .stopped = verdict == VERDICT_TLE};
    if (verdict == VERDICT_WA) {
        outcome.message = missing_output(arena, trial, result);
    } else if (verdict != VERDICT_AC) {
        RunRequest request = trial_request(trial, (Slice){0});
        outcome.message = tool_describe_end(arena, &request, result);
        // A program that waits for standard input gets none, and fails in any of these ways.
        if (result->output_missing && (result->used_streams || verdict == VERDICT_RE)) {
            outcome.message = arena_format(arena, "%s\n%s", outcome.message,
                                           missing_output(arena, trial, result));
        }
    }
    return outcome;
}

static void take_ruling(Outcome *outcome, Ruling ruling) {
    outcome->verdict = ruling.verdict;
    outcome->credit = ruling.credit;
    outcome->message = ruling.message;
}

static Ruling check_output(Worker *worker, const Trial *trial, const Evidence *evidence) {
    if (trial->checker_program) {
        return checker_run(worker, trial, evidence);
    }
    const char *difference =
        compare_output(&worker->scratch, &trial->checker, evidence->answer, evidence->output);
    return (Ruling){difference ? VERDICT_WA : VERDICT_AC, !difference, difference};
}

static bool run_alone(Worker *worker, const Trial *trial, Evidence *evidence, Outcome *outcome) {
    RunRequest request = trial_request(trial, evidence->input);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, &result, &worker->error)) {
        return false;
    }
    evidence->output = result.output;
    *outcome = trial_assess(worker, trial, &result);
    if (outcome->verdict == VERDICT_AC) {
        take_ruling(outcome, check_output(worker, trial, evidence));
    }
    return true;
}

// Once one side has failed, the other often does too, from a closed pipe or a wait that never ends.
static bool solution_failed_first(const RunResult results[2], Verdict own, Verdict ruled) {
    const RunResult *solution = &results[ROLE_SOLUTION];
    const RunResult *interactor = &results[ROLE_TOOL];
    if (own == VERDICT_AC || interactor->end == RUN_CPU_LIMIT) {
        return false;
    }
    if (ruled == VERDICT_AC || ruled == VERDICT_PC || interactor->end == RUN_WALL_LIMIT) {
        return true;
    }
    bool broken_pipe = solution->end == RUN_SIGNALLED && solution->code == SIGPIPE;
    return !broken_pipe && solution->ended_at <= interactor->ended_at;
}

static bool run_interactive(Worker *worker, const Trial *trial, Evidence *evidence,
                            Outcome *outcome, bool *timed) {
    RunRequest requests[2] = {[ROLE_SOLUTION] = trial_request(trial, (Slice){0}),
                              [ROLE_TOOL] = interactor_request(&worker->scratch, trial, evidence)};
    // The solution also waits while the interactor thinks, which is no fault of its own.
    requests[ROLE_SOLUTION].io = IO_STREAMS;
    requests[ROLE_SOLUTION].wall_us += trial->limits.time_us;
    requests[ROLE_TOOL].wall_us =
        MAX(requests[ROLE_TOOL].wall_us, 2 * requests[ROLE_SOLUTION].wall_us);
    RunResult results[2];
    if (!runner_interact(worker->runner, requests, results, &worker->error)) {
        return false;
    }
    *outcome = trial_assess(worker, trial, &results[ROLE_SOLUTION]);
    Ruling ruling =
        interactor_ruling(&worker->scratch, trial, &requests[ROLE_TOOL], &results[ROLE_TOOL]);
    // If the wait was mostly for the interactor, the interactor is what is too slow.
    const RunResult *solution = &results[ROLE_SOLUTION];
    if (solution->end == RUN_WALL_LIMIT && 2 * results[ROLE_TOOL].cpu_us > solution->wall_us) {
        ruling = (Ruling){VERDICT_JE, 0, "the interactor is too slow: it used up the wall time"};
    } else if (solution_failed_first(results, outcome->verdict, ruling.verdict)) {
        return true;
    }
    if (ruling.verdict == VERDICT_AC && trial->checker_program) {
        evidence->output = slice_of(arena_copy(&worker->scratch, results[ROLE_TOOL].collected[0]));
        ruling = checker_run(worker, trial, evidence);
    }
    // What the solution did after the interactor's refusal is not what it failed by.
    *timed = outcome->verdict == VERDICT_AC;
    outcome->stopped = false;
    take_ruling(outcome, ruling);
    return true;
}

static void apply_time_limit(Arena *arena, int64_t limit, Outcome *outcome) {
    bool decided = outcome->verdict == VERDICT_MLE || outcome->verdict == VERDICT_OLE ||
                   outcome->verdict == VERDICT_JE || outcome->stopped;
    if (decided) {
        return;
    }
    double share = (double)outcome->cpu_us / (double)limit;
    outcome->borderline = share >= 1 / BORDERLINE_FACTOR && share <= BORDERLINE_FACTOR;
    if (outcome->cpu_us > limit) {
        outcome->verdict = VERDICT_TLE;
        outcome->message =
            arena_format(arena, "took %s; the limit is %s%s%s", figure_time(outcome->cpu_us).text,
                         figure_time(limit).text, outcome->message ? "; also: " : "",
                         outcome->message ? outcome->message : "");
    }
}

Outcome trial_run(Worker *worker, const Trial *trial, Slice input, Slice answer, Slice *output) {
    Evidence evidence = {input, answer, {0}};
    Outcome outcome = {.host = worker->engine->host, .known = true};
    bool timed = true;
    bool ran = trial->interactor_program
                   ? run_interactive(worker, trial, &evidence, &outcome, &timed)
                   : run_alone(worker, trial, &evidence, &outcome);
    if (!ran) {
        take_ruling(&outcome,
                    (Ruling){VERDICT_JE, 0, error_render(&worker->scratch, &worker->error)});
    }
    outcome.untimed = outcome.verdict;
    if (timed) {
        apply_time_limit(&worker->scratch, trial->limits.time_us, &outcome);
    }
    outcome.foreign = worker->engine->foreign;
    worker->tally.runs++;
    worker->tally.bytes += (int64_t)(input.size + evidence.output.size);
    if (output) {
        *output = evidence.output;
    }
    return outcome;
}
