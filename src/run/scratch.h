// A folder that a program has written to, reached through a descriptor. Links are never followed.
// The judge and the supervisor both use this.
#pragma once

#include "run/trusted.h"

#include <limits.h>
#include <stdbool.h>

// A name of at most two parts, resolved to the folder that holds the last.
typedef struct {
    int folder;
    bool owns_folder;
    const char *leaf;
} ScratchPath;

typedef struct {
    int64_t bytes;
    int64_t entries;
} ScratchUsage;

// Return false to end the walk.
typedef bool ScratchVisit(void *context, int folder, const char *name);

// Visits a folder's entries. False if the walk was ended or the folder cannot be read.
bool scratch_each(int folder, ScratchVisit *visit, void *context);
// Opens a folder within another, or returns -1.
int scratch_enter(Pass pass, int folder, const char *name);
// Removes everything in the folder. Sets errno on failure.
bool scratch_empty(Pass pass, int folder);
// What the folder holds, at any depth.
ScratchUsage scratch_usage(Pass pass, int folder);
// Fails for a name that is deeper, leaves the folder, or lies in a folder that is not there.
bool scratch_resolve(Pass pass, int root, const char *name, ScratchPath *path);
void scratch_release(ScratchPath *path);
// Finds the entry that differs from `name` at most in letter case; the largest, if several do.
bool scratch_find(Pass pass, int folder, const char *name, char found[NAME_MAX + 1]);
