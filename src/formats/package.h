// Problems and test sets in the layouts of other judges, as folders or archives.
#pragma once

#include "problem/problem.h"

// Gives a new empty folder to unpack an archive into, which lasts as long as the command; or null.
typedef struct {
    char *(*create)(void *context, Error *error);
    void *context;
} ScratchSource;

// Whether the path is a folder or an archive, rather than a single problem file or test.
bool package_is_at(const char *path);
// Detects the layout and reads it. A folder whose problem.yaml is a setjudge problem file is read
// as that. What had to be assumed is in the problem's notes.
Problem *package_read(Arena *arena, const char *path, ScratchSource scratch, Error *error);
// Puts the tests of any layout in place of the problem's own, samples included.
bool package_replace_tests(Arena *arena, Problem *problem, const char *path, ScratchSource scratch,
                           Error *error);
// The inputs of any layout, as entries, whether or not they have answers.
bool package_list_inputs(Arena *arena, const char *path, ScratchSource scratch,
                         const TestEntry **entries, size_t *count, Error *error);

// One of the problems of a contest.
typedef struct {
    const char *name; // as the scoreboard shows it: that of its folder or file
    Problem *problem;
} Task;

// Reads every problem in a folder or archive: its subfolders, archives and problem files. A folder
// that is itself one problem gives that one. What is left out is named in `notes`.
bool package_read_tasks(Arena *arena, const char *path, ScratchSource scratch, Task **tasks,
                        size_t *count, Notes *notes, Error *error);
