// Finds files whose names may be in another letter case. Unlike file_find_any_case, it remembers
// the folders that it lists, so that looking for each of many tests costs one listing in all. The
// folders must not change meanwhile.
#pragma once

#include "base/arena.h"

typedef struct NameFinder NameFinder;

// The finder keeps its listings, and the paths that it gives, in this arena.
NameFinder *name_finder_new(Arena *arena);
// The path as it is spelt on disk, or null if there is no such file or folder.
const char *name_finder_find(NameFinder *finder, const char *path);
