// Reads a contest: a contest file, or a folder or archive that has one or holds several problems.
#pragma once

#include "formats/common/tree.h"
#include "problem/contest.h"

// How `gen` ends the name of the folder that it writes. Such a folder is taken for no task.
#define GENERATED_SUFFIX "-tests"

// How to take a folder that could be either, such as one with a/1.in and b/1.in.
typedef enum {
    PREFER_ONE_PROBLEM, // its subfolders are groups of tests
    PREFER_TASKS,       // each subfolder is a task
} Preference;

// Takes whatever package_read_any does too, as a contest that `is_one_problem`. A task of a contest
// that cannot be read is no failure here: it has its own `error`.
bool contest_read(Arena *arena, const char *path, Preference preference, PackageContext context,
                  Contest *contest, Error *error);
// Whether the path is a contest file, or a folder that has one.
bool contest_file_is_at(const char *path);
