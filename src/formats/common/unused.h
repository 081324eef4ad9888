// Warns of the keys and files of a package that its reader has no use for.
#pragma once

#include "formats/common/tree.h"

// Adds a `key_not_used` warning, unless the same one is there already. After 20 of them, a last one
// says that there are more.
void unused_name_key(Arena *arena, Notes *notes, const char *format, ...) ERROR_FORMAT(3);

// Where the answer to the file `name` would be, relative to the tree's folder. It gives "" if such
// an input has no answer file, and null if the file is no input.
typedef const char *AnswerNamer(Arena *arena, const char *name);

// Warns of the inputs in the subfolder `folder` that no test uses and that have no answer. Those
// that have one are found for every format alike, in formats/layout.c.
bool unused_name_inputs(const Tree *tree, Problem *problem, const char *folder,
                        AnswerNamer *answer_of);
