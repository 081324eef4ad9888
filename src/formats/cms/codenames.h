// CMS calls a test by its codename, which is its number from 0 in at least three digits. A group of
// tests is a count of them, a regular expression for their codenames, or a list of those.
#pragma once

#include "base/yaml.h"

const char *codename_of(Arena *arena, size_t test);

typedef struct {
    const char *name;
    size_t test;
} Codename;

typedef struct {
    Codename *sorted; // as text, so that 1000 comes before 101, as in CMS
    size_t count;
    size_t next; // the first that no count has taken yet
    size_t work; // how many have been looked at for all groups so far
} Codenames;

// Tests by number. One may be there twice.
typedef struct {
    size_t *tests;
    size_t count;
} TestList;

Codenames codenames_new(Arena *arena, size_t test_count);
// Finds the tests of one group, of which there must be some. Groups are to be given in order.
bool codenames_select(Arena *arena, Codenames *codenames, const Node *group, TestList *list,
                      Error *error);
