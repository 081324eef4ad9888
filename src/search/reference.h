// Gets the answers to a stress test's inputs from its reference solutions: the trusted one, and
// where that gives none, the fallback.
//
// The trusted solution is usually a naive one, which cannot finish larger inputs. So that waiting
// for it does not use up the search, each worker gives it a budget of time, which depends on the
// input's size and on how much time it has wasted so far.
#pragma once

#include "search/setup.h"

// The trusted solution's speed when it is run in one way.
typedef struct {
    int64_t fastest_us;      // of the runs that it did finish; 0 before the first
    int64_t first_budget_us; // until it has finished one; doubles each time that it has not
} ReferencePace;

// What one worker has learnt of the trusted solution's speed. Starts zeroed.
typedef struct {
    bool unhurried; // if there is no fallback, always wait for it as long as for a main solution
    int64_t started_at; // when it was first asked
    int64_t asked;      // for so many inputs
    // On runs that it did not finish. Tiny inputs have an account of their own, so that they do not
    // lose their answers to what is wasted on larger ones.
    int64_t wasted_on_tiny_us;
    int64_t wasted_on_others_us;
    ReferencePace ordinary;
    ReferencePace batched;
} ReferenceBudget;

typedef enum { ANSWER_NONE, ANSWER_BY_TRUSTED, ANSWER_BY_FALLBACK } AnswerSource;

typedef struct {
    AnswerSource source;
    bool unconfirmed; // it comes from a fast run
    Slice text;       // its `data` is null if there is none
} Answer;

// These fail through `worker->error`.

// Answers the input in the worker's input buffer by ordinary runs, into its answer buffer, which is
// left empty if neither solution finishes.
bool reference_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      AnswerSource *source);
// Answers many inputs, by fast runs where the solutions have them.
bool reference_answer_all(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                          const Slice *inputs, size_t count, Arena *arena, Answer *answers);
// Whether an ordinary run gives the same answer. If not, that solution's fast runs are ended.
bool reference_confirm(Worker *worker, const StressSetup *setup, Slice input, const Answer *answer,
                       bool *same);
