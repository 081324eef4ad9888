// Reads packages: problems and test sets in any format of formats/registry.h, as folders or
// archives.
#pragma once

#include "formats/common/tree.h"

// Whether the path is a folder or an archive, rather than a single problem file or test.
bool package_is_at(const char *path);
// Detects the format and reads the problem. A folder whose problem.yaml is a setjudge problem file
// is read as that. What had to be assumed is in the problem's notes.
Problem *package_read(Arena *arena, const char *path, PackageContext context, Error *error);
// Puts the tests of a package in place of the problem's own, samples included.
bool package_replace_tests(Arena *arena, Problem *problem, const char *path, PackageContext context,
                           Error *error);
// The inputs of a package, as entries, whether or not they have answers.
bool package_list_inputs(Arena *arena, const char *path, PackageContext context,
                         const TestEntry **entries, size_t *count, Error *error);

// One of the problems of a contest.
typedef struct {
    const char *name; // as the scoreboard shows it: that of its folder or file
    Problem *problem;
} Task;

// Reads every problem in a folder or archive: its subfolders, archives and problem files. A folder
// that is itself one problem gives that one. What is left out is named in `notes`.
bool package_read_tasks(Arena *arena, const char *path, PackageContext context, Task **tasks,
                        size_t *count, Notes *notes, Error *error);
