#include "trial/trial.h"

#include "base/text.h"
#include "base/translate.h"
#include "trial/tool.h"

#include <math.h>

int64_t trial_stop_time(int64_t time_limit_us) {
    return time_limit_us + time_limit_us / 2;
}

int64_t trial_real_time(const Trial *trial, int64_t estimated_us) {
    return trial->speed > 0 ? MAX(llround((double)estimated_us * trial->speed), 1) : estimated_us;
}

int64_t trial_estimated_time(const Trial *trial, int64_t real_us) {
    return trial->speed > 0 ? llround((double)real_us / trial->speed) : real_us;
}

RunRequest trial_request(const Trial *trial, Slice input) {
    return (RunRequest){.program = trial->solution,
                        .input = input,
                        .io = trial->io,
                        .input_name = trial->input_name,
                        .output_name = trial->output_name,
                        .unbuffered = trial->unbuffered,
                        .cpu_us = trial_stop_time(trial->limits.time_us),
                        .wall_us = 2 * trial->limits.time_us + SECOND,
                        .memory_bytes = trial->limits.memory_bytes,
                        .output_bytes = trial->limits.output_bytes};
}

static const char *describe_missing_output(Arena *arena, const Trial *trial,
                                           const RunResult *result) {
    if (result->made_files) {
        return arena_format(arena, NC_("stored", "%s was not written; the program made %s"),
                            trial->output_name, result->made_files);
    }
    if (!result->used_streams) {
        return arena_format(arena,
                            NC_("stored", "it wrote no %s; this problem reads %s and writes %s"),
                            trial->output_name, trial->input_name, trial->output_name);
    }
    return arena_format(
        arena,
        NC_("stored", "it printed to standard output, but this problem reads %s and writes %s; "
                      "open those files, or judge with --io either"),
        trial->input_name, trial->output_name);
}

static Verdict verdict_of(const RunResult *result) {
    switch (result->end) {
    case RUN_SIGNALLED:
        return VERDICT_RE;
    case RUN_CPU_LIMIT:
    case RUN_WALL_LIMIT:
        return VERDICT_TLE;
    case RUN_MEMORY_LIMIT:
        return VERDICT_MLE;
    case RUN_OUTPUT_LIMIT:
        return VERDICT_OLE;
    case RUN_EXITED:
        break;
    }
    if (result->code != 0) {
        return VERDICT_RE;
    }
    return result->output_missing ? VERDICT_WA : VERDICT_AC;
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
        outcome.message = describe_missing_output(arena, trial, result);
    } else if (verdict != VERDICT_AC) {
        RunRequest request = trial_request(trial, (Slice){0});
        request.cpu_us = trial_estimated_time(trial, request.cpu_us);
        outcome.message = tool_describe_end(arena, &request, result);
        // Where files are required, standard input is empty. A program that reads it all the same
        // may crash or loop, so the files that it should have used are named as well.
        if (result->output_missing && (result->used_streams || verdict == VERDICT_RE)) {
            outcome.message = arena_format(arena, "%s\n%s", outcome.message,
                                           describe_missing_output(arena, trial, result));
        }
    }
    return outcome;
}

void trial_show_made_files(Arena *arena, const Trial *trial, const RunResult *result,
                           Outcome *outcome) {
    if (outcome->verdict == VERDICT_WA && result->made_files && !result->output_missing) {
        outcome->message = arena_format(arena, "%s\n%s", outcome->message ? outcome->message : "",
                                        describe_missing_output(arena, trial, result));
    }
}

// Python and Java both print this heading, let the other threads run on, and exit with 0.
Slice trial_thread_crash(const RunResult *result) {
    Slice errors = result->errors;
    while (errors.size && !slice_starts_with(errors, "Exception in thread ")) {
        slice_cut(&errors, '\n');
    }
    return slice_trim(errors);
}

void trial_show_thread_crash(Arena *arena, const RunResult *result, Outcome *outcome) {
    bool hides_errors =
        result->end == RUN_WALL_LIMIT || (result->end == RUN_EXITED && result->code == 0);
    if (!hides_errors || outcome->verdict == VERDICT_AC || !outcome->message) {
        return;
    }
    if (result->out_of_memory && outcome->verdict == VERDICT_WA) {
        outcome->verdict = VERDICT_MLE;
    }
    Slice crash = trial_thread_crash(result);
    if (crash.size) {
        outcome->message = arena_format(arena, "%s\n%s", outcome->message,
                                        text_printable(arena, crash, SHOWN_ERRORS));
    }
}

Trial trial_for_answers(Trial trial, const Program *solution) {
    enum { LEAST_TIME = 10 * SECOND, LEAST_MEMORY = GIB, LEAST_OUTPUT = 256 * MIB };
    trial.solution = solution;
    int64_t limit_us = MAX(trial.limits.time_us, trial_real_time(&trial, trial.limits.time_us));
    trial.limits.time_us = MAX(2 * limit_us, LEAST_TIME);
    trial.speed = 1;
    trial.limits.memory_bytes = MAX(trial.limits.memory_bytes, LEAST_MEMORY);
    trial.limits.output_bytes = MAX(trial.limits.output_bytes, LEAST_OUTPUT);
    trial.io = IO_EITHER;
    return trial;
}
