// A folder or zip in the making, which takes its place only when it is whole. Functions here fail
// through `draft->error`.
#pragma once

#include "base/error.h"

typedef struct {
    Arena *arena;
    Error *error;
    const char *target;
    const char *shelter; // a hidden folder beside the target, which holds the work
    const char *path;
    int lock;
    struct archive *zip; // null for a folder
    int zip_fd;
    int zip_errno; // of the first write that failed, or 0
} Draft;

// Whether a package at this path is a zip.
bool draft_is_zip(const char *target);
// Also clears away what a killed export to the same place has left.
bool draft_open(Arena *arena, const char *target, Draft *draft, Error *error);
// Adds a file, by its path within the package.
bool draft_add(Draft *draft, const char *name, Slice bytes);
// Adds a symbolic link, which only a folder can have.
bool draft_link(Draft *draft, const char *name, const char *target);
// Moves the work to its place, in one step where the file system can.
bool draft_commit(Draft *draft, bool replace);
// Removes whatever is left: the work if it was not committed, else what it replaced.
void draft_close(Draft *draft);
