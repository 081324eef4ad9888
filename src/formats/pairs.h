// Finds the inputs in a folder and the answer of each, by their names alone.
#pragma once

#include "formats/tree.h"

typedef struct {
    const char *folder; // from the top, without a last `input` or `output`; "" at the top
    const char *stem;   // the name without what marks it as an input
    const char *input;
    const char *answer; // or null
} Pair;

// The names that a layout gives to every test's files.
typedef struct {
    const char *input;
    const char *answer;
} PairNames;

typedef struct {
    Pair *items; // in natural order
    size_t count;
    const char *stray_answer; // one of the answers that have no input, or null
    size_t stray_count;
    const char *second_answer; // one that lost to another for the same input, or null
    const char *checker;       // a file that is named like one, or null
    const char **described;    // the folders that hold a problem.yaml, init.yml or Settings.cfg
    size_t described_count;
} Pairs;

// The paths of inputs and answers are in the tree's arena, and everything else in `scratch`.
// With `names`, no other file counts.
bool pairs_find(const Tree *tree, Arena *scratch, const PairNames *names, Pairs *pairs);
// Warns of the files that are not used.
void pairs_remark(const Tree *tree, const Pairs *pairs, Problem *problem);
// Gives a problem without entries one for each pair, in its first subtask and named by its stem.
TestEntry *pairs_enter(const Tree *tree, const Pairs *pairs, Problem *problem);
