// What the files of the Kattis reader share. Functions fail through `tree->error`.
#pragma once

#include "formats/common/reader.h"

// A folder under data/.
typedef struct KattisGroup KattisGroup;
struct KattisGroup {
    const char *name; // from data/, such as "secret/group1"; "" for data/ itself
    const char *path;
    const Node *settings; // of its testdata.yaml or test_group.yaml, or null
    const KattisGroup *parent;
    KattisGroup **children;
    size_t child_count;
    size_t first_entry; // its tests and those below it are one stretch of the problem's entries
    size_t entry_count;
    size_t own_count; // the tests directly in it
    size_t subtask;   // the subtask that it became, from 1; or 0
};

typedef struct {
    const Tree *tree;
    Problem *problem;
    const Node *root;   // of problem.yaml, or null
    bool legacy;        // problem.yaml is in the legacy version, not that of 2025-09
    bool scoring;       // the problem has points, rather than being pass-fail
    bool custom;        // there is an output validator
    bool custom_scores; // and it may write a score
    bool interactive;
    bool has_new_groups;      // some test_group.yaml was found
    bool has_old_groups;      // some testdata.yaml was found
    bool has_new_scoring;     // some group has `scoring` or `max_score`
    bool has_named_arguments; // input validators are given arguments by name
    const char *const *flags; // that problem.yaml gives the output validator
    KattisGroup *data;
    size_t folder_count;
} Kattis;

// Reads a YAML map. As in problemtools, the last value of a repeated key counts; that is warned of.
const Node *kattis_read_yaml(const Kattis *kattis, const char *path);
// The same for the file `name` of `folder`. `root` is null if there is no such file.
bool kattis_find_yaml(const Kattis *kattis, const char *folder, const char *name,
                      const Node **root);
// The value of a key in the group's settings or the nearest ones above, or null.
const Node *kattis_setting(const KattisGroup *group, const char *key);
// The words of a string, or the items of a list, after those of `first`. Null if there are none.
const char *const *kattis_words(Arena *arena, const char *const *first, const Node *node);
// Whether one of the words is this one. `words` may be null.
bool kattis_has_word(const char *const *words, const char *word);
// The language that a code of the format stands for, or null. Most codes are also an extension.
const Language *kattis_language(const Tree *tree, const char *code);
// Lists the package's folder `name`, or else `other`. `folder` is set to its path, or to null if
// neither exists.
bool kattis_list_either(const Tree *tree, const char *name, const char *other, const char **folder,
                        Listing *listing);
// Whether an entry in a folder of programs is not a program, but a header or a document.
bool kattis_is_stray(const Tree *tree, const FolderEntry *entry);
// Sets `obstacle` to why setjudge cannot build the program, such as "is in Python 2"; or to null.
bool kattis_survey_program(const Kattis *kattis, const char *path, const char **obstacle);

// Warns of the keys of problem.yaml that are not used, and refuses those that bear on a score.
bool kattis_check_problem_keys(const Kattis *kattis);
// The same for a group and those below it. `legacy` says which version's keys they are scored by.
bool kattis_check_group_keys(const Kattis *kattis, const KattisGroup *group, bool legacy);
// The same for the NAME.yaml of a test.
bool kattis_check_test_keys(const Kattis *kattis, const Node *settings, const char *name);
// Reads data/ into groups and entries.
bool kattis_read_groups(Kattis *kattis);
// Turns the groups into subtasks.
bool kattis_read_scoring(Kattis *kattis);
// Sets the checker or the interactor, if the package has an output validator.
bool kattis_read_output_validator(Kattis *kattis);
bool kattis_read_input_validators(Kattis *kattis);
// Sets the graders.
bool kattis_read_includes(Kattis *kattis);
bool kattis_read_submissions(Kattis *kattis);
