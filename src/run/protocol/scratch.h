// Lists, measures, searches and empties a folder that an untrusted program has written to. It is
// reached through a descriptor, and links are never followed. Nothing here allocates, since the
// supervisor uses it as well as the judge.
#pragma once

#include "run/protocol/trusted.h"

#include <limits.h>
#include <stdbool.h>

// A name such as "test/a.inp", split into the open folder "test" and the leaf "a.inp".
typedef struct {
    int folder;
    bool owns_folder; // scratch_release must close it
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
int scratch_enter(SyscallToken token, int folder, const char *name);
// Removes everything in the folder. Sets errno on failure.
bool scratch_empty(SyscallToken token, int folder);
// What the folder holds, at any depth.
ScratchUsage scratch_usage(SyscallToken token, int folder);
// Splits a name below `root`. Fails if the name has more than two parts, leaves `root`, or lies in
// a folder that does not exist. Call scratch_release either way.
bool scratch_resolve(SyscallToken token, int root, const char *name, ScratchPath *path);
void scratch_release(ScratchPath *path);
// Whether Windows takes both names for one file: letter case and a leading ".\" do not count.
bool scratch_same_name(const char *a, const char *b);
// Finds the file whose name is the same as `name` in that sense; the largest, if there are several.
bool scratch_find(SyscallToken token, int folder, const char *name, char found[NAME_MAX + 1]);
