// The data/ folder of a Kattis package: its groups, its tests, and the arguments of each.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/kattis/reading.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FOLDER_LIMIT = 10000 };

// What the settings of a group or a test give to its entry.
typedef struct {
    const Checker *checker;
    const char *const *validator_arguments;
} TestArguments;

static const Node *either_setting(const KattisGroup *group, const char *new, const char *old) {
    const Node *node = kattis_setting(group, new);
    return node ? node : kattis_setting(group, old);
}

static bool read_tolerance(const Tree *tree, const Node *place, const char *const *flag,
                           Checker *checker) {
    bool both = strcmp(*flag, "float_tolerance") == 0;
    bool absolute = both || strcmp(*flag, "float_absolute_tolerance") == 0;
    bool relative = both || strcmp(*flag, "float_relative_tolerance") == 0;
    Node value = {.phrase = {flag[1] ? flag[1] : "", place->phrase.place}};
    double tolerance = 0;
    if (!absolute && !relative) {
        return reader_refuse(tree, place,
                             arena_format(tree->arena, _("the validator flag `%s`"), *flag));
    }
    if (!node_real(&value, 0, 1e18, &tolerance, tree->error)) {
        return false;
    }
    checker->tolerant = true;
    if (absolute) {
        checker->absolute_tolerance = tolerance;
    }
    if (relative) {
        checker->relative_tolerance = tolerance;
    }
    return true;
}

// Turns the flags of the default output validator into a built-in comparison.
static bool read_comparison(const Tree *tree, const Node *place, const char *const *flags,
                            Checker *checker) {
    *checker = (Checker){.ignore_case = true, .folds_only_ascii = true};
    for (; flags && *flags; flags++) {
        if (strcmp(*flags, "case_sensitive") == 0) {
            checker->ignore_case = false;
        } else if (strcmp(*flags, "space_change_sensitive") == 0) {
            checker->comparison = COMPARE_EXACT;
        } else if (read_tolerance(tree, place, flags, checker)) {
            flags++; // past the tolerance's value
        } else {
            return false;
        }
    }
    if (checker->tolerant && checker->comparison == COMPARE_EXACT) {
        return reader_refuse(tree, place, _("`space_change_sensitive` together with a tolerance"));
    }
    return true;
}

static bool read_arguments(Kattis *kattis, const KattisGroup *group, TestArguments *arguments) {
    const Tree *tree = kattis->tree;
    const Node *output = either_setting(group, "output_validator_args", "output_validator_flags");
    const Node *input = either_setting(group, "input_validator_args", "input_validator_flags");
    const Node *own = kattis_setting(group, "args");
    *arguments = (TestArguments){0};
    if (tree->tests_only) {
        return true;
    }
    if (kattis_words(tree->arena, NULL, own)) {
        return reader_refuse(tree, own, _("giving `args` to the submission"));
    }
    kattis->has_named_arguments |= input && input->kind == NODE_MAP && input->count > 0;
    arguments->validator_arguments = kattis_words(tree->arena, NULL, input);
    const char *const *flags =
        kattis_words(tree->arena, kattis->flags,
                     output && output->kind == NODE_MAP ? node_get(output, "flags") : output);
    const Node *place = output ? output : node_get(kattis->root, "validator_flags");
    for (const char *const *flag = flags; flag && *flag; flag++) {
        if (strstr(*flag, "{{")) {
            return reader_refuse(tree, place, _("a constant in a validator's arguments"));
        }
    }
    Checker *checker = ARENA_NEW(tree->arena, Checker, 1);
    arguments->checker = checker;
    if (!kattis->custom) {
        return read_comparison(tree, place, flags, checker);
    }
    *checker = kattis->problem->checker;
    checker->program.arguments = flags;
    return true;
}

typedef struct {
    const KattisGroup *group;
    Listing listing;
    NameTable names; // indexes into the listing, by exact name and by case-folded name
    TestArguments arguments;
} Folder;

// Sets `path` to the test's file with this extension, in any letter case, or to null.
static bool find_sibling(const Tree *tree, const Folder *folder, const char *stem,
                         const char *extension, const char **path) {
    SCOPED_ARENA Arena scratch = {0};
    const char *name = arena_format(&scratch, "%s%s", stem, extension);
    size_t index = name_table_find(&folder->names, name);
    if (index == SIZE_MAX) {
        index = name_table_find(&folder->names, text_folded(&scratch, name));
    }
    if (index == SIZE_MAX) {
        *path = NULL;
        return true;
    }
    const FolderEntry *entry = &folder->listing.entries[index];
    *path = path_join(tree->arena, folder->group->path, entry->name);
    bool is_plain = !entry->is_link && entry->kind != FILE_OTHER;
    return is_plain || tree_holds(tree, *path);
}

static bool read_test(Kattis *kattis, const Folder *folder, const FolderEntry *file) {
    const Tree *tree = kattis->tree;
    const KattisGroup *group = folder->group;
    const char *stem = path_stem(tree->arena, file->name);
    // Names leave out "secret": data/secret/group1/03.in is group1-03.
    bool is_secret = strncasecmp(group->name, "secret", strlen("secret")) == 0;
    const char *within = group->name;
    if (is_secret) {
        within += strlen("secret");
        within += strspn(within, "/");
    }
    TestEntry *entry =
        problem_add_entry(tree->arena, kattis->problem, ENTRY_FILE,
                          reader_test_name(tree->arena, path_join(tree->arena, within, stem)));
    const char *settings = NULL;
    const char *files = NULL;
    entry->sample = !is_secret;
    if (!find_sibling(tree, folder, stem, path_extension(file->name), &entry->input_path) ||
        !find_sibling(tree, folder, stem, ".ans", &entry->answer_path) ||
        !find_sibling(tree, folder, stem, ".yaml", &settings) ||
        !find_sibling(tree, folder, stem, ".files", &files)) {
        return false;
    }
    if (files && !tree->tests_only) {
        return reader_refuse_file(tree, files, _("a test with a `.files` folder"));
    }
    TestArguments arguments = folder->arguments;
    if (settings && !kattis->legacy) {
        // A test's own settings inherit as those of a group within this one would.
        KattisGroup own = {.parent = group, .settings = kattis_read_yaml(kattis, settings)};
        if (!own.settings ||
            !kattis_check_test_keys(kattis, own.settings,
                                    path_join(tree->arena, group->name, stem)) ||
            !read_arguments(kattis, &own, &arguments)) {
            return false;
        }
    }
    entry->checker = arguments.checker;
    entry->validator_arguments = arguments.validator_arguments;
    return true;
}

static int compare_bytes(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

// Reads a group's settings, and lists it in lexicographic order, which is the order in which Kattis
// runs tests and groups.
static bool open_folder(Kattis *kattis, Arena *scratch, KattisGroup *group, Folder *folder) {
    const Tree *tree = kattis->tree;
    const Node *old = NULL;
    *folder = (Folder){.group = group};
    if (++kattis->folder_count > FOLDER_LIMIT) {
        error_in(tree->error, group->path, _("data/ has more than %d folders"), FOLDER_LIMIT);
        return error_remedy(tree->error, _("look for links that lead to one another"));
    }
    if (!tree_list(tree, group->path, &folder->listing) ||
        !kattis_find_yaml(kattis, group->path, "test_group.yaml", &group->settings) ||
        !kattis_find_yaml(kattis, group->path, "testdata.yaml", &old)) {
        return false;
    }
    kattis->has_new_groups |= group->settings != NULL;
    kattis->has_old_groups |= old != NULL;
    if (group->settings && old) {
        notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "files_not_read",
                  _("data/%s is not read, as there is a test_group.yaml beside it"),
                  path_join(tree->arena, group->name, "testdata.yaml"));
    }
    if (!group->settings) {
        group->settings = old;
    }
    kattis->has_new_scoring |=
        node_get(group->settings, "scoring") || node_get(group->settings, "max_score");
    const Listing *listing = &folder->listing;
    if (listing->count > 1) {
        qsort(listing->entries, listing->count, sizeof(FolderEntry), compare_bytes);
    }
    folder->names = name_table_new(scratch, 2 * listing->count);
    for (size_t i = 0; i < listing->count; i++) {
        name_table_add(&folder->names, listing->entries[i].name, i);
    }
    for (size_t i = 0; i < listing->count; i++) {
        name_table_add(&folder->names, text_folded(scratch, listing->entries[i].name), i);
    }
    return read_arguments(kattis, group, &folder->arguments);
}

static bool read_group(Kattis *kattis, KattisGroup *group);

static bool read_child(Kattis *kattis, KattisGroup *group, const FolderEntry *entry) {
    const Tree *tree = kattis->tree;
    KattisGroup *child = ARENA_NEW(tree->arena, KattisGroup, 1);
    *child = (KattisGroup){.name = path_join(tree->arena, group->name, entry->name),
                           .path = path_join(tree->arena, group->path, entry->name),
                           .parent = group};
    if (entry->is_link && tree_loops(group->path, child->path)) {
        error_in(tree->error, child->path, _("this link leads back to a folder that holds it"));
        return error_remedy(tree->error, _("remove it"));
    }
    if (!tree_holds(tree, child->path) || !read_group(kattis, child)) {
        return false;
    }
    if (child->entry_count > 0) {
        *ARENA_PUSH(tree->arena, group->children, group->child_count) = child;
    } else if (group->parent && child->settings) {
        notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "empty_group",
                  _("the group %s has no tests, and is left out"), child->name);
    }
    return true;
}

// In data/ itself only sample and secret are groups. Below them, every folder but NAME.files is
// one.
static bool is_child_group(const KattisGroup *group, const FolderEntry *entry) {
    if (entry->kind != FILE_FOLDER) {
        return false;
    }
    if (group->parent) {
        return strcasecmp(path_extension(entry->name), ".files") != 0;
    }
    return strcasecmp(entry->name, "sample") == 0 || strcasecmp(entry->name, "secret") == 0;
}

// Whether an entry that is neither a test nor a group looks as if it were meant to be one.
static bool looks_like_test(Arena *scratch, const Folder *folder, const FolderEntry *entry) {
    // These hold cases for the validators, on which no submission is run.
    static const char *const validator_cases[] = {"invalid_input",
                                                  "invalid_inputs",
                                                  "invalid_output",
                                                  "invalid_outputs",
                                                  "valid_output",
                                                  "valid_outputs",
                                                  NULL};
    if (entry->kind == FILE_FOLDER) {
        return !folder->group->parent && !kattis_has_word(validator_cases, entry->name);
    }
    const char *name = text_folded(scratch, entry->name);
    // NAME.in.statement and NAME.in.download are only shown to solvers.
    if (kattis_has_word((const char *[]){".statement", ".download", NULL}, path_extension(name))) {
        return false;
    }
    const char *input = arena_format(scratch, "%s.in", path_stem(scratch, name));
    if (name_table_find(&folder->names, input) != SIZE_MAX) {
        return !folder->group->parent;
    }
    return strstr(name, ".in.") ||
           kattis_has_word((const char *[]){".ans", ".inp", ".out", NULL}, path_extension(name));
}

// Names the first of a group's entries that look like tests and are not read, and counts the rest.
static void note_unread(const Kattis *kattis, const KattisGroup *group, const char *first,
                        size_t count) {
    Arena *arena = kattis->tree->arena;
    notes_add(
        arena, &kattis->problem->notes, NOTE_WARNING, "files_not_read",
        _("data/%s%s is not read: a test is NAME.in with NAME.ans, in data/sample or data/secret"),
        path_join(arena, group->name, first),
        count > 1 ? arena_format(arena, _(" (with %zu more)"), count - 1) : "");
}

static bool read_group(Kattis *kattis, KattisGroup *group) {
    SCOPED_ARENA Arena scratch = {0};
    Folder folder;
    if (!open_folder(kattis, &scratch, group, &folder)) {
        return false;
    }
    const char *first_unread = NULL;
    size_t unread = 0;
    group->first_entry = kattis->problem->entry_count;
    for (size_t i = 0; i < folder.listing.count; i++) {
        const FolderEntry *entry = &folder.listing.entries[i];
        const char *extension = path_extension(entry->name);
        bool is_group = is_child_group(group, entry);
        bool is_test = !is_group && group->parent && strcasecmp(extension, ".in") == 0;
        if ((is_group && !read_child(kattis, group, entry)) ||
            (is_test && !read_test(kattis, &folder, entry))) {
            return false;
        }
        group->own_count += is_test;
        if (!is_group && !is_test && looks_like_test(&scratch, &folder, entry) && unread++ == 0) {
            first_unread = entry->name;
        }
    }
    if (first_unread) {
        note_unread(kattis, group, first_unread, unread);
    }
    group->entry_count = kattis->problem->entry_count - group->first_entry;
    return true;
}

bool kattis_read_groups(Kattis *kattis) {
    const Tree *tree = kattis->tree;
    Problem *problem = kattis->problem;
    KattisGroup *data = ARENA_NEW(tree->arena, KattisGroup, 1);
    kattis->data = data;
    data->name = "";
    if (!tree_find(tree, tree->folder, "data", &data->path) ||
        (data->path && !read_group(kattis, data))) {
        return false;
    }
    if (problem->entry_count == 0) {
        error_in(tree->error, tree->folder, _("this Kattis package has no tests"));
        return error_remedy(tree->error, _("put NAME.in and NAME.ans into data/secret"));
    }
    const Checker *usual = problem->entries[problem->entry_count - 1].checker;
    if (usual) {
        problem->checker = *usual;
    }
    return true;
}
