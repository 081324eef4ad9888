// The reader of each layout, and what they share. They fail through `tree->error`.
#pragma once

#include "formats/pairs.h"

// An input without an answer is kept, with a null `answer_path`.
Problem *plain_read(const Tree *tree, const Pairs *pairs);

// A problem named after its folder, with no subtasks or tests yet.
Problem *reader_new_problem(const Tree *tree);
// A path within the package as a test's name, which has no slashes.
const char *reader_test_name(Arena *arena, const char *path);
// Whether two entries have the same name.
bool reader_has_twins(const Problem *problem);
// Numbers the entries that have an earlier one's name, and moves the samples to the front.
void reader_order_entries(Arena *arena, Problem *problem);
