// The search for a smaller failing input. shrink_sizes.c drops things and shrink_values.c lowers
// values. A step is taken only if it makes the input simpler, so the search ends.
#pragma once

#include "grammar/edit/edit.h"

enum { SHRINK_MEMORY = 4096 };

typedef struct {
    const Region *region;
    const Rules *rules;
    ShrinkTest *test;
    void *context;
    const Input *best;
    Arena kept;    // holds `best`
    Arena trial;   // holds the candidate
    Arena work;    // holds the draft
    size_t pieces; // coarse steps come first: for now nothing is split into more parts than this
    bool skipped;  // there are finer steps
    bool improved;
    bool stopped;
    size_t wasted;                    // values built for nothing since the test was last asked
    uint64_t rejected[SHRINK_MEMORY]; // hashes of recent candidates
} Shrinker;

// A draft of the best input so far. The last one is gone.
Draft shrink_draft(Shrinker *shrinker);
// Whether the draft gives a valid, simpler input that still fails, which is then the best.
bool shrink_offer(Shrinker *shrinker, Draft *draft);
// Whether `count` things may be tried in parts of `size` now.
bool shrink_allows(Shrinker *shrinker, size_t count, size_t size);
// Whether to go on with the present kind of step.
bool shrink_goes_on(const Shrinker *shrinker);
// The simplest value of a variable: the one nearest to zero.
int64_t shrink_target(const Rules *rules, int variable);

// shrink_sizes.c: drops cases, rows, elements and characters, or with `labels` renumbers vertices.
void shrink_sizes(Shrinker *shrinker, bool labels);

// shrink_values.c
void shrink_numbers(Shrinker *shrinker, int variable);
void shrink_letters(Shrinker *shrinker, int variable);
