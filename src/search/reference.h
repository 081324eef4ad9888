// Gets the answer to a stress test's input from its reference solutions: the trusted one, and
// where that gives none, the fallback.
//
// The trusted solution is usually a naive one, which cannot finish larger inputs. So that waiting
// for it does not use up the search, each worker gives it a budget of time, which depends on the
// input's size and on how much time it has wasted so far.
#pragma once

#include "search/setup.h"

// What one worker has learnt of the trusted solution's speed. Starts zeroed.
typedef struct {
    bool unhurried; // if there is no fallback, always wait for it as long as for a main solution
    int64_t started_at;      // when it was first asked
    int64_t wasted_us;       // on runs that it did not finish
    int64_t fastest_us;      // of the runs that it did finish; 0 before the first
    int64_t first_budget_us; // until it has finished one; doubles each time that it has not
} ReferenceBudget;

typedef enum { ANSWER_NONE, ANSWER_BY_TRUSTED, ANSWER_BY_FALLBACK } AnswerSource;

// Answers the input in the worker's input buffer, into its answer buffer, which is left empty if
// neither solution finishes. Fails through `worker->error`.
bool reference_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      AnswerSource *source);
