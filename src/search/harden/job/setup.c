#include "search/harden/job/setup.h"

void harden_setup_prepare(Arena *arena, HardenSetup *setup) {
    const Problem *problem = setup->base.problem;
    setup->regions = ARENA_NEW(arena, Region, problem->subtask_count);
    setup->bounds = ARENA_NEW(arena, const BoundsCoverage *, problem->subtask_count);
    for (size_t s = 0; s < problem->subtask_count && problem->grammar; s++) {
        setup->regions[s] = problem_region(arena, problem, s);
        setup->bounds[s] = coverage_new(arena, &setup->regions[s]);
    }
    for (size_t i = 0; i < setup->rival_count; i++) {
        Rival *rival = &setup->rivals[i];
        rival->batches = fast_program_new(rival->program, rival->fast);
    }
}

void harden_setup_free(HardenSetup *setup) {
    stress_setup_free(&setup->base);
    for (size_t i = 0; i < setup->rival_count; i++) {
        fast_program_free(setup->rivals[i].batches);
    }
}

void harden_setup_send(const HardenSetup *setup, RemoteBatch *batch) {
    Buffer *out = &batch->bytes;
    stress_setup_send(&setup->base, batch);
    for (size_t i = 0; i < setup->base.generator_count; i++) {
        wire_put_number(out, (int64_t)setup->generator_subtasks[i]);
    }
    literals_write(&setup->literals, out);
    wire_put_number(out, (int64_t)setup->rival_count);
    for (size_t i = 0; i < setup->rival_count; i++) {
        wire_put_number(out, setup->rivals[i].role);
        trial_send_program(setup->rivals[i].program, batch);
        trial_send_program(setup->rivals[i].fast, batch);
    }
}

bool harden_setup_read(Wire *wire, Arena *arena, RemoteContext *remote, HardenSetup *setup) {
    *setup = (HardenSetup){0};
    if (!stress_setup_read(wire, arena, remote, &setup->base)) {
        return false;
    }
    size_t *subtasks = ARENA_NEW(arena, size_t, setup->base.generator_count);
    for (size_t i = 0; i < setup->base.generator_count; i++) {
        subtasks[i] = (size_t)wire_number(wire);
    }
    setup->generator_subtasks = subtasks;
    setup->literals = literals_read(wire, arena);
    setup->rival_count = wire_count(wire);
    setup->rivals = ARENA_NEW(arena, Rival, setup->rival_count);
    for (size_t i = 0; i < setup->rival_count; i++) {
        setup->rivals[i].role = (RivalRole)wire_number(wire);
        setup->rivals[i].program = trial_read_program(wire, remote);
        setup->rivals[i].fast = trial_read_program(wire, remote);
    }
    if (wire->broken) {
        stress_setup_free(&setup->base);
        return remote_job_garbled(remote->worker);
    }
    harden_setup_prepare(arena, setup);
    return true;
}
