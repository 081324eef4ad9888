#include "trial/checker.h"

#include "base/translate.h"
#include "problem/subtask_arguments.h"
#include "trial/compare.h"
#include "trial/testlib_report.h"
#include "trial/told_subtask.h"

enum { LEAST_CHECKER_TIME = 5 * SECOND, LEAST_CHECKER_OUTPUT = 64 * MIB, PROBE_TIME = 2 * SECOND };

// A checker, interactor or manager, about to be run.
typedef struct {
    const Tool *tool;
    const Program *program;
    bool reports; // it is asked for testlib's report file
    bool piped;   // it reads the solution's output on standard input, while the solution runs
} Callee;

static const char *const report_file[] = {[COLLECTED_REPORT] = TESTLIB_REPORT_FILE, NULL};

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

static bool has_file(const Invocation *invocation, const char *name) {
    for (size_t i = 0; i < invocation->file_count; i++) {
        if (slice_equal(slice_of(invocation->files[i].name), slice_of(name))) {
            return true;
        }
    }
    return false;
}

static Invocation invoke_testlib(Arena *arena, const TrialData *data, Callee callee) {
    static const char *const plain[] = {"input", "output", "answer", NULL};
    static const char *const reporting[] = {
        "input", "output", "answer", TESTLIB_REPORT_FILE, TESTLIB_REPORT_FLAG, NULL};
    static const char *const report_and_output[] = {
        [COLLECTED_REPORT] = TESTLIB_REPORT_FILE, [COLLECTED_OUTPUT] = "output", NULL};
    Invocation invocation = {.arguments = callee.reports ? reporting : plain,
                             .collect = callee.reports ? report_file : NULL};
    add_file(arena, &invocation, "input", data->input);
    add_file(arena, &invocation, "answer", data->answer);
    if (callee.piped) {
        invocation.collect = report_and_output;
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

static Invocation invoke_cms(Arena *arena, const TrialData *data) {
    static const char *const arguments[] = {"input.txt", "correct_output.txt", "output.txt", NULL};
    Invocation invocation = {.arguments = arguments};
    add_file(arena, &invocation, arguments[0], data->input);
    add_file(arena, &invocation, arguments[1], data->answer);
    add_file(arena, &invocation, arguments[2], data->output);
    return invocation;
}

static Invocation invoke(Arena *arena, const Trial *trial, Callee callee, const TrialData *data) {
    // Arguments of the tool's own name the files as they are called for testlib.
    bool is_cms = callee.tool->protocol == PROTOCOL_CMS;
    switch (is_cms && callee.tool->has_own_arguments ? PROTOCOL_TESTLIB : callee.tool->protocol) {
    case PROTOCOL_KATTIS:
        return invoke_kattis(arena, data);
    case PROTOCOL_THEMIS:
        return invoke_themis(arena, trial, data);
    case PROTOCOL_CMS:
        return invoke_cms(arena, data);
    case PROTOCOL_TESTLIB:
    case PROTOCOL_COCI:
    case PROTOCOL_PEG:
        break;
    }
    return invoke_testlib(arena, data, callee);
}

static RunRequest callee_request(Arena *arena, const Trial *trial, Callee callee,
                                 Invocation invocation) {
    if (callee.tool->has_own_arguments) {
        invocation.arguments = NULL;
    }
    int64_t cpu_us = MAX(LEAST_CHECKER_TIME, 3 * trial->limits.time_us);
    RunRequest request = tool_request(arena, callee.tool, callee.program, cpu_us,
                                      invocation.arguments, callee.tool->arguments);
    request.output_bytes = MAX(trial->limits.output_bytes, LEAST_CHECKER_OUTPUT);
    for (size_t i = 0; i < request.file_count; i++) {
        if (!has_file(&invocation, request.files[i].name)) {
            add_file(arena, &invocation, request.files[i].name, request.files[i].data);
        }
    }
    request.files = invocation.files;
    request.file_count = invocation.file_count;
    request.input = invocation.standard_input;
    request.collect = invocation.collect;
    return request;
}

RunRequest checker_interactor_request(Arena *arena, const Trial *trial, const TrialData *data) {
    Callee interactor = {&trial->task_tool, trial->task_program, trial->task_tool_reports, true};
    return callee_request(arena, trial, interactor, invoke(arena, trial, interactor, data));
}

RunRequest checker_manager_request(Arena *arena, const Trial *trial, Slice input) {
    Invocation invocation = {.standard_input = input};
    add_file(arena, &invocation, "input.txt", input);
    Callee manager = {.tool = &trial->task_tool, .program = trial->task_program};
    return callee_request(arena, trial, manager, invocation);
}

static Ruling judge_failed(Worker *worker) {
    return (Ruling){.verdict = VERDICT_JE,
                    .message = error_render(&worker->scratch, &worker->error)};
}

static Ruling run_program(Worker *worker, const Trial *trial, const TrialData *data, bool reports) {
    Arena *arena = &worker->scratch;
    const Tool *tool = &trial->checker.program;
    Callee checker = {tool, trial->checker_program, reports, false};
    RunRequest request = callee_request(arena, trial, checker, invoke(arena, trial, checker, data));
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return judge_failed(worker);
    }
    CheckerRun run = {
        NC_("stored", "checker"), tool->protocol, &trial->checker, &request, &result, data->output};
    return ruling_read(arena, &run);
}

Ruling checker_run(Worker *worker, const Trial *trial, const TrialData *data) {
    if (trial->checker_program) {
        Trial told = *trial;
        if (!trial_find_subtask(worker, &told, data->input)) {
            return judge_failed(worker);
        }
        Ruling ruling = run_program(worker, &told, data, trial->checker_reports);
        return ruling.unreported ? run_program(worker, &told, data, false) : ruling;
    }
    const char *difference =
        compare_output(&worker->scratch, &trial->checker, data->answer, data->output);
    if (difference) {
        return (Ruling){.verdict = VERDICT_WA, .message = difference};
    }
    return (Ruling){.verdict = VERDICT_AC, .credit = 1};
}

// The output file is in a folder that does not exist. testlib cannot open it, and reports that
// before any of the program's own code has read a test.
bool checker_probe(Worker *worker, BuiltTool *built) {
    static const char *const arguments[] = {
        "input", "missing/output", "answer", TESTLIB_REPORT_FILE, TESTLIB_REPORT_FLAG, NULL};
    static const RunFile files[] = {{.name = "input"}, {.name = "answer"}};
    Arena *arena = &worker->scratch;
    built->asks_for_group = checker_asks_for_group(built->path);
    Digest key = worker->engine->build;
    digest_add_text(&key, "writes a report");
    digest_add(&key, program_info(built->program)->digest);
    Slice stored = {0};
    if (store_get(worker->store, key, &stored)) {
        built->writes_report = slice_equal(stored, slice_of("yes"));
        return true;
    }
    // The answer is stored for the program, so the limits that one package gives it do not apply.
    RunRequest request =
        tool_request(arena, &(Tool){0}, built->program, PROBE_TIME, arguments, NULL);
    request.files = files;
    request.file_count = COUNT_OF(files);
    request.collect = report_file;
    request.output_bytes = MIB;
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return false;
    }
    TestlibReport report;
    built->writes_report = testlib_report_read(arena, result.collected[COLLECTED_REPORT], &report);
    // A run that was stopped may only have been slowed by a busy machine, so it is asked again.
    if (result.end != RUN_WALL_LIMIT) {
        store_put(worker->store, key, slice_of(built->writes_report ? "yes" : "no"));
    }
    return true;
}
