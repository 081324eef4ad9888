#include "engine/queue.h"

#include "base/atomic.h"

typedef struct {
    LanePlan plan;
    atomic_bool *taken;
    atomic_size_t *first_zero; // per subtask
    atomic_size_t next;
    atomic_size_t claimants;
    char apart[128]; // keeps neighbouring lanes' counters off one cache line
} LaneState;

struct Queue {
    LaneState *lanes;
    size_t count;
    atomic_size_t unowned; // the first lane that no one has had
};

Queue *queue_new(Arena *arena, const LanePlan *lanes, size_t count) {
    Queue *queue = ARENA_NEW(arena, Queue, 1);
    queue->lanes = ARENA_NEW(arena, LaneState, count);
    queue->count = count;
    for (size_t i = 0; i < count; i++) {
        LaneState *lane = &queue->lanes[i];
        lane->plan = lanes[i];
        lane->taken = ARENA_NEW(arena, atomic_bool, lanes[i].test_count);
        lane->first_zero = ARENA_NEW(arena, atomic_size_t, lanes[i].subtask_count);
        for (size_t s = 0; s < lanes[i].subtask_count; s++) {
            atomic_init(&lane->first_zero[s], SIZE_MAX);
        }
    }
    return queue;
}

bool queue_is_skipped(const Queue *queue, Claim claim) {
    const LaneState *lane = &queue->lanes[claim.lane];
    const SubtaskSet *counted_in = &lane->plan.counted_in[claim.test];
    for (size_t s = 0; s < lane->plan.subtask_count; s++) {
        if (subtasks_have(counted_in, s) && atomic_load(&lane->first_zero[s]) >= claim.test) {
            return false;
        }
    }
    return !subtasks_empty(counted_in);
}

bool queue_can_skip(const Queue *queue, Claim claim) {
    const LanePlan *plan = &queue->lanes[claim.lane].plan;
    return subtasks_overlap(&plan->counted_in[claim.test], &plan->fragile);
}

void queue_record(Queue *queue, Claim claim, bool zero) {
    LaneState *lane = &queue->lanes[claim.lane];
    atomic_store_explicit(&lane->taken[claim.test], true, memory_order_relaxed);
    for (size_t s = 0; zero && s < lane->plan.subtask_count; s++) {
        if (subtasks_have(&lane->plan.counted_in[claim.test], s) &&
            subtasks_have(&lane->plan.fragile, s)) {
            atomic_lower(&lane->first_zero[s], claim.test);
        }
    }
}

void queue_release(Queue *queue, Claim claim) {
    LaneState *lane = &queue->lanes[claim.lane];
    atomic_store(&lane->taken[claim.test], false);
    atomic_lower(&lane->next, claim.test);
}

static bool claim_in_lane(Queue *queue, Claimant *claimant, Claim *claim) {
    claim->lane = claimant->lane_after - 1;
    LaneState *lane = &queue->lanes[claim->lane];
    while ((claim->test = atomic_fetch_add(&lane->next, 1)) < lane->plan.test_count) {
        if (atomic_exchange(&lane->taken[claim->test], true)) {
            continue;
        }
        if (!queue_is_skipped(queue, *claim)) {
            return true;
        }
        claimant->passed++;
    }
    return false;
}

// The index plus 1 of the lane with most tests left for each worker in it, or 0.
static size_t neediest_lane(Queue *queue) {
    size_t best = 0;
    double most = 0;
    for (size_t i = 0; i < queue->count; i++) {
        LaneState *lane = &queue->lanes[i];
        size_t next = atomic_load(&lane->next);
        size_t left = lane->plan.test_count - MIN(next, lane->plan.test_count);
        double each = (double)left / (double)(atomic_load(&lane->claimants) + 1);
        if (each > most) {
            most = each;
            best = i + 1;
        }
    }
    return best;
}

bool queue_claim(Queue *queue, Claimant *claimant, Claim *claim) {
    while (!claimant->lane_after || !claim_in_lane(queue, claimant, claim)) {
        size_t fresh = atomic_fetch_add(&queue->unowned, 1);
        claimant->lane_after = fresh < queue->count ? fresh + 1 : neediest_lane(queue);
        if (!claimant->lane_after) {
            return false;
        }
        atomic_fetch_add(&queue->lanes[claimant->lane_after - 1].claimants, 1);
    }
    return true;
}
