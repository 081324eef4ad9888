#include "cluster/remote_slots.h"

enum { LARGEST_BATCH = 1024, BATCH_GROWTH = 4, BATCH_BYTES = 16 << 20 };

static Digest need_digest(const Need *need) {
    return need->program ? program_info(need->program)->digest : need->blob->digest;
}

static void write_needs(const RemoteBatch *batch, Buffer *out) {
    wire_put_number(out, (int64_t)batch->need_count);
    for (size_t i = 0; i < batch->need_count; i++) {
        const Need *need = &batch->needs[i];
        wire_put_number(out, need->program != NULL);
        wire_put_digest(out, need_digest(need));
        wire_put_number(out, need->program ? 0 : (int64_t)need->blob->size);
    }
}

// Claims jobs for a slot and writes their requests. Each request is a field of its own, so that the
// worker can stop between any two.
static void pack_requests(RemoteSlots *slots, const WorkSource *source, RemoteSlot *slot,
                          Buffer *requests) {
    Worker *collector = slots->collector;
    RemoteBatch *batch = &slot->batch;
    size_t blob_bytes = 0;
    while (slot->claim_count < MAX(slot->next_size, 1) && blob_bytes < BATCH_BYTES) {
        Claim claim;
        if (!source->claim(source->context, &slot->claimant, &claim)) {
            break;
        }
        size_t earlier_needs = batch->need_count;
        *ARENA_PUSH(&batch->arena, slot->claims, slot->claim_count) = claim;
        arena_reset(&collector->scratch);
        batch->bytes.size = 0;
        source->describe(collector, source->context, claim, batch);
        wire_put_bytes(requests, buffer_slice(&batch->bytes));
        for (size_t i = earlier_needs; i < batch->need_count; i++) {
            const Blob *blob = batch->needs[i].blob;
            blob_bytes += blob ? blob->size : 0;
        }
    }
    engine_advance(collector, slot->claimant.skipped);
    slot->claimant.skipped = 0;
}

// The slot stays idle if the source has no jobs left.
static void send_batch(RemoteSlots *slots, const WorkSource *source, size_t rank,
                       RemoteSlot *slot) {
    RemoteBatch *batch = &slot->batch;
    SCOPED_BUFFER Buffer requests = {0};
    arena_reset(&batch->arena);
    batch->need_count = 0;
    pack_requests(slots, source, slot, &requests);
    if (slot->claim_count == 0) {
        return;
    }
    batch->bytes.size = 0;
    if (source->preface) {
        source->preface(source->context, batch);
    }
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_BATCH);
    wire_put_number(&message, slot - slots->peers[rank].slots);
    wire_put_number(&message, source->kind);
    wire_put_number(&message, source->release != NULL);
    write_needs(batch, &message);
    wire_put_bytes(&message, buffer_slice(&batch->bytes));
    buffer_add(&message, buffer_slice(&requests));
    transport_send(slots->transport, rank, &message);
    slots->outstanding++;
}

void remote_slots_fill(RemoteSlots *slots, const WorkSource *source) {
    for (size_t rank = 1; rank < slots->rank_count; rank++) {
        const RemoteRank *peer = &slots->peers[rank];
        for (size_t i = 0; i < peer->slot_count; i++) {
            RemoteSlot *slot = &peer->slots[i];
            if (slot->claim_count > 0) {
                continue;
            }
            slot->claimant = (Claimant){0};
            slot->next_size = 1;
            send_batch(slots, source, rank, slot);
            if (slot->claim_count == 0) {
                return;
            }
        }
    }
}

// Reads a worker's index from the message. Null if there is no such slot, or it has no batch.
static RemoteSlot *read_busy_slot(RemoteSlots *slots, size_t rank, Wire *message) {
    const RemoteRank *peer = &slots->peers[rank];
    size_t index = (size_t)wire_number(message);
    if (index >= peer->slot_count || peer->slots[index].claim_count == 0) {
        return NULL;
    }
    return &peer->slots[index];
}

// A file that cannot be loaded is sent without its bytes. Otherwise the worker would wait for it
// forever; this way it fails and gives its batch back.
static bool supply_one(RemoteSlots *slots, size_t rank, const Need *need) {
    Worker *collector = slots->collector;
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_SUPPLY);
    wire_put_number(&message, need->program != NULL);
    wire_put_digest(&message, need_digest(need));
    bool loaded = false;
    if (need->program) {
        loaded = program_pack(need->program, &message, &collector->error);
    } else if (blob_load(collector, need->blob, &collector->input)) {
        buffer_add(&message, buffer_slice(&collector->input.bytes));
        loaded = true;
    }
    transport_send(slots->transport, rank, &message);
    return loaded;
}

bool remote_slots_supply(RemoteSlots *slots, size_t rank, Wire *message) {
    const RemoteSlot *slot = read_busy_slot(slots, rank, message);
    bool supplied = true;
    while (message->rest.size) {
        size_t index = (size_t)wire_number(message);
        if (!slot || index >= slot->batch.need_count) {
            return remote_job_garbled(slots->collector);
        }
        supplied &= supply_one(slots, rank, &slot->batch.needs[index]);
    }
    return supplied;
}

// As many jobs as would take BATCH_TIME at the last batch's pace. The size grows by steps, since a
// few quick jobs say little about the next thousand.
static size_t next_batch_size(size_t done, int64_t busy_us) {
    size_t fitting = (size_t)((int64_t)done * BATCH_TIME / MAX(busy_us, 1));
    return MIN(MIN(fitting, BATCH_GROWTH * done), LARGEST_BATCH);
}

bool remote_slots_collect(RemoteSlots *slots, const WorkSource *source, size_t rank, Wire *message,
                          bool send_more) {
    Worker *collector = slots->collector;
    RemoteSlot *slot = read_busy_slot(slots, rank, message);
    if (!slot) {
        return remote_job_garbled(collector);
    }
    bool accepted = !message_take_error(message, rank, slots->peers[rank].host, &collector->error);
    collector->tally.runs += wire_number(message);
    collector->tally.bytes += wire_number(message);
    int64_t busy_us = wire_number(message);
    collector->tally.busy_us += busy_us;
    size_t done = 0;
    for (; accepted && message->rest.size && done < slot->claim_count; done++) {
        arena_reset(&collector->scratch);
        accepted = source->accept(collector, source->context, slot->claims[done],
                                  &(Wire){wire_bytes(message), false});
    }
    for (size_t i = done; i < slot->claim_count && source->release; i++) {
        source->release(source->context, slot->claims[i]);
    }
    bool stopped_early = done < slot->claim_count;
    if (stopped_early) {
        // The slot goes back to the row of the first job that it left undone.
        slot->claimant.has_row = true;
        slot->claimant.row = slot->claims[done].row;
    }
    engine_advance(collector, done);
    slot->next_size = next_batch_size(done, busy_us);
    slot->claim_count = 0;
    slots->outstanding--;
    if (accepted && send_more) {
        send_batch(slots, source, rank, slot);
    }
    if (accepted && send_more && stopped_early) {
        // The jobs that came back may be enough for slots that had run out of work.
        remote_slots_fill(slots, source);
    }
    return accepted;
}

void remote_slots_free(RemoteSlots *slots) {
    for (size_t rank = 1; rank < slots->rank_count; rank++) {
        for (size_t i = 0; i < slots->peers[rank].slot_count; i++) {
            arena_free(&slots->peers[rank].slots[i].batch.arena);
            buffer_free(&slots->peers[rank].slots[i].batch.bytes);
        }
    }
}
