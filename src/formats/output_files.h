// Gathers the files that are handed in for an output-only task.
#pragma once

#include "formats/common/tree.h"

// Adds the files of a folder or an archive, or one file. Their names start with `prefix`. A link
// that leads out is left out, with a warning.
bool output_files_add(Arena *arena, const char *path, const char *prefix, PackageContext context,
                      OutputFiles *outputs, Error *error);
// For a solution to an output-only task: sets its `outputs`, unless it is a program. That is a
// source file, or a folder with sources and no file that is named like an output.
bool output_files_open(Arena *arena, PackageContext context, Solution *solution, Error *error);
