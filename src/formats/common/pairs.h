// Finds the inputs in a folder and the answer of each, by their names alone. Functions here fail
// through `tree->error`.
#pragma once

#include "formats/common/tree.h"

// One test. For group1/input/03.txt, the folder is "group1" and the stem is "03".
typedef struct {
    const char *folder; // relative to the tree's, without a last `input` or `output`; "" at the top
    const char *stem;   // the file's name without what marks it as an input
    const char *input;
    const char *answer; // or null
} Pair;

// The names that every test's files have, such as SUM.INP and SUM.OUT.
typedef struct {
    const char *input;
    const char *answer;
} PairNames;

typedef struct {
    Pair *items; // in natural order
    size_t count;
    const char *stray_answer; // one of the answers that have no input, or null
    size_t stray_count;
    const char *second_answer; // an unused one, such as 1.out beside 1.ans; or null
    const char *lookalike; // a numbered file that is no input or answer by any known rule; or null
    size_t lookalike_count;
    const char *checker;         // a file with "check" in its name, or null
    const char **marked_folders; // those that hold one of the `markers`
    size_t marked_count;
    const char *false_marker; // see layout_find_pairs
} Pairs;

// Finds tests under any of the usual names, and notes where files named as in `markers` lie. The
// paths of inputs and answers are in the tree's arena, and everything else is in `scratch`.
bool pairs_find(const Tree *tree, Arena *scratch, Words markers, Pairs *pairs);
// The same, for only the files that have these names, in any letter case.
bool pairs_find_named(const Tree *tree, Arena *scratch, PairNames names, Pairs *pairs);
// Warns of the files that are not used.
void pairs_warn_of_unused(const Tree *tree, const Pairs *pairs, Problem *problem);
// Gives a problem that has no entries yet one for each pair, in its first subtask and named by its
// stem. Returns the entries.
TestEntry *pairs_add_entries(const Tree *tree, const Pairs *pairs, Problem *problem);
