// A change to a parsed input. An edit starts as a view of its source, and copies a column when it
// is first written to. Building it gives a new input without the passes that were marked, or that
// the lowered counts have no room for.
#pragma once

#include "grammar/solve/rules.h"

// Some of the things that a count counts, numbered from 0: `size` of them from `start` to drop or,
// if `size` is 0, two to swap.
typedef struct {
    int64_t start;
    int64_t size;
    int64_t swapped[2];
} Cut;

typedef struct {
    Arena *arena; // for the edit alone
    const Rules *rules;
    Input input;
    Set copied; // the columns that are no longer the source's
    bool *dropped[SCOPE_LIMIT];
    Cut cut;
    // The counts that the cut applies to, within one pass of a scope.
    Set counts;
    int scope;
    size_t pass;
    // A raised count is met by repeating the pass at the cut's start, and `added` then holds the
    // last such copy in each scope that grew.
    bool grows;
    size_t added[SCOPE_LIMIT];
    bool exact; // no value is moved into range
} InputEdit;

// What becomes of an index or a vertex number that refers to something dropped.
typedef enum {
    REFERENCES_DROP, // their rows go too
    REFERENCES_MOVE, // they move to a neighbour
    REFERENCES_STAY, // they are only kept in range
    REFERENCES_COUNT,
} References;

// edit.c
InputEdit edit_new(Arena *arena, const Rules *rules, const Input *source);
// A column that may be written to. A string's letters are still the source's.
Column *edit_column(InputEdit *edit, int variable);
// A string's letters, which may be written to.
char *edit_text(InputEdit *edit, int variable, size_t pass);
void edit_mark(InputEdit *edit, int scope, size_t pass);
// The passes of a scope that lie within the pass that the cut applies to.
Group edit_passes(const InputEdit *edit, int scope);
// Replaces the values with the lowest allowed ones from `base` on, keeping their order and their
// ties: 7 30 7 becomes 1 2 1.
void edit_compress(InputEdit *edit, int variable, int64_t *values, size_t count, int64_t base);
// A new input that shares nothing, with values moved into range; null if a count has grown
// without `grows`. It may still break facts.
Input *edit_build(InputEdit *edit, Arena *arena);

// cut.c
// A size and the sizes that the facts equate with it.
Set edit_equal_sizes(const Rules *rules, int variable);
// The variables whose values are positions within these counts, vertices included.
Set edit_references(const Rules *rules, Set counts);
// Drops the things in the cut, or swaps them if its size is 0. False if that cannot be done.
bool edit_cut(InputEdit *edit, References references);
