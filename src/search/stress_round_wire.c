#include "problem/problem_file.h"
#include "search/stress_round.h"

static void send_tools(const Tool *tools, size_t count, Buffer *out) {
    wire_put_number(out, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        wire_put_text(out, tools[i].path);
        trial_write_tool(&tools[i], out);
    }
}

void duel_send(const Duel *duel, RemoteBatch *remote_batch) {
    const Problem *problem = duel->problem;
    Buffer *out = &remote_batch->bytes;
    wire_put_text(out, problem->path);
    wire_put_bytes(out, problem->grammar ? problem->source->text : (Slice){0});
    trial_send(&duel->trial, remote_batch);
    trial_send_program(duel->trusted, remote_batch);
    trial_send_program(duel->fallback, remote_batch);
    wire_put_number(out, duel->trusted_is_fast);
    wire_put_number(out, duel->uses_grammar);
    wire_put_number(out, (int64_t)duel->subtask);
    wire_put_number(out, (int64_t)duel->seed);
    send_tools(duel->generators, duel->generator_count, out);
    send_tools(problem->validators, problem->validator_count, out);
    wire_put_number(out, (int64_t)duel->toolbox.count);
    for (size_t i = 0; i < duel->toolbox.count; i++) {
        wire_put_text(out, duel->toolbox.items[i].path);
        trial_send_program(duel->toolbox.items[i].program, remote_batch);
    }
}

static Tool *read_tools(Wire *wire, Arena *arena, size_t *count) {
    *count = wire_count(wire);
    Tool *tools = ARENA_NEW(arena, Tool, *count);
    for (size_t i = 0; i < *count; i++) {
        tools[i].path = wire_text(wire, arena);
        trial_read_tool(wire, arena, &tools[i]);
    }
    return tools;
}

bool duel_read(Wire *wire, Arena *arena, RemoteContext *remote, Duel *duel) {
    Worker *worker = remote->worker;
    const char *path = wire_text(wire, arena);
    Problem *problem = problem_parse_description(arena, path, wire_bytes(wire), &worker->error);
    if (!problem) {
        return false;
    }
    *duel = (Duel){.problem = problem};
    trial_read(wire, arena, remote, &duel->trial);
    duel->trusted = trial_read_program(wire, remote);
    duel->fallback = trial_read_program(wire, remote);
    duel->trusted_is_fast = wire_number(wire);
    duel->uses_grammar = wire_number(wire);
    duel->subtask = (size_t)wire_number(wire);
    duel->seed = (uint64_t)wire_number(wire);
    duel->generators = read_tools(wire, arena, &duel->generator_count);
    problem->validators = read_tools(wire, arena, &problem->validator_count);
    duel->toolbox.count = wire_count(wire);
    duel->toolbox.items = ARENA_NEW(arena, BuiltTool, duel->toolbox.count);
    for (size_t i = 0; i < duel->toolbox.count; i++) {
        duel->toolbox.items[i].path = wire_text(wire, arena);
        duel->toolbox.items[i].program = trial_read_program(wire, remote);
    }
    if (wire->broken) {
        return remote_job_garbled(worker);
    }
    duel_prepare(arena, duel);
    return true;
}
