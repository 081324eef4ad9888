// Applies formulas to the columns of an input that is being made.
#pragma once

#include "grammar/model/cursor.h"
#include "grammar/solve/rules.h"

// Gives a variable, or a string's length, the formula, which must outlive the shapes.
void shapes_assign(Shapes *shapes, int variable, bool is_length, const Formula *formula);
// Whether a formula for `variable` can copy `original`: it comes earlier, is of the same type, and
// has a value wherever the variable has one. A string's length counts as a number.
bool formula_can_copy(const Grammar *grammar, int variable, bool is_length, int original);
// The part of `range` that a band asks for, with at least `count` values if it can. The band is
// placed in `whole`, so that rows with different ranges share it, unless it then misses `range`.
Range formula_window(const Formula *formula, Range whole, Range range, size_t count);
// What a formula copies, as far as it is `known`: the numbers of the cursor's group of the
// variable's scope, or the strings of its pass.
Surroundings formula_surroundings(const Formula *formula, const Cursor *cursor, int variable,
                                  Set known);
// Fills an array whose values must be among `members`, which are sorted. The array's bounds are
// those of their indices, and so are the results.
void formula_fill_members(Random *random, const Formula *formula, const Surroundings *surroundings,
                          const int64_t *members, Numbers indices);
