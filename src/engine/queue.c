#include "engine/queue.h"

#include "base/atomic.h"

typedef struct {
    QueueRow plan;
    atomic_bool *taken;        // per test
    atomic_size_t *first_zero; // per subtask: its first test with no credit, or SIZE_MAX
    atomic_size_t next;        // the test to try next
    atomic_size_t claimants;   // how many workers have joined the row
    char padding[128];         // keeps the counters of neighbouring rows on different cache lines
} RowState;

struct Queue {
    RowState *rows;
    size_t count;
    atomic_size_t next_unstarted; // the first row that no worker has taken
};

Queue *queue_new(Arena *arena, const QueueRow *rows, size_t count) {
    Queue *queue = ARENA_NEW(arena, Queue, 1);
    queue->rows = ARENA_NEW(arena, RowState, count);
    queue->count = count;
    for (size_t i = 0; i < count; i++) {
        RowState *row = &queue->rows[i];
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
    const RowState *row = &queue->rows[claim.row];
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
    return subtasks_overlap(&plan->counted_in[claim.test], &plan->all_or_nothing);
}

void queue_record(Queue *queue, Claim claim, bool zero) {
    RowState *row = &queue->rows[claim.row];
    atomic_store_explicit(&row->taken[claim.test], true, memory_order_relaxed);
    for (size_t s = 0; zero && s < row->plan.subtask_count; s++) {
        if (subtasks_have(&row->plan.counted_in[claim.test], s) &&
            subtasks_have(&row->plan.all_or_nothing, s)) {
            atomic_lower(&row->first_zero[s], claim.test);
        }
    }
}

void queue_release(Queue *queue, Claim claim) {
    RowState *row = &queue->rows[claim.row];
    atomic_store(&row->taken[claim.test], false);
    atomic_lower(&row->next, claim.test);
}

void queue_hold_row(Queue *queue, size_t row) {
    atomic_store(&queue->rows[row].next, queue->rows[row].plan.test_count);
}

void queue_open_row(Queue *queue, size_t row) {
    atomic_store(&queue->rows[row].next, 0);
}

static bool claim_in_row(Queue *queue, Claimant *claimant, Claim *claim) {
    claim->row = claimant->row;
    RowState *row = &queue->rows[claim->row];
    for (;;) {
        claim->test = atomic_fetch_add(&row->next, 1);
        if (claim->test >= row->plan.test_count) {
            return false;
        }
        bool already_taken = atomic_exchange(&row->taken[claim->test], true);
        if (already_taken) {
            continue;
        }
        if (!queue_is_skipped(queue, *claim)) {
            return true;
        }
        claimant->skipped++;
    }
}

// The row with the most tests left for each worker in it, or SIZE_MAX if all are finished.
static size_t fullest_row(Queue *queue) {
    size_t best = SIZE_MAX;
    double most = 0;
    for (size_t i = 0; i < queue->count; i++) {
        RowState *row = &queue->rows[i];
        size_t next = atomic_load(&row->next);
        size_t left = row->plan.test_count - MIN(next, row->plan.test_count);
        double each = (double)left / (double)(atomic_load(&row->claimants) + 1);
        if (each > most) {
            most = each;
            best = i;
        }
    }
    return best;
}

static bool join_another_row(Queue *queue, Claimant *claimant) {
    size_t row = atomic_fetch_add(&queue->next_unstarted, 1);
    if (row >= queue->count) {
        row = fullest_row(queue);
    }
    claimant->has_row = row != SIZE_MAX;
    if (claimant->has_row) {
        claimant->row = row;
        atomic_fetch_add(&queue->rows[row].claimants, 1);
    }
    return claimant->has_row;
}

bool queue_claim(Queue *queue, Claimant *claimant, Claim *claim) {
    do {
        if (claimant->has_row && claim_in_row(queue, claimant, claim)) {
            return true;
        }
    } while (join_another_row(queue, claimant));
    return false;
}
