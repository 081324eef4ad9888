// Finds out which format a folder is in: by a marker such as init.yml, or else by the names of its
// tests. Functions here fail through `tree->error`.
#pragma once

#include "formats/common/format.h"

// Detects the format and reads the problem. If the package lies in a folder further down, `tree`
// is moved there. An input without an answer is kept, with a null `answer_path`.
Problem *layout_read(Tree *tree);
// Whether the tree is the folder of one problem, rather than of several or none.
bool layout_is_one_problem(const Tree *tree);
// Whether a format's marker file is in the tree's folder under its exact name. It lists no folder.
bool layout_has_marker_file(const Tree *tree);
// Whether any format's marker is in the tree's folder or below it.
bool layout_has_any_marker(const Tree *tree);
// Whether layout_read refuses the tree because it holds more than one problem.
bool layout_holds_several(const Tree *tree);
// Finds the tests, and the folders that hold any format's marker file. A file that only has
// a marker's name, such as some other tool's problem.json, becomes the `false_marker`.
bool layout_find_pairs(const Tree *tree, Arena *scratch, Pairs *pairs);
// Whether the tree has the format's marker file at its top, and no other package within it.
bool layout_is_package_of(const Tree *tree, const Format *format);
