#include "trial/tool.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "problem/units.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

enum { GENERATOR_TIME = 30 * SECOND, VALIDATOR_TIME = 30 * SECOND };

Digest build_options_digest(const BuildRequest *request) {
    Digest digest = {0};
    if (request->sanitize || request->language || request->flag_sets || request->flags ||
        request->entry_point || request->resources) {
        digest_add_number(&digest, request->sanitize);
        digest_add_text(&digest, request->language ? request->language : "");
        digest_add_list(&digest, request->flag_sets);
        digest_add_list(&digest, request->flags);
        digest_add_list(&digest, request->resources);
        digest_add_text(&digest, request->entry_point ? request->entry_point : "");
    }
    return digest;
}

BuildRequest tool_build_request(const Tool *tool) {
    return (BuildRequest){.path = tool->path,
                          .language = tool->language,
                          .flag_sets = tool->build.flag_sets,
                          .flags = tool->build.flags,
                          .resources = tool->build.resources,
                          .entry_point = tool->build.entry_point};
}

BuiltTool *toolbox_item(const Toolbox *toolbox, const Tool *tool) {
    if (!tool->path) {
        return NULL;
    }
    BuildRequest request = tool_build_request(tool);
    Digest options = build_options_digest(&request);
    for (size_t i = 0; i < toolbox->count; i++) {
        BuiltTool *built = &toolbox->items[i];
        if (strcmp(built->path, tool->path) == 0 && digest_equal(built->options, options)) {
            return built;
        }
    }
    return NULL;
}

const Program *toolbox_find(const Toolbox *toolbox, const Tool *tool) {
    const BuiltTool *built = toolbox_item(toolbox, tool);
    return built ? built->program : NULL;
}

static const char *const *join_arguments(Arena *arena, const char *const *first,
                                         const char *const *second) {
    const char **arguments = NULL;
    size_t count = 0;
    for (; first && *first; first++) {
        *ARENA_PUSH(arena, arguments, count) = *first;
    }
    for (; second && *second; second++) {
        *ARENA_PUSH(arena, arguments, count) = *second;
    }
    *ARENA_PUSH(arena, arguments, count) = NULL;
    return arguments;
}

RunRequest tool_request(Arena *arena, const Tool *tool, const Program *program,
                        int64_t usual_cpu_us, const char *const *first, const char *const *second) {
    int64_t cpu_us = tool->time_us ? tool->time_us : usual_cpu_us;
    RunFile *files = ARENA_NEW(arena, RunFile, tool->file_count);
    for (size_t i = 0; i < tool->file_count; i++) {
        files[i] = (RunFile){tool->files[i].name, tool->files[i].data};
    }
    return (RunRequest){.program = program,
                        .files = files,
                        .file_count = tool->file_count,
                        .arguments = join_arguments(arena, first, second),
                        .cpu_us = cpu_us,
                        .wall_us = cpu_us + SECOND,
                        .unbuffered = tool->unbuffered,
                        .memory_bytes = tool->memory_bytes ? tool->memory_bytes : 2 * GIB,
                        .output_bytes = TEST_SIZE_LIMIT};
}

// The usual ones are spelled out, so that they have translations.
static const char *describe_signal(int number) {
    static const char *const texts[] = {
        [SIGILL] = NC_("stored", "Illegal instruction"),
        [SIGABRT] = NC_("stored", "Aborted"),
        [SIGBUS] = NC_("stored", "Bus error"),
        [SIGFPE] = NC_("stored", "Floating point exception"),
        [SIGSEGV] = NC_("stored", "Segmentation fault"),
    };
    return (size_t)number < COUNT_OF(texts) && texts[number] ? texts[number] : sigdescr_np(number);
}

static const char *name_end(Arena *arena, const RunRequest *request, const RunResult *result) {
    switch (result->end) {
    case RUN_EXITED:
        return arena_format(arena, NC_("stored", "exit code %d"), result->code);
    case RUN_SIGNALLED:
        if (!sigabbrev_np(result->code)) {
            return arena_format(arena, NC_("stored", "signal %d"), result->code);
        }
        return arena_format(arena, NC_("stored", "SIG%s (%s)"), sigabbrev_np(result->code),
                            describe_signal(result->code));
    case RUN_CPU_LIMIT:
        return arena_format(arena, NC_("stored", "stopped after %s"),
                            figure_time(request->cpu_us).text);
    case RUN_WALL_LIMIT:
        return arena_format(
            arena, NC_("stored", "idle: stopped after %s of wall time, having used %s of CPU"),
            figure_time(result->wall_us).text, figure_time(result->cpu_us).text);
    case RUN_MEMORY_LIMIT:
        if (result->out_of_memory) {
            return arena_format(arena, NC_("stored", "ran out of memory or stack; the limit is %s"),
                                figure_size(request->memory_bytes).text);
        }
        return arena_format(arena, NC_("stored", "used more than %s"),
                            figure_size(request->memory_bytes).text);
    case RUN_OUTPUT_LIMIT:
        break;
    }
    return arena_format(arena, NC_("stored", "wrote more than %s"),
                        figure_size(request->output_bytes).text);
}

const char *tool_describe_end(Arena *arena, const RunRequest *request, const RunResult *result) {
    const char *end = name_end(arena, request, result);
    Slice errors = slice_trim(result->errors);
    bool ended_by_itself =
        result->end == RUN_EXITED || result->end == RUN_SIGNALLED || result->out_of_memory;
    if (errors.size == 0 || !ended_by_itself) {
        return end;
    }
    return arena_format(arena, "%s\n%s", end, text_printable(arena, errors, SHOWN_ERRORS));
}

// The argument with each "$seed" replaced.
static const char *with_seed(Arena *arena, const char *argument, uint64_t seed) {
    static const char marker[] = "$seed";
    const char *found = strstr(argument, marker);
    if (!found) {
        return argument;
    }
    // 31 bits, so that any language's ordinary integer holds it.
    return arena_format(arena, "%.*s%" PRIu64 "%s", (int)(found - argument), argument,
                        seed & INT32_MAX, with_seed(arena, found + sizeof marker - 1, seed));
}

static RunRequest seeded_request(Arena *arena, const Toolbox *toolbox, const Tool *tool,
                                 uint64_t seed) {
    const char **arguments = NULL;
    size_t count = 0;
    for (const char *const *argument = tool->arguments; argument && *argument; argument++) {
        *ARENA_PUSH(arena, arguments, count) =
            tool->has_literal_arguments ? *argument : with_seed(arena, *argument, seed);
    }
    *ARENA_PUSH(arena, arguments, count) = NULL;
    return tool_request(arena, tool, toolbox_find(toolbox, tool), GENERATOR_TIME, arguments, NULL);
}

static void take_output(const RunResult *result, Buffer *input) {
    input->size = 0;
    buffer_add(input, result->output);
    text_normalize(input);
}

// Many programs refuse an input with a failed assert. Any other signal is a crash.
static bool ended_by_choice(const RunResult *result) {
    return result->end == RUN_EXITED || (result->end == RUN_SIGNALLED && result->code == SIGABRT);
}

// Null if the generator ran well.
static const char *generator_fault(Arena *arena, const Tool *generator, const RunRequest *request,
                                   const RunResult *result) {
    if (result->end == RUN_EXITED && result->code == 0) {
        return NULL;
    }
    return arena_format(arena, _("the generator %s failed: %s"), path_name(generator->path),
                        tool_describe_end(arena, request, result));
}

bool tool_generate(Worker *worker, const Toolbox *toolbox, const Tool *generator, uint64_t seed,
                   Buffer *input, const char **fault) {
    Arena *arena = &worker->scratch;
    RunRequest request = seeded_request(arena, toolbox, generator, seed);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return false;
    }
    *fault = generator_fault(arena, generator, &request, &result);
    take_output(&result, input);
    return true;
}

bool tool_generate_with_answer(Worker *worker, const Toolbox *toolbox, const Tool *generator,
                               Slice given, GeneratedTest *made, const char **fault) {
    static const char *const errors_file[] = {RUN_ERRORS_FILE, NULL};
    Arena *arena = &worker->scratch;
    RunRequest request = tool_request(arena, generator, toolbox_find(toolbox, generator),
                                      GENERATOR_TIME, generator->arguments, NULL);
    request.input = given;
    request.errors_to_file = true;
    request.collect = errors_file;
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return false;
    }
    result.errors = result.collected[0];
    *made = (GeneratedTest){result.output, result.errors};
    *fault = generator_fault(arena, generator, &request, &result);
    return true;
}

bool tool_generate_files(Worker *worker, const Toolbox *toolbox, const Tool *generator,
                         FileReceiver receiver, const char **fault) {
    Arena *arena = &worker->scratch;
    RunRequest request = tool_request(arena, generator, toolbox_find(toolbox, generator),
                                      GENERATOR_TIME, generator->arguments, NULL);
    request.receiver = receiver;
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return false;
    }
    *fault = generator_fault(arena, generator, &request, &result);
    return true;
}

bool tool_repair(Worker *worker, const Toolbox *toolbox, const Tool *repair, uint64_t seed,
                 Buffer *input, const char **fault) {
    Arena *arena = &worker->scratch;
    RunRequest request = seeded_request(arena, toolbox, repair, seed);
    request.input = buffer_slice(input);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return false;
    }
    *fault = NULL;
    if (!ended_by_choice(&result)) {
        error_set(&worker->error, FAULT_JUDGE, _("the repair program %s failed: %s"), repair->path,
                  tool_describe_end(arena, &request, &result));
        return error_remedy(&worker->error,
                            _("it must print a valid input, or exit with 1 to be given another"));
    }
    if (result.end != RUN_EXITED || result.code != 0) {
        *fault = arena_format(arena, _("the repair program %s gives up: %s"),
                              path_name(repair->path), tool_describe_end(arena, &request, &result));
    }
    take_output(&result, input);
    return true;
}

// One validator on one input.
typedef struct {
    Worker *worker;
    const Tool *validator;
    RunRequest request; // without `--group`
    RunResult result;   // of its latest run
} Validating;

// The validator of a CMS task opens the file that its first argument names. Its second is the
// subtask, or 0 for none.
static void name_input_file(Arena *arena, RunRequest *request) {
    static const char *const name[] = {"input.txt", NULL};
    static const char *const no_subtask[] = {"0", NULL};
    RunFile *files = ARENA_NEW(arena, RunFile, request->file_count + 1);
    for (size_t i = 0; i < request->file_count; i++) {
        files[i] = request->files[i];
    }
    files[request->file_count++] = (RunFile){name[0], request->input};
    request->files = files;
    request->arguments =
        join_arguments(arena, name, *request->arguments ? request->arguments : no_subtask);
}

static Validating validating_new(Worker *worker, const Toolbox *toolbox, const Tool *validator,
                                 const char *const *arguments, Slice input) {
    RunRequest request = tool_request(&worker->scratch, validator, toolbox_find(toolbox, validator),
                                      VALIDATOR_TIME, validator->arguments, arguments);
    request.input = input;
    if (validator->protocol == PROTOCOL_CMS) {
        name_input_file(&worker->scratch, &request);
    }
    return (Validating){.worker = worker, .validator = validator, .request = request};
}

static int valid_code(const Tool *validator) {
    return validator->protocol == PROTOCOL_KATTIS ? KATTIS_ACCEPT : 0;
}

static bool was_accepted(const Validating *job) {
    return job->result.end == RUN_EXITED && job->result.code == valid_code(job->validator);
}

// `group` may be null, for no `--group`.
static bool run_validator(Validating *job, const char *group) {
    Worker *worker = job->worker;
    RunRequest request = job->request;
    if (group) {
        request.arguments = join_arguments(&worker->scratch, request.arguments,
                                           (const char *[]){"--group", group, NULL});
    }
    return runner_run(worker->runner, ROLE_TOOL, &request, &job->result, &worker->error);
}

// Sets `*fault` if the latest run refused the input, and fails if the validator crashed.
static bool read_validation(Validating *job, const char *group, const char **fault) {
    Arena *arena = &job->worker->scratch;
    RunResult *result = &job->result;
    if (was_accepted(job)) {
        return true;
    }
    if (result->errors.size == 0) {
        result->errors = result->output;
    }
    const char *end = tool_describe_end(arena, &job->request, result);
    const char *told = group ? arena_format(arena, _(" under --group %s"), group) : "";
    if (!ended_by_choice(result)) {
        error_set(&job->worker->error, FAULT_JUDGE, _("the validator %s failed%s: %s"),
                  job->validator->path, told, end);
        return error_remedy(&job->worker->error,
                            _("it must exit with %d for a valid input, and with "
                              "another code for an invalid one"),
                            valid_code(job->validator));
    }
    *fault = arena_format(arena, _("the validator %s refuses it%s: %s"),
                          path_name(job->validator->path), told, end);
    return true;
}

static const char *group_name(Arena *arena, size_t subtask) {
    return arena_format(arena, "%zu", subtask + 1);
}

// A validator that takes no arguments may fail on any, as one does that reads the file named first.
// It has refused the input, and not the option, if it accepts the input under the empty group,
// which is testlib's default, or under another subtask.
static bool takes_groups(Validating *job, size_t subtask_count, size_t refused, bool *takes) {
    if (!run_validator(job, "")) {
        return false;
    }
    size_t other = refused + 1 == subtask_count ? refused - 1 : subtask_count - 1;
    if (!was_accepted(job) && !run_validator(job, group_name(&job->worker->scratch, other))) {
        return false;
    }
    *takes = was_accepted(job);
    return true;
}

static bool validate_by_group(Validating *job, size_t subtask_count, const SubtaskSet *subtasks,
                              const char **fault) {
    for (size_t s = 0; s < subtask_count; s++) {
        if (!subtasks_have(subtasks, s)) {
            continue;
        }
        const char *group = group_name(&job->worker->scratch, s);
        if (!run_validator(job, group)) {
            return false;
        }
        if (was_accepted(job)) {
            continue;
        }
        bool takes = false;
        if (!takes_groups(job, subtask_count, s, &takes)) {
            return false;
        }
        group = takes ? group : NULL;
        return run_validator(job, group) && read_validation(job, group, fault);
    }
    return true;
}

bool tool_validate_in(Worker *worker, const Toolbox *toolbox, const Problem *problem,
                      const SubtaskSet *subtasks, const char *const *arguments, Slice input,
                      const char **fault) {
    bool has_groups = problem->subtask_count > 1 && !subtasks_empty(subtasks) &&
                      !problem->rules.validators_get_no_number;
    *fault = NULL;
    for (size_t i = 0; i < problem->validator_count && !*fault; i++) {
        const Tool *validator = &problem->validators[i];
        Validating job = validating_new(worker, toolbox, validator, arguments, input);
        bool done = has_groups && validator->protocol == PROTOCOL_TESTLIB
                        ? validate_by_group(&job, problem->subtask_count, subtasks, fault)
                        : run_validator(&job, NULL) && read_validation(&job, NULL, fault);
        if (!done) {
            return false;
        }
    }
    return true;
}

bool tool_validate_by(Worker *worker, const Toolbox *toolbox, const Tool *validator, Slice input,
                      const char **fault) {
    Validating job = validating_new(worker, toolbox, validator, NULL, input);
    *fault = NULL;
    return run_validator(&job, NULL) && read_validation(&job, NULL, fault);
}
