// The parts of the problem-file reader, one per group of keys. Private to this folder.
#pragma once

#include "base/yaml.h"
#include "problem/problem.h"

typedef struct {
    Arena *arena;
    Problem *problem;
    const Node *root;
    Error *error;
} ProblemReader;

// `input`, `where`, `scoring` and `subtasks`.
bool reader_description(ProblemReader *reader);
// `samples`, `tests` and `test_count`.
bool reader_tests(ProblemReader *reader);
// `validator`, `repair`, `checker` and `interactor`, and the subtasks' own programs.
bool reader_tools(ProblemReader *reader);
// `grader`.
bool reader_graders(ProblemReader *reader);
// `solutions`.
bool reader_solutions(ProblemReader *reader);

// Reads the `where` of a subtask or a test entry, which adds to the facts `within` (or null).
// `facts` is left alone if `node` is null.
bool reader_facts(ProblemReader *reader, const Node *node, const Facts *within,
                  const Facts **facts);
// Where a path in a value starts from: the folder of its file, which may be a contest file.
const char *reader_folder(ProblemReader *reader, const Node *node);
// The file or folder that a value names, in any letter case and with either slash.
bool reader_path(ProblemReader *reader, const Node *node, const char **path);
// A name for a file, without a folder. `name` is left alone if `node` is null.
bool reader_plain_name(ProblemReader *reader, const Node *node, const char **name);
// A program and its arguments, with a warning for each `$name` other than those of `known`, which
// ends with a null. The tool is left alone if `node` is null.
bool reader_command(ProblemReader *reader, const Node *node, const char *const *known, Tool *tool);
// The value under a key that must be there.
const Node *reader_require(ProblemReader *reader, const Node *map, const char *key,
                           const char *example);
// A subtask's number, from 1 to `count`, given as that or as its name.
bool reader_subtask_number(ProblemReader *reader, Phrase phrase, size_t count, size_t *number);
