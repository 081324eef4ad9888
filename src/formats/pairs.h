// Finds the inputs in a folder and the answer of each, by their names alone.
#pragma once

#include "formats/tree.h"

typedef struct {
    const char *folder; // from the top, without a last `input` or `output`; "" at the top
    const char *stem;   // the name without what marks it as an input
    const char *input;
    const char *answer; // or null
} Pair;

typedef struct {
    Pair *items; // in natural order
    size_t count;
    const char *stray_answer; // one of the answers that have no input, or null
    size_t stray_count;
    const char *second_answer; // one that lost to another for the same input, or null
} Pairs;

// The paths of inputs and answers are in the tree's arena, and everything else in `scratch`.
bool pairs_find(const Tree *tree, Arena *scratch, Pairs *pairs);
// Gives a problem without entries one for each pair, in its first subtask and named by its stem.
TestEntry *pairs_enter(const Tree *tree, const Pairs *pairs, Problem *problem);
