#include "judge/trial.h"

static void write_program(const Program *program, Buffer *out) {
    wire_put_digest(out, program ? program_info(program)->digest : (Digest){0});
}

static void write_tool(const Tool *tool, Buffer *out) {
    wire_put_number(out, tool->protocol);
    for (const char *const *argument = tool->arguments; argument && *argument; argument++) {
        wire_put_text(out, *argument);
    }
    wire_put_text(out, NULL);
}

void trial_write(const Trial *trial, Buffer *out) {
    const Checker *checker = &trial->checker;
    write_program(trial->solution, out);
    write_program(trial->checker_program, out);
    write_program(trial->interactor_program, out);
    wire_put_number(out, trial->limits.time_us);
    wire_put_number(out, trial->limits.memory_bytes);
    wire_put_number(out, trial->limits.output_bytes);
    wire_put_number(out, trial->io);
    wire_put_text(out, trial->input_name);
    wire_put_text(out, trial->output_name);
    wire_put_number(out, checker->comparison);
    wire_put_number(out, checker->ignore_case);
    wire_put_number(out, checker->tolerant);
    wire_put_real(out, checker->absolute_tolerance);
    wire_put_real(out, checker->relative_tolerance);
    wire_put_real(out, checker->score_scale);
    write_tool(&checker->program, out);
    write_tool(&trial->interactor, out);
}

static const Program *read_program(Wire *wire, ProgramFinder *find, void *context) {
    Digest digest = wire_digest(wire);
    if (digest_equal(digest, (Digest){0})) {
        return NULL;
    }
    const Program *program = find(context, digest);
    wire->broken |= !program;
    return program;
}

static void read_tool(Wire *wire, Arena *arena, Tool *tool) {
    const char **arguments = NULL;
    size_t count = 0;
    tool->protocol = (Protocol)wire_number(wire);
    for (const char *argument = ""; argument;) {
        argument = wire_text(wire, arena);
        *ARENA_PUSH(arena, arguments, count) = argument;
    }
    tool->arguments = arguments;
}

bool trial_read(Wire *wire, Arena *arena, ProgramFinder *find, void *context, Trial *trial) {
    *trial = (Trial){0};
    Checker *checker = &trial->checker;
    trial->solution = read_program(wire, find, context);
    trial->checker_program = read_program(wire, find, context);
    trial->interactor_program = read_program(wire, find, context);
    trial->limits.time_us = wire_number(wire);
    trial->limits.memory_bytes = wire_number(wire);
    trial->limits.output_bytes = wire_number(wire);
    trial->io = (IoMode)wire_number(wire);
    trial->input_name = wire_text(wire, arena);
    trial->output_name = wire_text(wire, arena);
    checker->comparison = (Comparison)wire_number(wire);
    checker->ignore_case = wire_number(wire);
    checker->tolerant = wire_number(wire);
    checker->absolute_tolerance = wire_real(wire);
    checker->relative_tolerance = wire_real(wire);
    checker->score_scale = wire_real(wire);
    read_tool(wire, arena, &checker->program);
    read_tool(wire, arena, &trial->interactor);
    return !wire->broken;
}
