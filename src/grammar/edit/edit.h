// An edit to an input on its way to becoming a candidate for shrinking. The draft has the passes of
// its source; building it leaves out those marked, and those for which the counts have no room.
#pragma once

#include "grammar/solve/rules.h"

// Positions within a count, from 0: those to drop, or two to swap.
typedef struct {
    int64_t start;
    int64_t size;
    int64_t swapped[2];
} Cut;

typedef struct {
    Arena *arena; // for the draft alone
    const Rules *rules;
    Input input;
    Set copied; // the columns that are no longer the source's
    bool *dropped[SCOPE_LIMIT];
    Cut cut;
    // The counts that the cut applies to, within one pass of a scope.
    Set counts;
    int scope;
    size_t pass;
} Draft;

// What becomes of values that number the things dropped.
typedef enum {
    REFERENCES_DROP, // their rows go too
    REFERENCES_MOVE, // they move to a neighbour
    REFERENCES_STAY, // they are only kept in range
    REFERENCES_COUNT,
} References;

// draft.c
Draft draft_new(Arena *arena, const Rules *rules, const Input *source);
// A column that may be written to. A string's letters are still the source's.
Column *draft_column(Draft *draft, int variable);
// A string's letters, which may be written to.
char *draft_text(Draft *draft, int variable, size_t pass);
void draft_mark(Draft *draft, int scope, size_t pass);
// The passes of a scope within the draft's pass.
Group draft_passes(const Draft *draft, int scope);
// Gives the values the lowest ones from `base` on that keep their order and their ties.
void draft_compress(Draft *draft, int variable, int64_t *values, size_t count, int64_t base);
// A new input that shares nothing, with values moved into range; null if a count has grown.
// It may still break facts.
Input *draft_build(Draft *draft, Arena *arena);

// draft_cut.c
// A size and the sizes that the facts equate with it.
Set draft_family(const Rules *rules, int variable);
// The variables whose values are positions within these counts, vertices included.
Set draft_references(const Rules *rules, Set counts);
// Drops the things in the cut, or swaps them if its size is 0. False if that cannot be done.
bool draft_cut(Draft *draft, References references);
