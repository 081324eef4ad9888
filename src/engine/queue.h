// Decides which run each worker does next. A row is one solution's tests, in order.
//
// Each worker takes a row of its own while there are enough rows. It then sees a test fail before
// it starts the later tests of that subtask, and can skip them. When every row has been started, a
// free worker joins the row that has the most tests left for each worker.
//
// Nothing here takes a lock or runs a program.
#pragma once

#include "base/arena.h"
#include "problem/subtask_set.h"

typedef struct Queue Queue;

typedef struct {
    size_t test_count;
    size_t subtask_count;
    const SubtaskSet *counted_in; // per test; a test that counts nowhere is never skipped
    // The all-or-nothing subtasks: one test with no credit makes their score 0.
    SubtaskSet all_or_nothing;
} QueueRow;

// One solution on one test.
typedef struct {
    size_t row;
    size_t test;
} Claim;

// One worker's place in the queue. Starts zeroed.
typedef struct {
    bool has_row;
    size_t row;     // that it takes tests from
    size_t skipped; // tests that it has stepped over, for progress reports
} Claimant;

Queue *queue_new(Arena *arena, const QueueRow *rows, size_t count);
// Takes the next test worth running. False when there is none.
bool queue_claim(Queue *queue, Claimant *claimant, Claim *claim);
// Gives back a test that was claimed but not run.
void queue_release(Queue *queue, Claim claim);
// Keeps a row's tests from being claimed until queue_open_row. Call it before any claim.
void queue_hold_row(Queue *queue, size_t row);
void queue_open_row(Queue *queue, size_t row);
// Records that a test is done, whether it was run now or its result was stored. `zero` says that it
// got no credit.
void queue_record(Queue *queue, Claim claim, bool zero);
// Whether every subtask that the test counts in has already scored 0 on an earlier test. This holds
// even if the test has been run meanwhile, so that the report is the same for any number of
// workers.
bool queue_is_skipped(const Queue *queue, Claim claim);
// Whether a zero on this test could cause later tests to be skipped.
bool queue_can_skip(const Queue *queue, Claim claim);
