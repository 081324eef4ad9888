// The one dynamic queue of runs. A lane is one solution's tests, in order. A worker keeps to a lane
// of its own while there are lanes to go round, so that it learns of a failure before it runs the
// tests that the failure makes pointless; after that, workers share the lanes with most left.
// Nothing here locks, and nothing here runs a program.
#pragma once

#include "base/arena.h"
#include "problem/subtask_set.h"

typedef struct Queue Queue;

typedef struct {
    size_t test_count;
    size_t subtask_count;
    const SubtaskSet *counted_in; // per test; a test that counts nowhere is never skipped
    SubtaskSet fragile;           // the subtasks that one zero result settles
} QueueRow;

typedef struct {
    size_t row;
    size_t test;
} Claim;

// Where one claimant has got to. Starts zeroed.
typedef struct {
    size_t row_after; // its lane's index plus 1
    size_t passed;    // tests that it has stepped over as skipped, for progress reports
} Claimant;

Queue *queue_new(Arena *arena, const QueueRow *rows, size_t count);
// Takes the next test worth running. False when there is none.
bool queue_claim(Queue *queue, Claimant *claimant, Claim *claim);
// Gives back a test that was claimed but not run.
void queue_release(Queue *queue, Claim claim);
// Notes a test's result, whether it was claimed or known beforehand.
void queue_record(Queue *queue, Claim claim, bool zero);
// Whether, by the results so far, earlier tests have settled every subtask that this one counts in.
// A test that ran ahead of such a failure is skipped all the same, as it would be on one worker.
bool queue_is_skipped(const Queue *queue, Claim claim);
// Whether a zero on this test could make later ones skipped.
bool queue_can_skip(const Queue *queue, Claim claim);
