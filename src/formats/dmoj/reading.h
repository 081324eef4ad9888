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

// Whether the value is one of YAML's ways to write null.
bool dmoj_is_null(const Node *node);
// The value of a key, or null if no level gives one.
const Node *dmoj_get(const DmojScope *scope, const char *key);
// Refuses the keys of init.yml that would change a score and are not read, and warns of the other
// keys that are not read.
bool dmoj_check_keys(const Tree *tree, const Node *root, Notes *notes);
// The flag sets that DMOJ builds every program with.
Words dmoj_flag_sets(Arena *arena, bool unbuffered);
// For the writer: what `lang` says for a program that is built with these flag sets, or null.
const char *dmoj_language_name(Arena *arena, const Language *language, Words flag_sets);
// Reads a `checker`, which may be null, for a case worth `points`.
bool dmoj_checker(const Tree *tree, const Node *node, double points, Checker *checker);
// Reads `interactive`.
bool dmoj_interactor(const Tree *tree, const Node *node, Tool *interactor);
// When `test_cases` is null or not a list, DMOJ finds the cases by the file names in the archive.
// This does the same for `data`, and gives the list as init.yml would have written it, or null.
const Node *dmoj_match_cases(const Tree *data, const Node *test_cases);
