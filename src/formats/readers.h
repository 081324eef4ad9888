// The reader of each layout, and what they share. They fail through `tree->error`, and keep an
// input that has no answer, with a null `answer_path`.
#pragma once

#include "base/yaml.h"
#include "formats/pairs.h"

// The points of a problem that states none.
enum { DEFAULT_POINTS = 100 };

// Finds out which layout the tree has, if need be in a folder further down, and reads it.
Problem *layout_read(Tree *tree);
// Reads a setjudge problem file in the tree.
Problem *layout_read_problem_file(const Tree *tree, const char *path);
// Whether the tree is the folder of one problem, rather than of several or none.
bool layout_is_one_problem(const Tree *tree);

Problem *plain_read(const Tree *tree, const Pairs *pairs);
// Whether the pairs lie in folders, and all have the same NAME.INP.
bool themis_has_layout(const Pair *pairs, size_t count);
// `pairs` are needed only if there is no Settings.cfg.
Problem *themis_read(const Tree *tree, const char *settings_path, const Pairs *pairs);
Problem *dmoj_read(const Tree *tree);
// `root` is that of problem.yaml, or null.
Problem *kattis_read(const Tree *tree, const Node *root);

// A problem named after its folder, with no subtasks or tests yet.
Problem *reader_new_problem(const Tree *tree);
// A path within the package as a test's name, which has no slashes.
const char *reader_test_name(Arena *arena, const char *path);
// Whether two entries have the same name.
bool reader_has_twins(const Problem *problem);
// Numbers the entries that have an earlier one's name, and moves the samples to the front.
void reader_order_entries(Arena *arena, Problem *problem);
// Fails, naming the feature that the node asks for.
bool reader_refuse(const Tree *tree, const Node *node, const char *feature);
bool reader_refuse_file(const Tree *tree, const char *path, const char *feature);
// Reads a YAML map. `root` is null if there is no such file.
bool reader_yaml(const Tree *tree, const char *folder, const char *name, const Node **root);
// Null past the limit.
Subtask *reader_add_subtask(const Tree *tree, Problem *problem, double points, Scoring scoring);
// Adds the gates of gates, and turns them into `needs` where that scores alike, to skip more tests.
void reader_settle_gates(Problem *problem, bool partial_credit);
// Whether the extension is that of a bundled language.
bool reader_is_source(const char *path);
