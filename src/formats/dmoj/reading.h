// What the files of the DMOJ and VNOJ reader share. Functions fail through `tree->error`.
#pragma once

#include "formats/common/reader.h"

// A map in init.yml, which inherits the keys of those around it.
typedef struct DmojScope DmojScope;
struct DmojScope {
    const Node *map;
    const DmojScope *outer;
};

// The value of a key, or null if no level gives one.
const Node *dmoj_get(const DmojScope *scope, const char *key);
// Reads a `checker`, which may be null, for a case worth `points`.
bool dmoj_checker(const Tree *tree, const Node *node, double points, Checker *checker);
// Reads `interactive`.
bool dmoj_interactor(const Tree *tree, const Node *node, Tool *interactor);
// The list of cases that DMOJ derives from the names in an archive, unpacked in `data`, when
// `test_cases` is null or no list.
const Node *dmoj_match_cases(const Tree *data, const Node *test_cases);
