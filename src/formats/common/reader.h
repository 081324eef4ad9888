// What the readers of all formats share. Readers, and the functions here, fail through
// `tree->error`. A reader keeps an input that has no answer, with a null `answer_path`.
#pragma once

#include "base/yaml.h"
#include "formats/common/pairs.h"

// The points of a problem that states none.
enum { DEFAULT_POINTS = 100 };
// The most that a test or a group may be worth.
#define MOST_POINTS 1e9

// A problem named after its folder, with no subtasks or tests yet.
Problem *reader_new_problem(const Tree *tree);
// A path within the package as a test's name: "group1/03" gives "group1-03".
const char *reader_test_name(Arena *arena, const char *path);
// Whether two entries have the same name.
bool reader_has_duplicate_names(const Problem *problem);
// Moves the samples to the front, and adds a number to each name that an earlier entry has.
void reader_order_entries(Arena *arena, Problem *problem);
// Fails with "FEATURE is not supported", at the node or the file that asks for the feature.
bool reader_refuse(const Tree *tree, const Node *node, const char *feature);
bool reader_refuse_file(const Tree *tree, const char *path, const char *feature);
// Reads the text file `name` of the tree's folder. `source` is null if there is no such file.
bool reader_text(const Tree *tree, const char *name, size_t limit, const Source **source);
// Reads the YAML map in the file `name` of `folder`. `root` is null if there is no such file.
bool reader_yaml(const Tree *tree, const char *folder, const char *name, const Node **root);
// Lists the subfolder `name` of the tree's folder, or gives an empty listing if there is none.
// Unless `folder` is null, it is set to the subfolder's path.
bool reader_list(const Tree *tree, const char *name, const char **folder, Listing *listing);
// Whether a value is missing, empty or YAML's null.
bool reader_is_blank(const Node *node);
// Whether a value is written in quotes, so that Python's YAML reader takes it for text.
bool reader_is_quoted(const Node *node);
// Reads a name that becomes a file's, so it has no folder. A blank value gives null, and without a
// node `name` is left as it is.
bool reader_file_name(const Tree *tree, const Node *node, const char **name);
// Appends a subtask. Past SUBTASK_LIMIT it fails, and gives null.
Subtask *reader_add_subtask(const Tree *tree, Problem *problem, double points, Scoring scoring);
// Makes `gates` transitive: if subtask 3 is gated by 2, and 2 by 1, then 3 is gated by 1 too.
// Without partial credit, an all-or-nothing subtask's gates then become `needs`, which give the
// same score and let the judge skip more tests.
void reader_settle_gates(Problem *problem, bool partial_credit);
// What a package's word for a solution, such as "wrong-answer", expects: every run must get a
// permitted verdict, and some run a required one. An empty set asks for nothing.
typedef struct {
    const char *name;
    VerdictSet permitted;
    VerdictSet required;
} SolutionTag;

// The tag of this name among the `count` known ones. If there is none, it warns that the tag of
// `owner` is not checked, and gives a tag with empty sets.
SolutionTag reader_find_tag(const Tree *tree, Problem *problem, const SolutionTag *known,
                            size_t count, const char *name, const char *owner);
// Whether the file's extension is that of a known language.
bool reader_is_source(const Tree *tree, const char *path);
// Whether the tree's folder has a file or folder with one of these names, in any letter case.
bool reader_has_beside(const Tree *tree, Words names);
// Whether the path is a valid setjudge problem file.
bool reader_is_problem_file(const Tree *tree, const char *path);
