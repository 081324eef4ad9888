#include "engine/queue.h"

#include "base/atomic.h"

typedef struct {
    QueueRow plan;
    atomic_bool *taken;
    atomic_size_t *first_zero; // per subtask
    atomic_size_t next;
    atomic_size_t claimants;
    char apart[128]; // keeps neighbouring lanes' counters off one cache line
} LaneState;

struct Queue {
    LaneState *rows;
    size_t count;
    atomic_size_t unowned; // the first lane that no one has had
};

Queue *queue_new(Arena *arena, const QueueRow *rows, size_t count) {
    Queue *queue = ARENA_NEW(arena, Queue, 1);
    queue->rows = ARENA_NEW(arena, LaneState, count);
    queue->count = count;
    for (size_t i = 0; i < count; i++) {
        LaneState *row = &queue->rows[i];
        row->plan = rows[i];
        row->taken = ARENA_NEW(arena, atomic_bool, rows[i].test_count);
        row->first_zero = ARENA_NEW(arena, atomic_size_t, rows[i].subtask_count);
        for (size_t s = 0; s < rows[i].subtask_count; s++) {
            atomic_init(&row->first_zero[s], SIZE_MAX);
        }
    }
    return queue;
}

bool queue_is_skipped(const Queue *queue, Claim claim) {
    const LaneState *row = &queue->rows[claim.row];
    const SubtaskSet *counted_in = &row->plan.counted_in[claim.test];
    for (size_t s = 0; s < row->plan.subtask_count; s++) {
        if (subtasks_have(counted_in, s) && atomic_load(&row->first_zero[s]) >= claim.test) {
            return false;
        }
    }
    return !subtasks_empty(counted_in);
}

bool queue_can_skip(const Queue *queue, Claim claim) {
    const QueueRow *plan = &queue->rows[claim.row].plan;
    return subtasks_overlap(&plan->counted_in[claim.test], &plan->fragile);
}

void queue_record(Queue *queue, Claim claim, bool zero) {
    LaneState *row = &queue->rows[claim.row];
    atomic_store_explicit(&row->taken[claim.test], true, memory_order_relaxed);
    for (size_t s = 0; zero && s < row->plan.subtask_count; s++) {
        if (subtasks_have(&row->plan.counted_in[claim.test], s) &&
            subtasks_have(&row->plan.fragile, s)) {
            atomic_lower(&row->first_zero[s], claim.test);
        }
    }
}

void queue_release(Queue *queue, Claim claim) {
    LaneState *row = &queue->rows[claim.row];
    atomic_store(&row->taken[claim.test], false);
    atomic_lower(&row->next, claim.test);
}

static bool claim_in_lane(Queue *queue, Claimant *claimant, Claim *claim) {
    claim->row = claimant->row_after - 1;
    LaneState *row = &queue->rows[claim->row];
    while ((claim->test = atomic_fetch_add(&row->next, 1)) < row->plan.test_count) {
        if (atomic_exchange(&row->taken[claim->test], true)) {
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
        LaneState *row = &queue->rows[i];
        size_t next = atomic_load(&row->next);
        size_t left = row->plan.test_count - MIN(next, row->plan.test_count);
        double each = (double)left / (double)(atomic_load(&row->claimants) + 1);
        if (each > most) {
            most = each;
            best = i + 1;
        }
    }
    return best;
}

bool queue_claim(Queue *queue, Claimant *claimant, Claim *claim) {
    while (!claimant->row_after || !claim_in_lane(queue, claimant, claim)) {
        size_t fresh = atomic_fetch_add(&queue->unowned, 1);
        claimant->row_after = fresh < queue->count ? fresh + 1 : neediest_lane(queue);
        if (!claimant->row_after) {
            return false;
        }
        atomic_fetch_add(&queue->rows[claimant->row_after - 1].claimants, 1);
    }
    return true;
}
