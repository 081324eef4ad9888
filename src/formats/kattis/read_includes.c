// The folder include/, whose files are built with every submission: the problem's graders.
#include "base/path.h"
#include "base/translate.h"
#include "formats/kattis/reading.h"

#include <string.h>
#include <strings.h>

// The files of include/NAME. It has none if it does not exist.
static bool list_files(const Tree *tree, const char *include, const char *name, Words *files) {
    const char *folder = NULL;
    Listing listing = {0};
    *files = words_join(tree->arena, NULL, NULL);
    if (!tree_find(tree, include, name, &folder) ||
        (folder && !(tree_holds_all(tree, folder) && tree_list(tree, folder, &listing)))) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = path_join(tree->arena, folder, listing.entries[i].name);
        if (listing.entries[i].kind == FILE_FOLDER) {
            return reader_refuse_file(tree, path, _("a subfolder among the included files"));
        }
        *files = words_join(tree->arena, *files, (const char *[]){path, NULL});
    }
    return true;
}

static const char *file_named(Words files, const char *name) {
    while (*files && strcasecmp(path_name(*files), name) != 0) {
        files++;
    }
    return *files;
}

// As in problemtools, a language's files are added to the default ones, and replace their
// namesakes. A null language stands for all that have no folder.
static void add_grader(const Kattis *kattis, const Language *language, Words files,
                       Words defaults) {
    Arena *arena = kattis->tree->arena;
    Problem *problem = kattis->problem;
    Grader grader = {.language = language ? language->name : NULL, .keeps_solution_name = true};
    for (Words name = language ? language->kattis_main : NULL; name && *name; name++) {
        const char *driver = file_named(files, *name);
        if (driver && !grader.entry_point) {
            grader.entry_point = path_name(driver);
        }
    }
    grader.is_library = !grader.entry_point;
    for (; *defaults; defaults++) {
        if (!file_named(files, path_name(*defaults))) {
            files = words_join(arena, files, (const char *[]){*defaults, NULL});
        }
    }
    grader.files = files;
    *ARENA_PUSH(arena, problem->graders, problem->grader_count) = grader;
}

static void warn_of_data_files(const Kattis *kattis, Words files) {
    const Tree *tree = kattis->tree;
    for (; *files; files++) {
        if (!reader_is_source(tree, *files) &&
            !languages_is_header(tree->context.languages, *files)) {
            notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "included_data",
                      _("%s is there while a submission is compiled, but not in the folder that "
                        "it runs in"),
                      tree_shown(tree, *files));
        }
    }
}

static bool read_language(const Kattis *kattis, const char *include, const FolderEntry *entry,
                          Words defaults) {
    const Tree *tree = kattis->tree;
    const Language *language = kattis_language(tree, entry->name);
    Words files = NULL;
    if (entry->kind != FILE_FOLDER || !language) {
        notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "include_not_used",
                  _("include/%s is not used, since it is not the folder of a language in "
                    "languages.yaml"),
                  entry->name);
        return true;
    }
    if (!list_files(tree, include, entry->name, &files)) {
        return false;
    }
    warn_of_data_files(kattis, files);
    if (*files) {
        add_grader(kattis, language, files, defaults);
    }
    return true;
}

bool kattis_read_includes(Kattis *kattis) {
    const Tree *tree = kattis->tree;
    const char *include = NULL;
    Listing listing;
    Words defaults = NULL;
    if (!tree_find(tree, tree->folder, "include", &include)) {
        return false;
    }
    if (!include) {
        return true;
    }
    if (!tree_list(tree, include, &listing) || !list_files(tree, include, "default", &defaults)) {
        return false;
    }
    kattis->problem->rules.graders_optional = true;
    for (size_t i = 0; i < listing.count; i++) {
        if (strcasecmp(listing.entries[i].name, "default") != 0 &&
            !read_language(kattis, include, &listing.entries[i], defaults)) {
            return false;
        }
    }
    warn_of_data_files(kattis, defaults);
    if (*defaults) {
        add_grader(kattis, NULL, defaults, (const char *[]){NULL});
    }
    return true;
}
