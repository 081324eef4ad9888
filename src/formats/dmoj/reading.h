// What the files of the DMOJ and VNOJ reader share. Functions fail through `tree->error`.
#pragma once

#include "formats/common/reader.h"

// A map in init.yml with the maps around it. A case inherits the keys of its batch, and a batch
// those of the whole file.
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
// When `test_cases` is null or not a list, DMOJ finds the cases by the file names in the archive.
// This does the same for `data`, and gives the list as init.yml would have written it, or null.
const Node *dmoj_match_cases(const Tree *data, const Node *test_cases);
