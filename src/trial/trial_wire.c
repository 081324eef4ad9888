// A trial as bytes, for the keys of stored outcomes and for other machines.
#include "trial/trial.h"

// No program is written as the digest 0.
static void write_program(const Program *program, Buffer *out) {
    wire_put_digest(out, program ? program_info(program)->digest : (Digest){0});
}

void trial_write_tool(const Tool *tool, Buffer *out) {
    wire_put_number(out, tool->protocol);
    wire_put_number(out, tool->time_us);
    wire_put_number(out, tool->memory_bytes);
    wire_put_number(out, tool->unbuffered);
    wire_put_number(out, tool->has_own_arguments);
    wire_put_number(out, (int64_t)tool->file_count);
    for (size_t i = 0; i < tool->file_count; i++) {
        wire_put_text(out, tool->files[i].name);
        wire_put_bytes(out, tool->files[i].data);
    }
    for (const char *const *argument = tool->arguments; argument && *argument; argument++) {
        wire_put_text(out, *argument);
    }
    wire_put_text(out, NULL);
}

void trial_write(const Trial *trial, Buffer *out) {
    const Checker *checker = &trial->checker;
    wire_put_number(out, trial->task);
    write_program(trial->solution, out);
    write_program(trial->checker_program, out);
    write_program(trial->task_program, out);
    wire_put_number(out, trial->limits.time_us);
    wire_put_number(out, trial->limits.memory_bytes);
    wire_put_number(out, trial->limits.output_bytes);
    wire_put_real(out, trial->speed);
    wire_put_number(out, trial->io);
    wire_put_text(out, trial->input_name);
    wire_put_text(out, trial->output_name);
    wire_put_number(out, trial->checker_reports);
    wire_put_number(out, trial->task_tool_reports);
    wire_put_number(out, trial->unbuffered);
    wire_put_number(out, trial->compares_interactor_output);
    wire_put_number(out, (int64_t)trial->process_count);
    wire_put_number(out, trial->solution_uses_fifos);
    wire_put_number(out, trial->manager_prints_output);
    wire_put_number(out, checker->comparison);
    wire_put_number(out, checker->folds_only_ascii);
    wire_put_number(out, checker->ignore_case);
    wire_put_number(out, checker->tolerant);
    wire_put_real(out, checker->absolute_tolerance);
    wire_put_real(out, checker->relative_tolerance);
    wire_put_real(out, checker->score_scale);
    wire_put_real(out, checker->score_ceiling);
    trial_write_tool(&checker->program, out);
    trial_write_tool(&trial->task_tool, out);
}

void trial_send(const Trial *trial, RemoteBatch *batch) {
    trial_write(trial, &batch->bytes);
    remote_batch_need_program(batch, trial->solution);
    remote_batch_need_program(batch, trial->checker_program);
    remote_batch_need_program(batch, trial->task_program);
}

void trial_send_program(const Program *program, RemoteBatch *batch) {
    write_program(program, &batch->bytes);
    remote_batch_need_program(batch, program);
}

const Program *trial_read_program(Wire *wire, const RemoteContext *remote) {
    Digest digest = wire_digest(wire);
    if (digest_equal(digest, (Digest){0})) {
        return NULL;
    }
    for (size_t i = 0; i < remote->program_count; i++) {
        if (digest_equal(program_info(remote->programs[i])->digest, digest)) {
            return remote->programs[i];
        }
    }
    wire->broken = true;
    return NULL;
}

void trial_read_tool(Wire *wire, Arena *arena, Tool *tool) {
    const char **arguments = NULL;
    size_t count = 0;
    tool->protocol = (Protocol)wire_number(wire);
    tool->time_us = wire_number(wire);
    tool->memory_bytes = wire_number(wire);
    tool->unbuffered = wire_number(wire);
    tool->has_own_arguments = wire_number(wire);
    tool->file_count = wire_count(wire);
    ToolFile *files = ARENA_NEW(arena, ToolFile, tool->file_count);
    for (size_t i = 0; i < tool->file_count; i++) {
        files[i].name = wire_text(wire, arena);
        Slice data = wire_bytes(wire);
        files[i].data = (Slice){arena_copy(arena, data), data.size};
    }
    tool->files = files;
    const char *argument = NULL;
    do {
        argument = wire_text(wire, arena);
        *ARENA_PUSH(arena, arguments, count) = argument;
    } while (argument);
    tool->arguments = arguments;
}

bool trial_read(Wire *wire, Arena *arena, RemoteContext *remote, Trial *trial) {
    *trial = (Trial){0};
    Checker *checker = &trial->checker;
    trial->task = (TaskKind)wire_number(wire);
    trial->solution = trial_read_program(wire, remote);
    trial->checker_program = trial_read_program(wire, remote);
    trial->task_program = trial_read_program(wire, remote);
    trial->limits.time_us = wire_number(wire);
    trial->limits.memory_bytes = wire_number(wire);
    trial->limits.output_bytes = wire_number(wire);
    trial->speed = wire_real(wire);
    trial->io = (IoMode)wire_number(wire);
    trial->input_name = wire_text(wire, arena);
    trial->output_name = wire_text(wire, arena);
    trial->checker_reports = wire_number(wire);
    trial->task_tool_reports = wire_number(wire);
    trial->unbuffered = wire_number(wire);
    trial->compares_interactor_output = wire_number(wire);
    trial->process_count = (size_t)wire_number(wire);
    trial->solution_uses_fifos = wire_number(wire);
    trial->manager_prints_output = wire_number(wire);
    checker->comparison = (Comparison)wire_number(wire);
    checker->folds_only_ascii = wire_number(wire);
    checker->ignore_case = wire_number(wire);
    checker->tolerant = wire_number(wire);
    checker->absolute_tolerance = wire_real(wire);
    checker->relative_tolerance = wire_real(wire);
    checker->score_scale = wire_real(wire);
    checker->score_ceiling = wire_real(wire);
    trial_read_tool(wire, arena, &checker->program);
    trial_read_tool(wire, arena, &trial->task_tool);
    return !wire->broken;
}
