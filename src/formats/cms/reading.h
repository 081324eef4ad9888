// What the parts of the reader of a CMS task share. Functions here fail through `tree->error`.
#pragma once

#include "formats/common/programs.h"
#include "formats/common/reader.h"
#include "formats/common/unused.h"

// A test as gen/GEN describes it.
typedef struct {
    const char *copied; // the file that `#COPY:` names, relative to the task; or null
    Words arguments;    // otherwise, the generator's
    size_t subtask;     // from 1, or 0 if the file has no `#ST:`
    Place place;
} GenTest;

typedef struct {
    double points;
    const char *name; // from `#STNAME:`, or null
} GenSubtask;

typedef struct {
    const char *path; // null if the task has no gen/GEN
    GenTest *tests;
    size_t test_count;
    GenSubtask *subtasks;
    size_t subtask_count;
    bool has_dependencies; // it has a `#STDEP:`
} GenFile;

// A task being read.
typedef struct {
    const Tree *tree;
    const char *path; // of task.yaml
    const Node *root;
    bool *key_used; // per item of `root`
    Problem *problem;
    GenFile gen;
    const char **sources_seen; // the files of check/ and cor/ that are accounted for
    size_t seen_count;
} CmsTask;

// One of the task's own programs.
typedef struct {
    const char *file;     // null if the task has no such program
    const char *obstacle; // why it cannot be run, as in "is in Python 2"; or null
    Tool tool;
} CmsProgram;

#define cms_note(task, kind, code, ...)                                                            \
    notes_add((task)->tree->arena, &(task)->problem->notes, kind, code, __VA_ARGS__)

// keys.c

// Reads a YAML map as CMS does: a repeated key keeps its last value, which `notes` is told.
const Node *cms_read_yaml(const Tree *tree, const char *path, Notes *notes);
// The value under the English key, or else under the Italian one, which may be null. It then counts
// as used. Null if there is none.
const Node *cms_value(CmsTask *task, const char *english, const char *italian);
// Warns of the keys of a file that are neither `used`, which is per key, nor `harmless`.
void cms_name_unused_keys(Arena *arena, const Node *root, const bool *used, Words harmless,
                          Notes *notes);

// gen_file.c
bool cms_read_gen_file(const Tree *tree, GenFile *gen);

// find_program.c

// Finds the program at one of the `stems`, such as "check/checker", with any extension.
bool cms_find_program(CmsTask *task, Words stems, CmsProgram *program);
// Makes a program of one file, which need not be a source.
bool cms_open_program(CmsTask *task, const char *path, CmsProgram *program);
// A path as a message names it: relative to the task's folder.
const char *cms_short_path(const CmsTask *task, const char *path);

// read_programs.c

// Reads the kind of task, with its checker or manager, graders and solutions.
bool cms_read_programs(CmsTask *task);

// read_tests.c

// Whether task.yaml states the scoring, which it does only with all three of its keys.
bool cms_states_scoring(const CmsTask *task);
// Adds an entry for each test, in the order of their numbers, and the validator.
bool cms_read_tests(CmsTask *task);

// read_scoring.c

// Adds the subtasks, and puts the entries into them.
bool cms_read_scoring(CmsTask *task);
