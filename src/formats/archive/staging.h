// A folder or zip in the making, which takes its place only when it is whole. Functions here fail
// through `draft->error`.
#pragma once

#include "base/error.h"

typedef struct {
    Arena *arena;
    Error *error;
    const char *target;
    const char *work_folder; // a hidden folder beside the target, which holds the work
    const char *path;
    int lock;
    struct archive *zip; // null for a folder
    int zip_fd;
    int zip_errno; // of the first write that failed, or 0
} Staging;

// Whether a package at this path is a zip.
bool staging_is_zip(const char *target);
// Also clears away what a killed export to the same place has left.
bool staging_open(Arena *arena, const char *target, Staging *staging, Error *error);
// Adds a file, by its path within the package.
bool staging_add(Staging *staging, const char *name, Slice bytes);
// Adds a symbolic link, which only a folder can have.
bool staging_link(Staging *staging, const char *name, const char *target);
// Moves the work to its place, in one step where the file system can.
bool staging_commit(Staging *staging, bool replace);
// Removes whatever is left: the work if it was not committed, else what it replaced.
void staging_close(Staging *staging);
