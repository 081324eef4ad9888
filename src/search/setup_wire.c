// A StressSetup as bytes. The grammar travels as the text of the problem file, and is parsed again.
#include "problem/problem_file.h"
#include "search/setup.h"

static void send_tool(const Tool *tool, Buffer *out) {
    wire_put_text(out, tool->path);
    trial_write_tool(tool, out);
}

static void send_tools(const Tool *tools, size_t count, Buffer *out) {
    wire_put_number(out, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        send_tool(&tools[i], out);
    }
}

void stress_setup_send(const StressSetup *setup, RemoteBatch *batch) {
    const Problem *problem = setup->problem;
    Buffer *out = &batch->bytes;
    wire_put_text(out, problem->path);
    wire_put_bytes(out, problem->grammar ? problem->source->text : (Slice){0});
    trial_send(&setup->trial, batch);
    trial_send_program(setup->trusted, batch);
    trial_send_program(setup->fallback, batch);
    trial_send_program(setup->promiser, batch);
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        const CheckedProgram *program = setup->programs[i];
        trial_send_program(checked_is_fast(program) ? program->fast : NULL, batch);
    }
    wire_put_number(out, setup->has_time_limit);
    wire_put_number(out, setup->trusted_is_fast);
    wire_put_number(out, setup->uses_grammar);
    wire_put_number(out, setup->adds_final_newline);
    wire_put_number(out, (int64_t)setup->subtask);
    wire_put_number(out, (int64_t)setup->seed);
    send_tools(setup->generators, setup->generator_count, out);
    send_tools(problem->validators, problem->validator_count, out);
    send_tool(&problem->repair, out);
    wire_put_number(out, (int64_t)problem->subtask_count);
    for (size_t i = 0; i < problem->subtask_count; i++) {
        wire_put_text(out, problem->subtasks[i].name);
        send_tool(&problem->subtasks[i].validator, out);
        send_tool(&problem->subtasks[i].repair, out);
    }
    wire_put_number(out, (int64_t)setup->toolbox.count);
    for (size_t i = 0; i < setup->toolbox.count; i++) {
        wire_put_text(out, setup->toolbox.items[i].path);
        trial_send_program(setup->toolbox.items[i].program, batch);
    }
}

static void read_tool(Wire *wire, Arena *arena, Tool *tool) {
    tool->path = wire_text(wire, arena);
    trial_read_tool(wire, arena, tool);
}

// A problem without a grammar comes without its text, and so its subtasks are added here.
static void read_subtask_tools(Wire *wire, Arena *arena, Problem *problem) {
    size_t count = wire_count(wire);
    for (size_t i = 0; i < MIN(count, SUBTASK_LIMIT); i++) {
        if (i == problem->subtask_count) {
            problem_add_subtask(arena, problem, 0, problem->scoring);
        }
        problem->subtasks[i].name = wire_text(wire, arena);
        read_tool(wire, arena, &problem->subtasks[i].validator);
        read_tool(wire, arena, &problem->subtasks[i].repair);
    }
}

static Tool *read_tools(Wire *wire, Arena *arena, size_t *count) {
    *count = wire_count(wire);
    Tool *tools = ARENA_NEW(arena, Tool, *count);
    for (size_t i = 0; i < *count; i++) {
        read_tool(wire, arena, &tools[i]);
    }
    return tools;
}

static void add_programs(StressSetup *setup, const Program *const *fast) {
    const Program *plain[STRESS_PROGRAM_COUNT] = {[STRESS_TESTED] = setup->trial.solution,
                                                  [STRESS_TRUSTED] = setup->trusted,
                                                  [STRESS_FALLBACK] = setup->fallback};
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        if (plain[i]) {
            setup->programs[i] = checked_new(plain[i], (BuildRequest){0});
            checked_use_fast(setup->programs[i], fast[i]);
        }
    }
}

bool stress_setup_read(Wire *wire, Arena *arena, RemoteContext *remote, StressSetup *setup) {
    Worker *worker = remote->worker;
    const char *path = wire_text(wire, arena);
    Problem *problem = problem_parse_description(arena, path, wire_bytes(wire), &worker->error);
    if (!problem) {
        return false;
    }
    *setup = (StressSetup){.problem = problem};
    trial_read(wire, arena, remote, &setup->trial);
    setup->trusted = trial_read_program(wire, remote);
    setup->fallback = trial_read_program(wire, remote);
    setup->promiser = trial_read_program(wire, remote);
    const Program *fast[STRESS_PROGRAM_COUNT];
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        fast[i] = trial_read_program(wire, remote);
    }
    setup->has_time_limit = wire_number(wire);
    setup->trusted_is_fast = wire_number(wire);
    setup->uses_grammar = wire_number(wire);
    setup->adds_final_newline = wire_number(wire);
    setup->subtask = (size_t)wire_number(wire);
    setup->seed = (uint64_t)wire_number(wire);
    setup->generators = read_tools(wire, arena, &setup->generator_count);
    problem->validators = read_tools(wire, arena, &problem->validator_count);
    read_tool(wire, arena, &problem->repair);
    read_subtask_tools(wire, arena, problem);
    setup->toolbox.count = wire_count(wire);
    setup->toolbox.items = ARENA_NEW(arena, BuiltTool, setup->toolbox.count);
    for (size_t i = 0; i < setup->toolbox.count; i++) {
        setup->toolbox.items[i].path = wire_text(wire, arena);
        setup->toolbox.items[i].program = trial_read_program(wire, remote);
    }
    if (wire->broken) {
        return remote_job_garbled(worker);
    }
    add_programs(setup, fast);
    stress_setup_prepare(arena, setup);
    return true;
}

void literals_write(const Literals *literals, Buffer *out) {
    wire_put_number(out, (int64_t)literals->number_count);
    for (size_t i = 0; i < literals->number_count; i++) {
        wire_put_number(out, literals->numbers[i]);
    }
    wire_put_number(out, (int64_t)literals->word_count);
    for (size_t i = 0; i < literals->word_count; i++) {
        wire_put_text(out, literals->words[i]);
    }
}

Literals literals_read(Wire *wire, Arena *arena) {
    size_t number_count = wire_count(wire);
    int64_t *numbers = ARENA_NEW(arena, int64_t, number_count);
    for (size_t i = 0; i < number_count; i++) {
        numbers[i] = wire_number(wire);
    }
    size_t word_count = wire_count(wire);
    const char **words = ARENA_NEW(arena, const char *, word_count);
    for (size_t i = 0; i < word_count; i++) {
        words[i] = wire_text(wire, arena);
    }
    return (Literals){numbers, number_count, words, word_count};
}
