#include "problem/problem_file.h"
#include "search/stress_round.h"

static void send_tools(const Tool *tools, size_t count, Buffer *out) {
    wire_put_number(out, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        wire_put_text(out, tools[i].path);
        trial_write_tool(&tools[i], out);
    }
}

void duel_send(const Duel *duel, Parcel *parcel) {
    const Problem *problem = duel->problem;
    Buffer *out = &parcel->bytes;
    wire_put_text(out, problem->path);
    wire_put_bytes(out, problem->grammar ? problem->source->text : (Slice){0});
    trial_send(&duel->trial, parcel);
    trial_send_program(duel->trusted, parcel);
    trial_send_program(duel->fallback, parcel);
    wire_put_number(out, duel->trusted_is_fast);
    wire_put_number(out, duel->uses_grammar);
    wire_put_number(out, (int64_t)duel->subtask);
    wire_put_number(out, (int64_t)duel->seed);
    send_tools(duel->generators, duel->generator_count, out);
    send_tools(problem->validators, problem->validator_count, out);
    wire_put_number(out, (int64_t)duel->toolbox.count);
    for (size_t i = 0; i < duel->toolbox.count; i++) {
        wire_put_text(out, duel->toolbox.items[i].path);
        trial_send_program(duel->toolbox.items[i].program, parcel);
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

bool duel_read(Wire *wire, Arena *arena, Workshop *workshop, Duel *duel) {
    Worker *worker = workshop->worker;
    const char *path = wire_text(wire, arena);
    Problem *problem = problem_parse_description(arena, path, wire_bytes(wire), &worker->error);
    if (!problem) {
        return false;
    }
    *duel = (Duel){.problem = problem};
    trial_read(wire, arena, workshop, &duel->trial);
    duel->trusted = trial_read_program(wire, workshop);
    duel->fallback = trial_read_program(wire, workshop);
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
        duel->toolbox.items[i].program = trial_read_program(wire, workshop);
    }
    if (wire->broken) {
        return feed_garbled(worker);
    }
    duel_prepare(arena, duel);
    return true;
}
