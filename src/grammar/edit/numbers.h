// Single numbers of an input: what mutate.c shares with the functions for bisection.
#pragma once

#include "grammar/edit/edit.h"

// One value: a variable in one pass of its scope.
typedef struct {
    int variable;
    size_t pass;
} Cell;

// The rules of the region's subtask. They leave out its exclusions, and so take no work to find.
const Rules *edit_rules(const Region *region);
// The numeric variables on which no count depends.
Set edit_free_numbers(const Grammar *grammar);
// Whether the line's alternative has the value.
bool cell_exists(const Input *input, Cell cell);
// The part of `range` that the comparisons among `facts` leave for a number, given all the others.
Range cell_range(const Input *input, FactList facts, Cell cell, Range range);
