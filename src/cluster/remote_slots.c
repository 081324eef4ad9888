#include "cluster/remote_slots.h"

enum { LARGEST_BATCH = 1024, GROWTH = 4, BATCH_BYTES = 16 << 20 };

static void write_needs(const RemoteBatch *remote_batch, Buffer *out) {
    wire_put_number(out, (int64_t)remote_batch->need_count);
    for (size_t i = 0; i < remote_batch->need_count; i++) {
        const Need *need = &remote_batch->needs[i];
        wire_put_number(out, need->program != NULL);
        wire_put_digest(out,
                        need->program ? program_info(need->program)->digest : need->blob->digest);
        wire_put_number(out, need->program ? 0 : (int64_t)need->blob->size);
    }
}

// Each order is a field of its own, so that a batch can be cut short between any two.
static void pack_orders(Roster *roster, const WorkSource *source, Seat *seat, Buffer *orders) {
    Worker *collector = roster->collector;
    RemoteBatch *remote_batch = &seat->remote_batch;
    size_t bytes = 0;
    for (Claim claim; seat->claim_count < MAX(seat->next_size, 1) && bytes < BATCH_BYTES &&
                      source->claim(source->context, &seat->claimant, &claim);) {
        size_t known = remote_batch->need_count;
        *ARENA_PUSH(&remote_batch->arena, seat->claims, seat->claim_count) = claim;
        arena_reset(&collector->scratch);
        remote_batch->bytes.size = 0;
        source->describe(collector, source->context, claim, remote_batch);
        wire_put_bytes(orders, buffer_slice(&remote_batch->bytes));
        for (; known < remote_batch->need_count; known++) {
            bytes += remote_batch->needs[known].blob ? remote_batch->needs[known].blob->size : 0;
        }
    }
    engine_advance(collector, seat->claimant.passed);
    seat->claimant.passed = 0;
}

static void deal(Roster *roster, const WorkSource *source, size_t rank, Seat *seat) {
    RemoteBatch *remote_batch = &seat->remote_batch;
    SCOPED_BUFFER Buffer orders = {0};
    arena_reset(&remote_batch->arena);
    remote_batch->need_count = 0;
    pack_orders(roster, source, seat, &orders);
    if (seat->claim_count == 0) {
        return;
    }
    remote_batch->bytes.size = 0;
    if (source->preface) {
        source->preface(source->context, remote_batch);
    }
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_BATCH);
    wire_put_number(&message, seat - roster->peers[rank].seats);
    wire_put_number(&message, source->kind);
    wire_put_number(&message, source->release != NULL);
    write_needs(remote_batch, &message);
    wire_put_bytes(&message, buffer_slice(&remote_batch->bytes));
    buffer_add(&message, buffer_slice(&orders));
    transport_send(roster->transport, rank, &message);
    roster->outstanding++;
}

void roster_deal(Roster *roster, const WorkSource *source) {
    for (size_t rank = 1; rank < roster->rank_count; rank++) {
        const Peer *peer = &roster->peers[rank];
        for (Seat *seat = peer->seats; seat && seat < peer->seats + peer->seat_count; seat++) {
            if (seat->claim_count > 0) {
                continue;
            }
            seat->claimant = (Claimant){0};
            seat->next_size = 1;
            deal(roster, source, rank, seat);
            if (seat->claim_count == 0) {
                return;
            }
        }
    }
}

static Seat *seat_of(Roster *roster, size_t rank, Wire *message) {
    const Peer *peer = &roster->peers[rank];
    size_t index = (size_t)wire_number(message);
    return index < peer->seat_count && peer->seats[index].claim_count ? &peer->seats[index] : NULL;
}

// What cannot be loaded is sent empty, so that the worker waiting for it gives its batch back.
static bool supply_one(Roster *roster, size_t rank, const Need *need) {
    Worker *collector = roster->collector;
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_SUPPLY);
    wire_put_number(&message, need->program != NULL);
    wire_put_digest(&message,
                    need->program ? program_info(need->program)->digest : need->blob->digest);
    bool loaded = need->program ? program_pack(need->program, &message, &collector->error)
                                : blob_load(collector, need->blob, &collector->input);
    if (loaded && !need->program) {
        buffer_add(&message, buffer_slice(&collector->input.bytes));
    }
    transport_send(roster->transport, rank, &message);
    return loaded;
}

bool roster_supply(Roster *roster, size_t rank, Wire *message) {
    const Seat *seat = seat_of(roster, rank, message);
    bool supplied = true;
    while (message->rest.size) {
        size_t index = (size_t)wire_number(message);
        if (!seat || index >= seat->remote_batch.need_count) {
            return remote_job_garbled(roster->collector);
        }
        supplied &= supply_one(roster, rank, &seat->remote_batch.needs[index]);
    }
    return supplied;
}

static size_t size_for_next(size_t done, int64_t busy_us) {
    size_t fitting = (size_t)((int64_t)done * BATCH_TIME / MAX(busy_us, 1));
    return MIN(MIN(fitting, GROWTH * done), LARGEST_BATCH);
}

bool roster_collect(Roster *roster, const WorkSource *source, size_t rank, Wire *message,
                    bool more) {
    Worker *collector = roster->collector;
    Seat *seat = seat_of(roster, rank, message);
    if (!seat) {
        return remote_job_garbled(collector);
    }
    bool sound = !message_take_error(message, rank, roster->peers[rank].host, &collector->error);
    collector->tally.runs += wire_number(message);
    collector->tally.bytes += wire_number(message);
    int64_t busy_us = wire_number(message);
    collector->tally.busy_us += busy_us;
    size_t done = 0;
    for (; sound && message->rest.size && done < seat->claim_count; done++) {
        arena_reset(&collector->scratch);
        sound = source->accept(collector, source->context, seat->claims[done],
                               &(Wire){wire_bytes(message), false});
    }
    for (size_t i = done; i < seat->claim_count && source->release; i++) {
        source->release(source->context, seat->claims[i]);
    }
    bool cut = done < seat->claim_count;
    if (cut) {
        seat->claimant.row_after = seat->claims[done].row + 1;
    }
    engine_advance(collector, done);
    seat->next_size = size_for_next(done, busy_us);
    seat->claim_count = 0;
    roster->outstanding--;
    if (sound && more) {
        deal(roster, source, rank, seat);
    }
    if (sound && more && cut) {
        roster_deal(roster, source);
    }
    return sound;
}

void roster_free(Roster *roster) {
    for (size_t rank = 1; rank < roster->rank_count; rank++) {
        for (size_t i = 0; i < roster->peers[rank].seat_count; i++) {
            arena_free(&roster->peers[rank].seats[i].remote_batch.arena);
            buffer_free(&roster->peers[rank].seats[i].remote_batch.bytes);
        }
    }
}
