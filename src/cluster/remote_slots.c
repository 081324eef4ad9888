#include "cluster/remote_slots.h"

enum { LARGEST_BATCH = 1024, GROWTH = 4, BATCH_BYTES = 16 << 20 };

static void write_needs(const Parcel *parcel, Buffer *out) {
    wire_put_number(out, (int64_t)parcel->need_count);
    for (size_t i = 0; i < parcel->need_count; i++) {
        const Need *need = &parcel->needs[i];
        wire_put_number(out, need->program != NULL);
        wire_put_digest(out,
                        need->program ? program_info(need->program)->digest : need->blob->digest);
        wire_put_number(out, need->program ? 0 : (int64_t)need->blob->size);
    }
}

// Each order is a field of its own, so that a batch can be cut short between any two.
static void pack_orders(Roster *roster, const Feed *feed, Seat *seat, Buffer *orders) {
    Worker *clerk = roster->clerk;
    Parcel *parcel = &seat->parcel;
    size_t bytes = 0;
    for (Claim claim; seat->claim_count < MAX(seat->next_size, 1) && bytes < BATCH_BYTES &&
                      feed->claim(feed->context, &seat->claimant, &claim);) {
        size_t known = parcel->need_count;
        *ARENA_PUSH(&parcel->arena, seat->claims, seat->claim_count) = claim;
        arena_reset(&clerk->scratch);
        parcel->bytes.size = 0;
        feed->describe(clerk, feed->context, claim, parcel);
        wire_put_bytes(orders, buffer_slice(&parcel->bytes));
        for (; known < parcel->need_count; known++) {
            bytes += parcel->needs[known].blob ? parcel->needs[known].blob->size : 0;
        }
    }
    engine_advance(clerk, seat->claimant.passed);
    seat->claimant.passed = 0;
}

static void deal(Roster *roster, const Feed *feed, size_t rank, Seat *seat) {
    Parcel *parcel = &seat->parcel;
    SCOPED_BUFFER Buffer orders = {0};
    arena_reset(&parcel->arena);
    parcel->need_count = 0;
    pack_orders(roster, feed, seat, &orders);
    if (seat->claim_count == 0) {
        return;
    }
    parcel->bytes.size = 0;
    if (feed->preface) {
        feed->preface(feed->context, parcel);
    }
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_BATCH);
    wire_put_number(&message, seat - roster->peers[rank].seats);
    wire_put_number(&message, feed->kind);
    wire_put_number(&message, feed->release != NULL);
    write_needs(parcel, &message);
    wire_put_bytes(&message, buffer_slice(&parcel->bytes));
    buffer_add(&message, buffer_slice(&orders));
    transport_send(roster->transport, rank, &message);
    roster->outstanding++;
}

void roster_deal(Roster *roster, const Feed *feed) {
    for (size_t rank = 1; rank < roster->rank_count; rank++) {
        const Peer *peer = &roster->peers[rank];
        for (Seat *seat = peer->seats; seat && seat < peer->seats + peer->seat_count; seat++) {
            if (seat->claim_count > 0) {
                continue;
            }
            seat->claimant = (Claimant){0};
            seat->next_size = 1;
            deal(roster, feed, rank, seat);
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
    Worker *clerk = roster->clerk;
    Buffer message = {0};
    wire_put_number(&message, MESSAGE_SUPPLY);
    wire_put_number(&message, need->program != NULL);
    wire_put_digest(&message,
                    need->program ? program_info(need->program)->digest : need->blob->digest);
    bool loaded = need->program ? program_pack(need->program, &message, &clerk->error)
                                : blob_load(clerk, need->blob, &clerk->input);
    if (loaded && !need->program) {
        buffer_add(&message, buffer_slice(&clerk->input.bytes));
    }
    transport_send(roster->transport, rank, &message);
    return loaded;
}

bool roster_supply(Roster *roster, size_t rank, Wire *message) {
    const Seat *seat = seat_of(roster, rank, message);
    bool supplied = true;
    while (message->rest.size) {
        size_t index = (size_t)wire_number(message);
        if (!seat || index >= seat->parcel.need_count) {
            return feed_garbled(roster->clerk);
        }
        supplied &= supply_one(roster, rank, &seat->parcel.needs[index]);
    }
    return supplied;
}

static size_t size_for_next(size_t done, int64_t busy_us) {
    size_t fitting = (size_t)((int64_t)done * BATCH_TIME / MAX(busy_us, 1));
    return MIN(MIN(fitting, GROWTH * done), LARGEST_BATCH);
}

bool roster_collect(Roster *roster, const Feed *feed, size_t rank, Wire *message, bool more) {
    Worker *clerk = roster->clerk;
    Seat *seat = seat_of(roster, rank, message);
    if (!seat) {
        return feed_garbled(clerk);
    }
    bool sound = !message_take_error(message, rank, roster->peers[rank].host, &clerk->error);
    clerk->tally.runs += wire_number(message);
    clerk->tally.bytes += wire_number(message);
    int64_t busy_us = wire_number(message);
    clerk->tally.busy_us += busy_us;
    size_t done = 0;
    for (; sound && message->rest.size && done < seat->claim_count; done++) {
        arena_reset(&clerk->scratch);
        sound = feed->accept(clerk, feed->context, seat->claims[done],
                             &(Wire){wire_bytes(message), false});
    }
    for (size_t i = done; i < seat->claim_count && feed->release; i++) {
        feed->release(feed->context, seat->claims[i]);
    }
    bool cut = done < seat->claim_count;
    if (cut) {
        seat->claimant.lane_after = seat->claims[done].lane + 1;
    }
    engine_advance(clerk, done);
    seat->next_size = size_for_next(done, busy_us);
    seat->claim_count = 0;
    roster->outstanding--;
    if (sound && more) {
        deal(roster, feed, rank, seat);
    }
    if (sound && more && cut) {
        roster_deal(roster, feed);
    }
    return sound;
}

void roster_free(Roster *roster) {
    for (size_t rank = 1; rank < roster->rank_count; rank++) {
        for (size_t i = 0; i < roster->peers[rank].seat_count; i++) {
            arena_free(&roster->peers[rank].seats[i].parcel.arena);
            buffer_free(&roster->peers[rank].seats[i].parcel.bytes);
        }
    }
}
