// Zip and tar archives, through libarchive.
#pragma once

#include "formats/package.h"

#define ARCHIVE_SIZE_LIMIT (4 * GIB)
enum { ARCHIVE_FILE_LIMIT = 250000 };

// Whether the name ends as an archive's does.
bool archive_has_name(const char *path);
// The name without that ending.
const char *archive_stem(Arena *arena, const char *path);
// Unpacks into a new scratch folder and gives its path, or null. Nothing is written outside it.
// Errors call the archive `shown`.
const char *archive_unpack(const char *path, const char *shown, ScratchSource scratch,
                           Error *error);
