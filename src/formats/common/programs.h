// What readers do with a package's own programs. Functions here fail through `tree->error`.
#pragma once

#include "formats/common/tree.h"

// Lets a tool find the file at `path` in its working folder, under `name`.
bool reader_give_file(const Tree *tree, Tool *tool, const char *name, const char *path);
// Builds and runs a program, confined, whose output is a part of the package's description. Gives
// that output, of at most `limit` bytes; or null.
const Source *reader_run(const Tree *tree, const char *path, size_t limit);
