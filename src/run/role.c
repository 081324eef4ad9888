#include "run/role.h"

#include "base/file.h"
#include "base/path.h"
#include "run/spelling.h"

#include <stdlib.h>
#include <string.h>

// Shadow memory and red zones, which are not the program's own.
#define SANITIZER_BYTES(limit) ((limit) / 2 + 64 * MIB)
#define ROOM_NEEDED (256 * KIB)

static Berth *berth_for(Role *role, const View *view) {
    for (size_t i = 0; i < role->berth_count; i++) {
        if (role->berths[i]->view == view) {
            return role->berths[i];
        }
    }
    role->berths = memory_resize(role->berths, role->berth_count + 1, sizeof *role->berths);
    Berth *berth = role->berths[role->berth_count++] = memory_new(1, sizeof *berth);
    berth->view = view;
    return berth;
}

// `copy` is set to a descriptor that must be closed once it has been sent.
static bool load(Role *role, const Program *program, Descriptors *passed, int *copy, Error *error) {
    Berth *berth = role->berth;
    const Entry *entry = &program->entry;
    const Program *last = berth->loaded;
    if (last == program) {
        return true;
    }
    berth->loaded = program;
    *copy = entry->image ? entry_copy_image(entry) : -1;
    if (entry->image && *copy < 0) {
        return error_system(error, FAULT_JUDGE, "cannot hold a built program in memory");
    }
    if (entry->executable_size) {
        role->order.new_executable = true;
        passed->fds[passed->count++] = entry->image ? *copy : entry->executable;
    }
    return (!last || !last->entry.file_count ||
            sandbox_clear(&berth->sandbox, GREETING_PROGRAM, error)) &&
           sandbox_lay(&berth->sandbox, GREETING_PROGRAM, entry->files, entry->file_count, error);
}

static size_t write_order(Role *role, RunRole which, const RunRequest *request, Error *error) {
    static const char *const bare[] = {"program", NULL};
    static const char *const nothing[] = {NULL};
    const Program *program = request->program;
    Order *order = &role->order;
    order->role = which;
    order->cpu_us = request->cpu_us;
    order->wall_us = request->wall_us;
    order->memory_bytes = request->memory_bytes +
                          (program->entry.sanitized ? SANITIZER_BYTES(request->memory_bytes) : 0);
    order->output_bytes = request->output_bytes;
    order->input_bytes = (int64_t)request->input.size;
    order->laid_bytes = sandbox_room_for(request->files, request->file_count);
    order->empty_input = request->io == IO_FILES;
    order->uses_names = request->io != IO_STREAMS || request->file_count;
    order->by_descriptor = program->entry.executable_size > 0;
    Words command = bare;
    if (!order->by_descriptor) {
        const char *folder = path_join(&role->scratch, role->berth->sandbox.home, "program");
        Placeholders values = {NULL, program->entry.main, folder, request->memory_bytes};
        command = language_expand(&role->scratch, program->language, program->tools->interpreter,
                                  program->language->run, &values);
    }
    if (request->arguments) {
        command = words_join(&role->scratch, command, request->arguments);
    }
    const char *input_name = request->io == IO_STREAMS ? NULL : request->input_name;
    if (input_name && !role->berth->sandbox.listens) {
        input_name = spelling_for(&role->scratch, program->entry.spellings, input_name);
    }
    return order_finish(order, input_name, command,
                        program->view ? program->tools->environment : nothing, error);
}

// A file that is still mapped takes room in the work folder.
static void clear_captures(Role *role) {
    capture_clear(&role->output);
    for (size_t i = 0; i < RUN_COLLECT_LIMIT; i++) {
        capture_clear(&role->collected[i]);
    }
}

bool role_begin(Role *role, Toolchain *toolchain, RunRole which, const RunRequest *request,
                const Descriptors *piped, Error *error) {
    role->berth = NULL;
    if (!request->program->entry.compiled) {
        return error_set(error, FAULT_JUDGE, "a program that did not compile cannot be run");
    }
    Berth *berth = role->berth = berth_for(role, request->program->view);
    Sandbox *sandbox = &berth->sandbox;
    if (!sandbox->pid && !toolchain_start_sandbox(toolchain, berth->view, false, sandbox, error)) {
        return false;
    }
    arena_reset(&role->scratch);
    memset(&role->order, 0, offsetof(Order, strings));
    role->order.piped = piped != NULL;
    Descriptors passed = piped ? *piped : (Descriptors){0};
    size_t size = write_order(role, which, request, error);
    if (!size || !sandbox_set_input(sandbox, request->input, error)) {
        return false;
    }
    clear_captures(role);
    SCOPED_FD int copy = -1;
    return load(role, request->program, &passed, &copy, error) &&
           sandbox_lay(sandbox, GREETING_WORK, request->files, request->file_count, error) &&
           sandbox_send(sandbox, &role->order, size, &passed, error);
}

static bool read_output(Role *role, const RunRequest *request, RunResult *result, Error *error) {
    Sandbox *sandbox = &role->berth->sandbox;
    size_t limit = (size_t)request->output_bytes;
    int64_t printed = role->outcome.output_bytes;
    int64_t written = -1;
    if (request->io != IO_STREAMS && request->output_name && role->outcome.touched &&
        !sandbox_read_file(sandbox, request->output_name, limit, &role->output, &written, error)) {
        return false;
    }
    if (written > request->output_bytes && result->end != RUN_MEMORY_LIMIT) {
        result->end = RUN_OUTPUT_LIMIT;
    }
    if (request->io == IO_FILES) {
        result->output_missing = written < 0;
        result->used_streams = printed > 0;
    } else if (written <= 0 &&
               !sandbox_read_output(sandbox, MIN((size_t)printed, limit), &role->output, error)) {
        return false;
    }
    result->output = role->output.bytes;
    return true;
}

static bool collect(Role *role, const RunRequest *request, RunResult *result, Error *error) {
    for (size_t i = 0; request->collect && i < RUN_COLLECT_LIMIT && request->collect[i]; i++) {
        int64_t size = 0;
        if (!sandbox_read_file(&role->berth->sandbox, request->collect[i],
                               (size_t)request->output_bytes, &role->collected[i], &size, error)) {
            return false;
        }
        result->collected[i] = role->collected[i].bytes;
    }
    return true;
}

// A runtime that is refused memory, or meets its own heap limit, stops before its resident size
// shows it. Only its last words tell. When that befalls a second thread, the exit status is 0.
static bool ran_out_of_memory(const Role *role, const Language *language, const RunResult *result) {
    const Outcome *outcome = &role->outcome;
    Slice errors = {outcome->errors, outcome->head_size + outcome->tail_size};
    bool silent = !result->output.size && !role->order.piped;
    if (result->end != RUN_SIGNALLED && (result->end != RUN_EXITED || (!result->code && !silent))) {
        return false;
    }
    for (Words mark = language->out_of_memory; *mark; mark++) {
        if (slice_contains(errors, *mark)) {
            return true;
        }
    }
    return false;
}

// A traceback names the folder of the program's files, which differs from one sandbox to the next.
// Returns the new size of the errors.
static size_t drop_program_folder(Role *role) {
    const char *folder = path_join(&role->scratch, role->berth->sandbox.home, "program/");
    size_t length = strlen(folder);
    char *start = role->outcome.errors;
    char *end = start + role->outcome.head_size;
    for (char *at = start; (at = memmem(at, (size_t)(end - at), folder, length));) {
        end -= length;
        memmove(at, at + length, (size_t)(end - at));
    }
    return (size_t)(end - start);
}

static bool tidy(Role *role, const RunRequest *request, Error *error) {
    Sandbox *sandbox = &role->berth->sandbox;
    if (!role->outcome.touched && !request->file_count) {
        return true;
    }
    if (sandbox_lost_folder(sandbox)) {
        return error_set(error, FAULT_JUDGE, "the cache keeps being deleted during a run");
    }
    return sandbox_check_disk(sandbox, ROOM_NEEDED, error) &&
           sandbox_clear(sandbox, GREETING_WORK, error);
}

bool role_finish(Role *role, const RunRequest *request, RunResult *result, Error *error) {
    const Outcome *outcome = &role->outcome;
    if (!sandbox_receive(&role->berth->sandbox, &role->outcome, error)) {
        return false;
    }
    *result = (RunResult){.end = outcome->end,
                          .code = outcome->code,
                          .cpu_us = outcome->cpu_us,
                          .wall_us = outcome->wall_us,
                          .memory_kib = outcome->memory_kib,
                          .ended_at = outcome->ended_at,
                          .errors = {outcome->errors, outcome->head_size}};
    if (!read_output(role, request, result, error) || !collect(role, request, result, error)) {
        return false;
    }
    if (ran_out_of_memory(role, request->program->language, result)) {
        result->end = RUN_MEMORY_LIMIT;
    }
    if (request->program->entry.file_count) {
        result->errors.size = drop_program_folder(role);
    }
    return tidy(role, request, error);
}

void role_abandon(Role *role) {
    Berth *berth = role->berth;
    role->lost_folder = berth && berth->sandbox.pid && sandbox_lost_folder(&berth->sandbox);
    if (berth) {
        sandbox_stop(&berth->sandbox);
        berth->loaded = NULL;
    }
    role->berth = NULL;
}

void role_dismiss(Role *role) {
    for (size_t i = 0; i < role->berth_count; i++) {
        sandbox_dismiss(&role->berths[i]->sandbox);
    }
}

void role_free(Role *role) {
    for (size_t i = 0; i < role->berth_count; i++) {
        sandbox_stop(&role->berths[i]->sandbox);
        free(role->berths[i]);
    }
    free(role->berths);
    arena_free(&role->scratch);
    capture_free(&role->output);
    for (size_t i = 0; i < RUN_COLLECT_LIMIT; i++) {
        capture_free(&role->collected[i]);
    }
}
