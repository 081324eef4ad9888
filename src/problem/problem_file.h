// The problem file: YAML to Problem.
#pragma once

#include "problem/file/paths.h"
#include "problem/problem.h"

// Reads a problem file, and checks that the files it names exist.
Problem *problem_read(Arena *arena, const char *path, Error *error);
// Reads only the grammar and the subtasks from a problem file's text, touching no file.
Problem *problem_parse_description(Arena *arena, const char *path, Slice text, Error *error);
// Lists a written-out case under `tests`, leaving every other byte of the file as it is.
bool problem_file_add_case(const Problem *problem, const char *relative_path, Error *error);
