// How an input's values are stored: a column for each variable, with a value for each pass.
#pragma once

#include "grammar/input.h"
#include "grammar/model/model.h"

typedef struct {
    int64_t *values;    // one for each pass; of a string, the length
    const char **texts; // of a string
    int64_t low;        // of the values that exist; low > high if none does
    int64_t high;
} Column;

// How many passes a scope has, and how they are divided into groups.
typedef struct {
    size_t passes;
    size_t *starts; // the first pass within each pass of the parent, and then `passes`
} Extent;

struct Input {
    const Grammar *grammar;
    Column *columns;
    Extent *extents;
    size_t size;
};

// The passes from `start` to before `end`.
typedef struct {
    size_t start;
    size_t end;
} Group;

// An input without columns, in which only the root has a pass.
Input *input_new(Arena *arena, const Grammar *grammar);
// Gives a variable an unfilled column for the passes of its scope.
Column *input_add_column(Arena *arena, Input *input, int variable);
// Works out the size and each column's least and greatest value.
void input_finish(Input *input);

// How many groups a scope has: one for each pass of its parent.
static inline size_t input_group_count(const Input *input, int scope) {
    return scope == ROOT ? 1 : input->extents[input->grammar->scopes[scope].parent].passes;
}

static inline Group input_group(const Input *input, int scope, size_t index) {
    const size_t *starts = input->extents[scope].starts;
    return (Group){starts[index], starts[index + 1]};
}

// The passes of `inner` within one pass of a scope that encloses it.
Group input_passes_within(const Input *input, int inner, int outer, size_t pass);

static inline Slice column_text(const Column *column, size_t pass) {
    return column->texts ? (Slice){column->texts[pass], (size_t)column->values[pass]}
                         : slice_of("");
}

// Orders two values of a column, numbers by size and strings as in a dictionary.
int column_compare(const Column *column, size_t a, size_t b);
