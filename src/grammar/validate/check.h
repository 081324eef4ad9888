// Whether an input meets facts, and where it does not.
#pragma once

#include "grammar/model/columns.h"

// The first place where a fact is broken.
typedef struct {
    const Fact *fact;
    int scope;
    size_t pass;
    const char *reason; // for a fact that is no comparison: follows "`x` is 5, which "
    size_t letter;      // the offset within a string
} Breach;

// Whether a comparison or a membership holds at the cursor.
bool check_here(Cursor *cursor, const Fact *fact);
// Whether a fact holds throughout an input that has been through input_finish.
bool check_fact(const Input *input, const Fact *fact, Breach *breach);
bool check_facts(const Input *input, FactList facts, Breach *breach);
// The index of the first member that is not less than `value`.
size_t check_member_index(const Fact *fact, Wide value);

// Whether a FACT_LETTERS holds at the cursor, and if not, at which offset in the string.
bool check_letters(Cursor *cursor, const Fact *fact, size_t *offset);

// The values that a FACT_APART rules out, in order.
typedef struct {
    int64_t *values; // with room for the whole column
    size_t count;
    size_t pass; // of the holder
} Taken;

// Whether a FACT_APART holds at the cursor. `taken` starts zeroed, and is kept between calls.
bool check_apart(Arena *arena, const Cursor *cursor, const Fact *fact, Taken *taken);

// check_graph.c: a tree or a graph in one group, at which the cursor is. Its vertices must be in
// range. The scratch arena may be reset.
bool check_structure(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows, Breach *breach);

// Sets of vertices that merge.
uint32_t *forest_new(Arena *arena, size_t count);
uint32_t forest_root(uint32_t *forest, size_t vertex);

// explain.c
// The variable whose value a breach is reported at, or NONE.
int breach_variable(const Grammar *grammar, const Breach *breach);
// A FAULT_INPUT at `place` that gives the values and the fact. The cursor is at the breach.
bool breach_explain(Cursor *cursor, const Breach *breach, Place place, Error *error);
