// Writes a package, as a folder or a zip, in a hidden place beside its target, and moves it there
// only when it is whole. Functions here fail through `staging->error`.
#pragma once

#include "base/error.h"

typedef struct {
    Arena *arena;
    Error *error;
    const char *target;      // the package's final path
    const char *work_folder; // hidden, beside the target
    const char *path;        // the unfinished package, in `work_folder`
    int lock;                // on `work_folder`, against another export to the same target
    struct archive *zip;     // null for a folder
    int zip_fd;
    int zip_errno; // of the first write that failed, or 0
} Staging;

// Whether a package at this path is a zip.
bool staging_is_zip(const char *target);
// Starts an empty package, and clears away what a killed export to the same target has left. Call
// staging_close afterwards, even if this fails.
bool staging_open(Arena *arena, const char *target, Staging *staging, Error *error);
// Adds a file, by its path within the package.
bool staging_add(Staging *staging, const char *name, Slice bytes);
// Adds a symbolic link. Only a folder can have one.
bool staging_link(Staging *staging, const char *name, const char *target);
// Moves the package to its target, atomically where the file system can.
bool staging_commit(Staging *staging, bool replace);
// Removes the work folder, which holds the unfinished package, or after a commit the replaced one.
void staging_close(Staging *staging);
