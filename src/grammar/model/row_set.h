// A hash set of rows, to find one that repeats the values of an earlier row.
#pragma once

#include "grammar/model/columns.h"

typedef struct {
    const Input *input;
    const Fact *fact; // its subjects are the columns that are compared
    uint32_t *slots;  // a pass + 1, or 0 for an empty slot
    size_t capacity;
    size_t mask;
    size_t vacant; // the slot at which the last search ended
} RowSet;

// Empties the set, and makes room for `most` rows.
void row_set_clear(Arena *arena, RowSet *set, size_t most);
// Whether a row with the same values as this pass is in the set.
bool row_set_has(RowSet *set, size_t pass);
// Adds the pass for which row_set_has has just returned false.
static inline void row_set_add(RowSet *set, size_t pass) {
    set->slots[set->vacant] = (uint32_t)pass + 1;
}

// The first row that was added with the values of this pass. A pass with new values is added.
static inline size_t row_set_first(RowSet *set, size_t pass) {
    if (!row_set_has(set, pass)) {
        row_set_add(set, pass);
    }
    return set->slots[set->vacant] - 1;
}
