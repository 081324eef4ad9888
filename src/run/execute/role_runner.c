#include "run/execute/role_runner.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "run/build/built_program.h"
#include "run/build/fast_build.h"
#include "run/protocol/scratch.h"
#include "run/source/quoted_names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// What a sanitised program may use beyond its memory limit, for ASan's shadow memory and red zones.
#define SANITIZER_BYTES(limit) ((limit) / 2 + 64 * MIB)
// With less than this free on the disk after a run, its writes may have failed.
#define ROOM_NEEDED (256 * KIB)
// With less than this free, runs take turns.
#define ROOM_TO_SHARE (256 * MIB)
enum { MADE_FILES_SHOWN = 4 };

static SandboxSlot *slot_for(RoleRunner *runner, const ReadablePaths *readable) {
    for (size_t i = 0; i < runner->slot_count; i++) {
        if (runner->slots[i]->readable == readable) {
            return runner->slots[i];
        }
    }
    runner->slots = memory_resize(runner->slots, runner->slot_count + 1, sizeof *runner->slots);
    SandboxSlot *slot = memory_new(1, sizeof *slot);
    runner->slots[runner->slot_count++] = slot;
    slot->readable = readable;
    return slot;
}

static bool report_damage(RoleRunner *runner, Error *error) {
    runner->found_damage = true;
    error_set(error, FAULT_JUDGE, "a built program was damaged in the cache");
    return error_remedy(error, "run the command again, which builds it anew");
}

// Gives the sandbox a program, unless it has it from the last run: the executable is added to
// `passed`, and files go into the program folder. `copy` may be set to a descriptor that the caller
// closes once it has been sent.
static bool load(RoleRunner *runner, const Program *program, Descriptors *passed, int *copy,
                 Error *error) {
    SandboxSlot *slot = runner->slot;
    const CachedProgram *cached = &program->cached;
    const Program *last = slot->loaded;
    if (last == program) {
        return true;
    }
    slot->loaded = program;
    slot->checked_at = cached->checked_at;
    if (cached->image) {
        *copy = cached_program_copy_image(cached);
        if (*copy < 0 && errno == EFAULT) {
            return report_damage(runner, error);
        }
        if (*copy < 0) {
            return error_system(error, FAULT_JUDGE, "cannot hold a built program in memory");
        }
    }
    if (cached->executable_size) {
        runner->launch.new_executable = true;
        passed->fds[passed->count++] = cached->image ? *copy : cached->executable;
    }
    if (last && last->cached.file_count &&
        !sandbox_clear(&slot->sandbox, SANDBOX_FD_PROGRAM, error)) {
        return false;
    }
    return sandbox_write_files(&slot->sandbox, SANDBOX_FD_PROGRAM, cached->files,
                               cached->file_count, error);
}

static Words interpreter_command(RoleRunner *runner, const RunRequest *request) {
    Arena *arena = &runner->scratch;
    const Program *program = request->program;
    const char *folder = path_join(arena, runner->slot->sandbox.home, "program");
    Placeholders values = {.main = program->cached.fast ? FAST_SCRIPT : program->cached.main,
                           .folder = folder,
                           .memory_bytes = request->memory_bytes};
    Words command = language_expand(arena, program->language, program->installed->interpreter,
                                    program->language->run, &values);
    if (!program->cached.fast) {
        return command;
    }
    const char *const source[] = {path_join(arena, folder, program->cached.main), NULL};
    return words_join(arena, command, source);
}

// Fills in `runner->launch`. Returns the size to send, or 0 on failure.
static size_t write_launch_request(RoleRunner *runner, RunRole role, const RunRequest *request,
                                   Error *error) {
    static const char *const bare[] = {"program", NULL};
    static const char *const no_variables[] = {NULL};
    const Program *program = request->program;
    LaunchRequest *launch = &runner->launch;
    launch->role = role;
    launch->cpu_us = request->cpu_us;
    launch->wall_us = request->wall_us;
    launch->memory_bytes = request->memory_bytes;
    if (program->cached.sanitized) {
        launch->memory_bytes += SANITIZER_BYTES(request->memory_bytes);
    }
    launch->output_bytes = request->output_bytes;
    launch->input_bytes = (int64_t)request->input.size;
    launch->files_bytes = sandbox_room_for(request->files, request->file_count);
    launch->empty_input = request->io == IO_FILES;
    launch->uses_names = request->io != IO_STREAMS || request->file_count ||
                         (request->may_fork && request->input_name);
    launch->may_fork = request->may_fork;
    launch->errors_to_file = request->errors_to_file;
    launch->by_descriptor = program->cached.executable_size > 0;
    Words command = launch->by_descriptor ? bare : interpreter_command(runner, request);
    launch->first_fifo_argument = (int)words_count(command);
    for (int i = 0; i < launch->fifo_count; i++) {
        command = words_join(&runner->scratch, command, (const char *const[]){"", NULL});
    }
    if (request->arguments) {
        command = words_join(&runner->scratch, command, request->arguments);
    }
    const char *input_name = request->io == IO_STREAMS ? NULL : request->input_name;
    if (input_name && !runner->slot->sandbox.has_listener) {
        input_name = quoted_names_match(&runner->scratch, program->cached.quoted_names, input_name);
    }
    Words variables = program->readable ? program->installed->environment : no_variables;
    if (request->unbuffered) {
        static const char *const unbuffered[] = {"PYTHONUNBUFFERED=1", NULL};
        variables = words_join(&runner->scratch, variables, unbuffered);
    }
    return launch_request_finish(launch, input_name, command, variables, error);
}

// Lets go of the last run's output. A deleted file that is still mapped takes room in the work
// folder.
static void clear_captures(RoleRunner *runner) {
    capture_clear(&runner->output);
    for (size_t i = 0; i < RUN_COLLECT_LIMIT; i++) {
        capture_clear(&runner->collected[i]);
    }
}

// Returns the descriptors to send.
static Descriptors link_run(LaunchRequest *launch, const RunLinks *links) {
    launch->party = (int)links->party;
    launch->party_count = (int)links->party_count;
    launch->has_manager = links->has_manager;
    launch->piped = !links->are_fifos;
    launch->fifo_count = links->are_fifos ? (int)links->descriptors.count - 1 : 0;
    return links->descriptors;
}

bool role_runner_begin(RoleRunner *runner, SandboxFactory *sandboxes, RunRole role,
                       const RunRequest *request, const RunLinks *links, Error *error) {
    runner->slot = NULL;
    if (!request->program->cached.compiled) {
        return error_set(error, FAULT_JUDGE, "a program that did not compile cannot be run");
    }
    SandboxSlot *slot = slot_for(runner, request->program->readable);
    runner->slot = slot;
    Sandbox *sandbox = &slot->sandbox;
    if (!sandbox->pid && !sandbox_factory_start(sandboxes, slot->readable, false, sandbox, error)) {
        return false;
    }
    arena_reset(&runner->scratch);
    memset(&runner->launch, 0, offsetof(LaunchRequest, strings));
    Descriptors passed = links ? link_run(&runner->launch, links) : (Descriptors){0};
    size_t size = write_launch_request(runner, role, request, error);
    if (!size || !sandbox_set_input(sandbox, request->input, error)) {
        return false;
    }
    clear_captures(runner);
    SCOPED_FD int copy = -1;
    if (!load(runner, request->program, &passed, &copy, error)) {
        return false;
    }
    if (!sandbox_write_files(sandbox, SANDBOX_FD_WORK, request->files, request->file_count,
                             error)) {
        return false;
    }
    return sandbox_send(sandbox, &runner->launch, size, &passed, error);
}

int role_runner_socket(const RoleRunner *runner) {
    return runner->slot->sandbox.socket;
}

typedef struct {
    Arena *arena;
    const RunRequest *request;
    const char *names;
    size_t count;
} MadeFiles;

static bool note_made_file(void *context, int folder, const char *name) {
    (void)folder;
    MadeFiles *made = context;
    const RunRequest *request = made->request;
    bool given = request->input_name && strcasecmp(name, request->input_name) == 0;
    for (size_t i = 0; i < request->file_count; i++) {
        given = given || strcasecmp(name, request->files[i].name) == 0;
    }
    if (!given) {
        const char *shown = text_printable(made->arena, slice_of(name), NAME_MAX);
        made->names = made->names ? arena_format(made->arena, "%s, %s", made->names, shown) : shown;
        made->count++;
    }
    return made->count < MADE_FILES_SHOWN;
}

static const char *list_made_files(RoleRunner *runner, const RunRequest *request) {
    MadeFiles made = {.arena = &runner->scratch, .request = request};
    scratch_each(runner->slot->sandbox.held.fds[SANDBOX_FD_WORK], note_made_file, &made);
    return made.names;
}

// Takes the output from the output file or from standard output, as the IoMode says.
static bool read_output(RoleRunner *runner, const RunRequest *request, RunResult *result,
                        Error *error) {
    Sandbox *sandbox = &runner->slot->sandbox;
    size_t limit = (size_t)request->output_bytes;
    int64_t printed = runner->reply.output_bytes;
    int64_t written = -1; // the size of the output file
    bool may_have_file =
        request->io != IO_STREAMS && request->output_name && runner->reply.folder_touched;
    if (may_have_file && !sandbox_read_file(sandbox, request->output_name, limit, &runner->output,
                                            &written, error)) {
        return false;
    }
    if (written > request->output_bytes && result->end != RUN_MEMORY_LIMIT) {
        result->end = RUN_OUTPUT_LIMIT;
    }
    if (may_have_file && written < 0) {
        result->made_files = list_made_files(runner, request);
    }
    if (request->io == IO_FILES) {
        result->output_missing = written < 0;
        result->used_streams = printed > 0;
    } else if (written <= 0 &&
               !sandbox_read_output(sandbox, MIN((size_t)printed, limit), &runner->output, error)) {
        return false;
    }
    result->output = runner->output.bytes;
    return true;
}

typedef struct {
    RoleRunner *runner;
    const RunRequest *request;
    Error *error;
} Handover;

static bool hand_over_file(void *context, int folder, const char *name) {
    const Handover *handover = context;
    const RunRequest *request = handover->request;
    Capture *capture = &handover->runner->collected[0];
    struct stat status;
    int64_t size = 0;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    if (!sandbox_read_file(&handover->runner->slot->sandbox, name, (size_t)request->output_bytes,
                           capture, &size, handover->error)) {
        return false;
    }
    request->receiver.take(request->receiver.context, name, capture->bytes);
    return true;
}

static bool hand_over_files(RoleRunner *runner, const RunRequest *request, Error *error) {
    Error failure = {0};
    scratch_each(runner->slot->sandbox.held.fds[SANDBOX_FD_WORK], hand_over_file,
                 &(Handover){runner, request, &failure});
    if (failure.fault) {
        *error = failure;
    }
    return !failure.fault;
}

static bool collect(RoleRunner *runner, const RunRequest *request, RunResult *result,
                    Error *error) {
    if (request->receiver.take && !hand_over_files(runner, request, error)) {
        return false;
    }
    for (size_t i = 0; request->collect && i < RUN_COLLECT_LIMIT && request->collect[i]; i++) {
        int64_t size = 0;
        if (!sandbox_read_file(&runner->slot->sandbox, request->collect[i],
                               (size_t)request->output_bytes, &runner->collected[i], &size,
                               error)) {
            return false;
        }
        result->collected[i] = runner->collected[i].bytes;
    }
    return true;
}

// A runtime that is refused memory, or meets its own heap limit, stops before its resident size
// passes the limit. Only its message, such as Python's MemoryError, shows why.
static bool says_out_of_memory(const RoleRunner *runner, const Language *language,
                               const RunResult *result) {
    const LaunchReply *reply = &runner->reply;
    Slice errors = {reply->errors, reply->head_size + reply->tail_size};
    bool ended_by_itself = result->end == RUN_SIGNALLED || result->end == RUN_EXITED;
    // A checker's exit status is its ruling, and its message may quote a solution's output.
    bool may_be_ruling =
        runner->launch.role == ROLE_TOOL && result->end == RUN_EXITED && runner->launch.files_bytes;
    if (!ended_by_itself || may_be_ruling) {
        return false;
    }
    for (Words mark = language->out_of_memory; *mark; mark++) {
        if (slice_contains(errors, *mark)) {
            return true;
        }
    }
    return false;
}

// Removes the program folder's path from standard error, where a traceback names it, since it
// differs from one sandbox to the next. Returns the new size.
static size_t drop_program_folder(RoleRunner *runner) {
    const char *folder = path_join(&runner->scratch, runner->slot->sandbox.home, "program/");
    size_t length = strlen(folder);
    char *start = runner->reply.errors;
    char *end = start + runner->reply.head_size;
    char *at = memmem(start, (size_t)(end - start), folder, length);
    while (at) {
        end -= length;
        memmove(at, at + length, (size_t)(end - at));
        at = memmem(at, (size_t)(end - at), folder, length);
    }
    return (size_t)(end - start);
}

// Empties the work folder, after checking that no trouble with the disk spoilt the run.
static bool tidy(RoleRunner *runner, const RunRequest *request, Error *error) {
    Sandbox *sandbox = &runner->slot->sandbox;
    if (!runner->reply.folder_touched && !request->file_count) {
        return true;
    }
    if (sandbox_lost_folder(sandbox)) {
        return error_set(error, FAULT_JUDGE, "the cache keeps being deleted during a run");
    }
    // Another worker may have filled a small disk during this run, and emptied it since.
    if (!runner->runs_alone && !sandbox_check_disk(sandbox, ROOM_TO_SHARE, error)) {
        runner->runs_alone = true;
        return false;
    }
    return sandbox_check_disk(sandbox, ROOM_NEEDED, error) &&
           sandbox_clear(sandbox, SANDBOX_FD_WORK, error);
}

bool role_runner_finish(RoleRunner *runner, const RunRequest *request, RunResult *result,
                        Error *error) {
    const LaunchReply *reply = &runner->reply;
    bool received = sandbox_receive(&runner->slot->sandbox, &runner->reply, error);
    if (!cached_program_is_intact(&request->program->cached, &runner->slot->checked_at)) {
        return report_damage(runner, error);
    }
    if (!received) {
        return false;
    }
    *result = (RunResult){.end = reply->end,
                          .code = reply->code,
                          .cpu_us = reply->cpu_us,
                          .wall_us = reply->wall_us,
                          .memory_kib = reply->memory_kib,
                          .ended_at = reply->ended_at,
                          .errors = {reply->errors, reply->head_size}};
    if (!read_output(runner, request, result, error) || !collect(runner, request, result, error)) {
        return false;
    }
    result->out_of_memory = says_out_of_memory(runner, request->program->language, result);
    // The text only renames a failure. A run that exits with 0 is still judged by its output.
    if (result->out_of_memory && (result->end == RUN_SIGNALLED || result->code != 0)) {
        result->end = RUN_MEMORY_LIMIT;
    }
    if (request->program->cached.file_count) {
        result->errors.size = drop_program_folder(runner);
    }
    return tidy(runner, request, error);
}

void role_runner_abandon(RoleRunner *runner) {
    SandboxSlot *slot = runner->slot;
    if (slot) {
        sandbox_stop(&slot->sandbox);
        slot->loaded = NULL;
    }
    runner->slot = NULL;
}

void role_runner_dismiss(RoleRunner *runner) {
    for (size_t i = 0; i < runner->slot_count; i++) {
        sandbox_dismiss(&runner->slots[i]->sandbox);
    }
}

void role_runner_free(RoleRunner *runner) {
    for (size_t i = 0; i < runner->slot_count; i++) {
        sandbox_stop(&runner->slots[i]->sandbox);
        free(runner->slots[i]);
    }
    free(runner->slots);
    arena_free(&runner->scratch);
    capture_free(&runner->output);
    for (size_t i = 0; i < RUN_COLLECT_LIMIT; i++) {
        capture_free(&runner->collected[i]);
    }
}
