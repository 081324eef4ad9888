// The key `grader`.
#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "problem/file/reader.h"

#include <string.h>
#include <strings.h>

#define GRADER_EXAMPLE "{cpp: [grader.cpp, fish.h], python: [grader.py]}"

typedef struct {
    const char **paths;
    size_t count;
} FileList;

static bool add_file(ProblemReader *reader, const Node *node, const char *path, FileList *files) {
    if (file_kind(path) != FILE_REGULAR) {
        error_at(reader->error, node->phrase.place, _("%s is not a file"), path);
        return error_remedy(reader->error, _("list the grader's files one by one"));
    }
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(path_name(files->paths[i]), path_name(path)) == 0) {
            error_at(reader->error, node->phrase.place, _("the grader has two files named %s"),
                     path_name(path));
            return error_remedy(reader->error, _("keep one: they are built in a single folder"));
        }
    }
    *ARENA_PUSH(reader->arena, files->paths, files->count) = path;
    return true;
}

static bool is_named_as_start(Arena *arena, const char *name) {
    const char *stem = path_stem(arena, name);
    return strcasecmp(stem, "grader") == 0 || strcasecmp(stem, "stub") == 0 ||
           strcasecmp(stem, "main") == 0;
}

// The file that the program starts in has to come first.
static bool add_folder(ProblemReader *reader, const Node *node, const char *folder,
                       FileList *files) {
    Listing listing;
    if (!folder_list(reader->arena, folder, &listing, reader->error)) {
        return false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < listing.count; i++) {
            const char *name = listing.entries[i].name;
            bool is_litter = name[0] == '.' || strcmp(name, "__pycache__") == 0;
            if (!is_litter && is_named_as_start(reader->arena, name) == (pass == 0) &&
                !add_file(reader, node, path_join(reader->arena, folder, name), files)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_files(ProblemReader *reader, const Node *node, Grader *grader) {
    FileList files = {0};
    size_t count = 0;
    const Node *list = node_items(node, &count);
    for (size_t i = 0; i < count; i++) {
        const char *path = NULL;
        if (!reader_path(reader, &list[i], &path) ||
            !(file_kind(path) == FILE_FOLDER ? add_folder(reader, &list[i], path, &files)
                                             : add_file(reader, &list[i], path, &files))) {
            return false;
        }
    }
    if (files.count == 0) {
        error_at(reader->error, node->key.place, _("this grader has no files"));
        return error_remedy(reader->error, _("list them, as in %s"), GRADER_EXAMPLE);
    }
    *ARENA_PUSH(reader->arena, files.paths, files.count) = NULL;
    grader->files = files.paths;
    return true;
}

static bool read_flags(ProblemReader *reader, const Node *node, Grader *grader) {
    const char **flags = NULL;
    size_t flag_count = 0;
    size_t count = 0;
    const Node *list = node_items(node, &count);
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&list[i], NODE_TEXT, "-DEVAL", reader->error)) {
            return false;
        }
        for (Slice rest = slice_of(list[i].phrase.text); rest.size;) {
            Slice word = slice_cut(&rest, ' ');
            if (word.size) {
                *ARENA_PUSH(reader->arena, flags, flag_count) = arena_copy(reader->arena, word);
            }
        }
    }
    *ARENA_PUSH(reader->arena, flags, flag_count) = NULL;
    grader->flags = flags;
    return true;
}

static bool read_forced_header(ProblemReader *reader, const Node *node, Grader *grader) {
    if (!node) {
        return true;
    }
    for (const char *const *path = grader->files; *path; path++) {
        if (strcasecmp(path_name(*path), path_name(node->phrase.text)) == 0) {
            grader->forced_header = path_name(*path);
            return true;
        }
    }
    error_at(reader->error, node->phrase.place, _("`%s` is not one of this grader's files"),
             node->phrase.text);
    return error_remedy(reader->error, _("name one header, and list it under `files` too"));
}

static bool read_grader(ProblemReader *reader, const Node *node, Grader *grader) {
    static const char *const keys[] = {"files", "entry",   "solution",    "library",
                                       "flags", "include", "rename_main", NULL};
    *grader = (Grader){.language = node->key.text, .place = node->key.place};
    if (node->kind != NODE_MAP) {
        return read_files(reader, node, grader);
    }
    Error *error = reader->error;
    if (!node_expect_keys(node, keys, error)) {
        return false;
    }
    const Node *files = reader_require(reader, node, "files", "[grader.cpp, fish.h]");
    const Node *library = node_get(node, "library");
    const Node *rename_main = node_get(node, "rename_main");
    return files && read_files(reader, files, grader) &&
           reader_plain_name(reader, node_get(node, "entry"), &grader->entry_point) &&
           reader_plain_name(reader, node_get(node, "solution"), &grader->solution_name) &&
           (!library || node_flag(library, &grader->is_library, error)) &&
           read_flags(reader, node_get(node, "flags"), grader) &&
           read_forced_header(reader, node_get(node, "include"), grader) &&
           (!rename_main || node_flag(rename_main, &grader->renames_main, error));
}

bool reader_graders(ProblemReader *reader) {
    const Node *map = node_get(reader->root, "grader");
    Problem *problem = reader->problem;
    if (!map) {
        return true;
    }
    if (map->kind != NODE_MAP || map->count == 0) {
        error_at(reader->error, map->key.place,
                 _("`grader` must give the files for each language"));
        return error_remedy(reader->error, _("write it as %s"), GRADER_EXAMPLE);
    }
    for (size_t i = 0; i < map->count; i++) {
        if (!read_grader(reader, &map->items[i],
                         ARENA_PUSH(reader->arena, problem->graders, problem->grader_count))) {
            return false;
        }
    }
    return true;
}
