// The keys that an entry of a contest file sets in place of its problem's own.
#pragma once

#include "base/yaml.h"
#include "problem/problem.h"

// The problem as the entry has it, or null. `points` scales the subtasks and the expected scores.
// Under `limits`, each limit is replaced by itself; any other key replaces the problem's whole. A
// problem file takes every key that it could have had. A package takes only those that leave its
// tests as they are, and is changed in place.
Problem *overrides_apply(Arena *arena, Problem *problem, const Node *entry, Error *error);
// Reads a new text of the problem's file, with the problem's overrides.
Problem *overrides_parse_again(Arena *arena, const Problem *problem, Slice text, Error *error);
// The first of the problem's overrides that bears on which tests it has, or null.
const Node *overrides_find_test_key(const Problem *problem);
// Whether the entry may name a file other than its `path`.
bool overrides_name_files(const Node *entry);
// Makes the problem's time limit, its memory limit or both hold for every test, in place of a
// derived limit and of those of single tests.
void overrides_enforce_limits(Problem *problem, bool time, bool memory);
