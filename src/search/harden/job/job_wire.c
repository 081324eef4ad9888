#include "search/harden/job/job_wire.h"

#include <string.h>

static void put_size(Buffer *out, size_t size) {
    wire_put_number(out, (int64_t)size);
}

static size_t take_size(Wire *wire) {
    return (size_t)wire_number(wire);
}

// Tells a text that is not there from an empty one.
static void put_optional(Buffer *out, Slice text) {
    wire_put_number(out, text.data != NULL);
    wire_put_bytes(out, text);
}

static Slice take_optional(Wire *wire, Arena *arena) {
    bool present = wire_number(wire);
    Slice text = wire_bytes(wire);
    return present ? (Slice){arena_copy(arena, text), text.size} : (Slice){0};
}

void harden_job_write(const HardenJob *job, Buffer *out) {
    wire_put_number(out, job->lane);
    put_size(out, job->subtask);
    put_size(out, job->seed);
    put_size(out, job->count);
    wire_put_number(out, job->time_us);
    put_size(out, job->parent_count);
    for (size_t i = 0; i < job->parent_count; i++) {
        wire_put_bytes(out, job->parents[i]);
    }
    put_size(out, job->recipe_count);
    for (size_t i = 0; i < job->recipe_count; i++) {
        put_size(out, job->recipe_seeds[i]);
    }
    put_size(out, job->rival_count);
    for (size_t i = 0; i < job->rival_count; i++) {
        put_size(out, job->rivals[i]);
    }
}

static bool read_job(Wire *wire, Arena *arena, const HardenSetup *setup, HardenJob *job) {
    job->lane = (InputLane)wire_number(wire);
    job->subtask = take_size(wire);
    job->seed = take_size(wire);
    job->count = take_size(wire);
    job->time_us = wire_number(wire);
    job->parent_count = wire_count(wire);
    Slice *parents = ARENA_NEW(arena, Slice, job->parent_count);
    for (size_t i = 0; i < job->parent_count; i++) {
        parents[i] = wire_bytes(wire);
    }
    job->parents = parents;
    job->recipe_count = wire_count(wire);
    uint64_t *recipe_seeds = ARENA_NEW(arena, uint64_t, job->recipe_count);
    for (size_t i = 0; i < job->recipe_count; i++) {
        recipe_seeds[i] = take_size(wire);
    }
    job->recipe_seeds = recipe_seeds;
    job->rival_count = wire_count(wire);
    size_t *rivals = ARENA_NEW(arena, size_t, job->rival_count);
    for (size_t i = 0; i < job->rival_count; i++) {
        rivals[i] = take_size(wire);
        wire->broken |= rivals[i] >= setup->rival_count;
    }
    job->rivals = rivals;
    return !wire->broken && (size_t)job->lane < LANE_COUNT &&
           job->subtask < setup->base.problem->subtask_count;
}

static void write_prospect(const Prospect *prospect, Buffer *out) {
    put_size(out, prospect->origin.seed);
    wire_put_number(out, prospect->origin.by_recipe);
    put_size(out, prospect->origin.recipe_seed);
    put_size(out, prospect->origin.size_cap);
    wire_put_number(out, prospect->origin.moved);
    put_size(out, prospect->origin.generator);
    put_optional(out, prospect_is_remade(prospect) ? (Slice){0} : prospect->text);
    put_size(out, prospect->bytes);
    wire_put_digest(out, prospect->digest);
    for (size_t i = 0; i < SUBTASK_WORDS; i++) {
        put_size(out, prospect->members.words[i]);
    }
    put_size(out, prospect->answer_hash);
    wire_put_number(out, prospect->cpu_us);
    wire_put_bytes(out, (Slice){(const char *)prospect->features,
                                prospect->feature_count * sizeof *prospect->features});
}

static void read_prospect(Wire *wire, Arena *arena, const HardenSetup *setup, Prospect *prospect) {
    prospect->origin.seed = take_size(wire);
    prospect->origin.by_recipe = wire_number(wire);
    prospect->origin.recipe_seed = take_size(wire);
    prospect->origin.size_cap = take_size(wire);
    prospect->origin.moved = (int)wire_number(wire);
    prospect->origin.generator = take_size(wire);
    prospect->text = take_optional(wire, arena);
    prospect->bytes = take_size(wire);
    prospect->digest = wire_digest(wire);
    for (size_t i = 0; i < SUBTASK_WORDS; i++) {
        prospect->members.words[i] = take_size(wire);
    }
    prospect->answer_hash = take_size(wire);
    prospect->cpu_us = wire_number(wire);
    Slice features = wire_bytes(wire);
    for (size_t at = 0; at + sizeof(uint32_t) <= features.size; at += sizeof(uint32_t)) {
        uint32_t feature = 0;
        memcpy(&feature, features.data + at, sizeof feature);
        wire->broken |= feature >= feature_of_rival(setup->rival_count);
        prospect_add_feature(arena, prospect, feature);
    }
}

static void write_harvest(const HardenJob *job, const Harvest *harvest, Buffer *out) {
    put_size(out, harvest->count);
    for (size_t i = 0; i < harvest->count; i++) {
        write_prospect(&harvest->prospects[i], out);
    }
    for (size_t i = 0; i < job->rival_count; i++) {
        put_size(out, harvest->turns[i].tries);
        wire_put_number(out, harvest->turns[i].time_us);
    }
    put_size(out, harvest->attempts);
    wire_put_text(out, harvest->refusal);
    put_optional(out, harvest->suspicion.input);
    put_size(out, harvest->suspicion.rival);
    wire_put_number(out, harvest->making_us);
    wire_put_number(out, harvest->busy_us);
}

bool harvest_read(Wire *reply, const HardenSetup *setup, const HardenJob *job, Harvest *harvest) {
    Arena *arena = &harvest->arena;
    harvest->count = wire_count(reply);
    harvest->prospects = ARENA_NEW(arena, Prospect, harvest->count);
    for (size_t i = 0; i < harvest->count; i++) {
        harvest->prospects[i].origin = (Origin){.lane = job->lane, .subtask = job->subtask};
        read_prospect(reply, arena, setup, &harvest->prospects[i]);
    }
    harvest->turns = ARENA_NEW(arena, RivalTurn, job->rival_count);
    for (size_t i = 0; i < job->rival_count; i++) {
        harvest->turns[i].tries = take_size(reply);
        harvest->turns[i].time_us = wire_number(reply);
    }
    harvest->attempts = take_size(reply);
    harvest->refusal = wire_text(reply, arena);
    harvest->suspicion.input = take_optional(reply, arena);
    size_t rival = harvest->suspicion.rival = take_size(reply);
    harvest->making_us = wire_number(reply);
    harvest->busy_us = wire_number(reply);
    return !reply->broken &&
           (!harvest->suspicion.input.data || rival == SIZE_MAX || rival < setup->rival_count);
}

static void forget_setup(void *kept) {
    harden_setup_free(kept);
}

RemoteJobEnd remote_job_harden(RemoteContext *remote, Wire *request, Buffer *reply) {
    if (!remote->kept) {
        HardenSetup *fresh = ARENA_NEW(&remote->kept_arena, HardenSetup, 1);
        if (!harden_setup_read(&(Wire){.rest = remote->preface}, &remote->kept_arena, remote,
                               fresh)) {
            return REMOTE_JOB_FAILED;
        }
        remote->kept = fresh;
        remote->forget = forget_setup;
    }
    Harvest harvest = {0};
    HardenJob job = {0};
    bool done = (read_job(request, &harvest.arena, remote->kept, &job) ||
                 remote_job_garbled(remote->worker)) &&
                harden_job_do(remote->worker, remote->kept, &job, &harvest);
    if (done) {
        write_harvest(&job, &harvest, reply);
    }
    arena_free(&harvest.arena);
    return done ? REMOTE_JOB_DONE : REMOTE_JOB_FAILED;
}
