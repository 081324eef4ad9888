// A folder of contestants, as Themis keeps it: a folder for each, with a source named after each
// task, or alone in a folder that is. Whatever is wrong with one contestant's files concerns that
// contestant alone.
#pragma once

#include "formats/package.h"
#include "problem/contest.h"

enum { CONTESTANT_SOURCE_LIMIT = 16 << 20 };

typedef struct {
    const char *name;
    const char **sources; // per task: what to judge, or null
    const char **files;   // per task: that file's name within the contestant's folder
    // Per output-only task: the files to check, or null. Its `sources` is then the folder.
    const OutputFiles **outputs;
    // Per task without a source: a file that has its name but is in no known language; or null.
    const char **lookalikes;
    bool unreadable; // the folder or archive could not be opened
    bool absent;     // the folder has no files
    Notes notes;
} Contestant;

// Reads a folder or an archive of contestants. A warning that concerns no single contestant, such
// as a source outside every folder, is added to `notes`.
bool contestants_read(Arena *arena, const char *path, const Contest *contest,
                      PackageContext context, Contestant **contestants, size_t *count, Notes *notes,
                      Error *error);
