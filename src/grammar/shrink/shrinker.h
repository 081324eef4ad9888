// The search for a smaller failing input. shrink_sizes.c drops things and shrink_values.c lowers
// values. A step is taken only if it makes the input simpler, so the search ends.
#pragma once

#include "grammar/edit/edit.h"

enum { SHRINK_MEMORY = 4096, SHRINK_MOST_AHEAD = 256 };

// The candidates that are expected next; see look_ahead.c.
typedef struct {
    bool rehearsing; // candidates are collected, and none is accepted
    size_t wanted;
    size_t tries_left;
    uint64_t hashes[SHRINK_MOST_AHEAD];
    size_t count;
    size_t rejected; // of them, from the first
    size_t next;
} LookAhead;

struct Shrinker {
    const Region *region;
    const Rules *rules;
    const ShrinkJudge *judge;
    const Input *best;
    Arena kept;    // holds `best`
    Arena trial;   // holds the candidate
    Arena work;    // holds the edit
    size_t pieces; // the most parts that a list is split into for now: coarse steps come first
    bool skipped;  // a step was left out for being finer than that
    bool improved;
    bool stopped;
    size_t wasted;                    // values built for nothing since the test was last asked
    uint64_t rejected[SHRINK_MEMORY]; // hashes of recent candidates
    size_t rejections;                // since the last step that helped
    LookAhead ahead;
};

// Starts an edit of the best input so far. This frees the previous edit.
InputEdit shrink_new_edit(Shrinker *shrinker);
// Whether the edit gives a valid, simpler input that still fails, which is then the best.
bool shrink_offer(Shrinker *shrinker, InputEdit *edit);
// Whether `count` things may be tried in parts of `size` now.
bool shrink_allows(Shrinker *shrinker, size_t count, size_t size);
// Whether to go on with the present kind of step.
bool shrink_goes_on(const Shrinker *shrinker);
// The simplest value of a variable: the one nearest to zero.
int64_t shrink_target(const Rules *rules, int variable);

// look_ahead.c

// One turn of a loop. It may be run twice, so it changes nothing except through shrink_offer.
typedef void ShrinkStep(void *context, size_t index);
// Takes the steps in order, for as long as shrink_goes_on.
void shrink_each(Shrinker *shrinker, size_t count, ShrinkStep *step, void *context);

// shrink_sizes.c: drops cases, rows, elements and characters, or with `labels` renumbers vertices.
void shrink_sizes(Shrinker *shrinker, bool labels);

// shrink_values.c
void shrink_numbers(Shrinker *shrinker, int variable);
void shrink_letters(Shrinker *shrinker, int variable);
