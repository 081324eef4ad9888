#include "trial/checker.h"

#include "trial/compare.h"
#include "trial/tool.h"

enum { LEAST_CHECKER_TIME = 5 * SECOND, LEAST_CHECKER_OUTPUT = 64 * MIB };

// What a protocol asks for, beyond the program and its limits.
typedef struct {
    const char *const *arguments;
    RunFile *files;
    size_t file_count;
    Slice standard_input;
    const char *const *collect;
} Invocation;

static void add_file(Arena *arena, Invocation *invocation, const char *name, Slice content) {
    *ARENA_PUSH(arena, invocation->files, invocation->file_count) = (RunFile){name, content};
}

static Invocation invoke_testlib(Arena *arena, const TrialData *data, OutputDelivery delivery) {
    static const char *const arguments[] = {"input", "output", "answer", NULL};
    static const char *const output_file[] = {"output", NULL};
    Invocation invocation = {.arguments = arguments};
    add_file(arena, &invocation, "input", data->input);
    add_file(arena, &invocation, "answer", data->answer);
    if (delivery == OUTPUT_PIPED) {
        invocation.collect = output_file;
    } else {
        add_file(arena, &invocation, "output", data->output);
    }
    return invocation;
}

static Invocation invoke_kattis(Arena *arena, const TrialData *data) {
    static const char *const arguments[] = {"input", "answer", "feedback/", NULL};
    Invocation invocation = {
        .arguments = arguments, .standard_input = data->output, .collect = ruling_kattis_files};
    add_file(arena, &invocation, "input", data->input);
    add_file(arena, &invocation, "answer", data->answer);
    add_file(arena, &invocation, "feedback/", (Slice){0});
    return invocation;
}

// A Themis checker reads the names of two folders: the test's, and the one the solution ran in.
static Invocation invoke_themis(Arena *arena, const Trial *trial, const TrialData *data) {
    const char *input_name = trial->input_name;
    const char *output_name = trial->output_name;
    Invocation invocation = {.standard_input = slice_of("test/\nwork/\n")};
    add_file(arena, &invocation, arena_format(arena, "test/%s", input_name), data->input);
    add_file(arena, &invocation, arena_format(arena, "test/%s", output_name), data->answer);
    add_file(arena, &invocation, arena_format(arena, "work/%s", input_name), data->input);
    add_file(arena, &invocation, arena_format(arena, "work/%s", output_name), data->output);
    return invocation;
}

static Invocation invoke(Arena *arena, const Trial *trial, Protocol protocol, const TrialData *data,
                         OutputDelivery delivery) {
    switch (protocol) {
    case PROTOCOL_KATTIS:
        return invoke_kattis(arena, data);
    case PROTOCOL_THEMIS:
        return invoke_themis(arena, trial, data);
    case PROTOCOL_TESTLIB:
        break;
    }
    return invoke_testlib(arena, data, delivery);
}

RunRequest checker_request(Arena *arena, const Trial *trial, const Tool *tool,
                           const Program *program, const TrialData *data, OutputDelivery delivery) {
    Invocation invocation = invoke(arena, trial, tool->protocol, data, delivery);
    int64_t cpu_us = MAX(LEAST_CHECKER_TIME, 3 * trial->limits.time_us);
    RunRequest request =
        tool_request(arena, tool, program, cpu_us, invocation.arguments, tool->arguments);
    request.output_bytes = MAX(trial->limits.output_bytes, LEAST_CHECKER_OUTPUT);
    request.files = invocation.files;
    request.file_count = invocation.file_count;
    request.input = invocation.standard_input;
    request.collect = invocation.collect;
    return request;
}

static Ruling run_program(Worker *worker, const Trial *trial, const TrialData *data) {
    Arena *arena = &worker->scratch;
    const Tool *tool = &trial->checker.program;
    RunRequest request =
        checker_request(arena, trial, tool, trial->checker_program, data, OUTPUT_FINISHED);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return (Ruling){VERDICT_JE, 0, error_render(arena, &worker->error)};
    }
    CheckerRun run = {"checker", tool->protocol, trial->checker.score_scale, &request, &result};
    return ruling_read(arena, &run);
}

Ruling checker_run(Worker *worker, const Trial *trial, const TrialData *data) {
    if (trial->checker_program) {
        return run_program(worker, trial, data);
    }
    const char *difference =
        compare_output(&worker->scratch, &trial->checker, data->answer, data->output);
    if (difference) {
        return (Ruling){VERDICT_WA, 0, difference};
    }
    return (Ruling){VERDICT_AC, 1, NULL};
}
