// Counts in the rows and columns of a grid: what the fact and the mending of a grid share.
#pragma once

#include "grammar/generate/text_draft.h"

typedef enum { ROWS, COLUMNS } Lines;

// The fact's details.
typedef struct {
    Letters letters;
    bool of_columns;
} Counted;

static inline const Counted *counted_by(const Fact *fact) {
    return (const Counted *)(const void *)fact->details.data;
}

// One set of characters in a grid: how many each row and each column has, and may have.
typedef struct {
    const Letters *letters;
    int64_t *counts[2];
    Range allowed[2];
} LineCounts;

// The length of the longest row.
size_t grid_width(const Column *column, Group rows);
// Counts the characters, and allows any number of them.
LineCounts line_counts_new(Arena *arena, const Column *column, Group rows, const Letters *letters);
// Rewrites the grid so that it meets all the facts of this one's kind.
void grid_lines_mend(TextDraft *draft, const Fact *fact);
