// Holds each row that is drawn against all the constraints that can refuse it: every `distinct` of
// its variables, and every fact with a row filter, such as `a != b` between arrays.
#pragma once

#include "grammar/generate/generator.h"
#include "grammar/model/row_set.h"

typedef struct {
    const Fact *fact;
    void *state; // of the kind's own filter, or null for a fact that forbids repeats
    RowSet seen; // the rows so far, for a fact that forbids repeats
    // For a distinct tuple whose other members are still to come: `seen` compares the members that
    // are there, and `room` rows may agree on them. Otherwise `room` is 0.
    size_t room;
    size_t *uses; // for the first row with such values, how many rows have them
} RowFilter;

typedef struct {
    RowFilter *items;
    size_t count;
} RowFilters;

// The filters that can judge a row from the variables in `filling` and those already known.
RowFilters row_filters_new(Generator *generator, Set filling);
// Forgets the rows so far, before a group of that many rows.
void row_filters_start_group(RowFilters filters, Arena *arena, size_t rows);
// A fact that refuses the row at the cursor, or else null, and then the row counts as taken.
const Fact *row_filters_offer(RowFilters filters, const Cursor *cursor);
