// The problem file: YAML to Problem.
#pragma once

#include "problem/file/paths.h"
#include "problem/problem.h"

// Reads a problem file, and checks that the files it names exist.
Problem *problem_read(Arena *arena, const char *path, Error *error);
// The same, as if the file held this text.
Problem *problem_parse(Arena *arena, const char *path, Slice text, Error *error);
// The same, as if the file held this tree. A path starts from the file that its node came from.
Problem *problem_read_tree(Arena *arena, const char *path, const Node *root, Error *error);
// Reads a map's name, limits, files, programs, solutions and silenced warnings into a problem.
bool problem_read_settings(Arena *arena, Problem *problem, const Node *map, Error *error);
// Reads only the grammar and the subtasks from a problem file's text, touching no file.
Problem *problem_parse_description(Arena *arena, const char *path, Slice text, Error *error);

// An entry to add to `tests`.
typedef struct {
    const char *keys;    // in flow style, without the braces
    const char *comment; // or null
} NewEntry;

// Puts entries at the head of `tests` in a problem file's bytes, and leaves all else as it is.
bool problem_text_add_tests(const Problem *problem, const NewEntry *entries, size_t count,
                            Buffer *bytes, Error *error);
// The same for the file itself, which is replaced all at once.
bool problem_file_add_tests(const Problem *problem, const NewEntry *entries, size_t count,
                            Error *error);
