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

// Where the files that init.yml names may be.
typedef struct {
    const Tree *tree;
    Tree archive; // unpacked; its `top` is null if there is none
} DmojFiles;

// Whether it is null, `false`, or an empty list or map.
bool dmoj_is_off(const Node *node);
// The value of a key, or null if no level gives one.
const Node *dmoj_get(const DmojScope *scope, const char *key);
// Finds a file of a case or of a grader, beside init.yml or in the archive.
bool dmoj_find_data(const DmojFiles *files, const Node *name, const char **path);
// Refuses the keys of init.yml that would change a score and are not read, and warns of the other
// keys that are not read.
bool dmoj_check_keys(const Tree *tree, const Node *root, Notes *notes);
// The flag sets that DMOJ builds every program with.
Words dmoj_flag_sets(Arena *arena, bool unbuffered);
// For the writer: what `lang` says for a program that is built with these flag sets, or null.
const char *dmoj_language_name(Arena *arena, const Language *language, Words flag_sets);
// For the writer: what `type` says for a protocol, or null.
const char *dmoj_type_name(Protocol protocol);
// Reads the kind of task, with its graders and its interactor or manager.
bool dmoj_read_task(const DmojFiles *files, const Node *root, Problem *problem);
// Reads a `checker`, which may be null, for a case worth `points`.
bool dmoj_checker(const Tree *tree, const Node *node, double points, Checker *checker);
// These read one program: that of a `bridged` checker, of `interactive` and of `communication`.
bool dmoj_checker_program(const Tree *tree, const Node *checker, Tool *tool);
bool dmoj_interactor(const Tree *tree, const Node *map, Tool *interactor);
bool dmoj_manager(const Tree *tree, const Node *communication, Tool *manager);
// Reads a `generator`, with a case's `generator_args`, which may be null.
bool dmoj_generator(const Tree *tree, const Node *node, const Node *arguments, Tool *generator);
// When `test_cases` is null or not a list, DMOJ finds the cases by the file names in the archive.
// This does the same for `data`, and gives the list as init.yml would have written it, or null.
const Node *dmoj_match_cases(const Tree *data, const Node *test_cases);
