#include "formats/common/name_finder.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/common/name_table.h"

#include <limits.h>
#include <string.h>

enum { REMEMBERED_FOLDERS = 16 };

typedef struct {
    const char *path;
    Listing listing; // empty if it cannot be read
    NameTable names; // from a name, in lower case, to its place in the listing
} Folder;

struct NameFinder {
    Arena *arena;
    Folder folders[REMEMBERED_FOLDERS]; // the most recently used first
    size_t count;
};

NameFinder *name_finder_new(Arena *arena) {
    NameFinder *finder = ARENA_NEW(arena, NameFinder, 1);
    finder->arena = arena;
    return finder;
}

static Folder read_folder(Arena *arena, const char *path) {
    Folder folder = {.path = arena_string(arena, path)};
    if (!folder_list(arena, path, &folder.listing, &(Error){0})) {
        folder.listing = (Listing){0};
    }
    folder.names = name_table_new(arena, folder.listing.count);
    for (size_t i = 0; i < folder.listing.count; i++) {
        name_table_add(&folder.names, text_folded(arena, folder.listing.entries[i].name), i);
    }
    return folder;
}

static const Folder *recall_folder(NameFinder *finder, const char *path) {
    size_t place = 0;
    while (place < finder->count && strcmp(finder->folders[place].path, path) != 0) {
        place++;
    }
    if (place == finder->count) {
        finder->count = MIN(finder->count + 1, REMEMBERED_FOLDERS);
        place = finder->count - 1;
        finder->folders[place] = read_folder(finder->arena, path);
    }
    Folder folder = finder->folders[place];
    memmove(&finder->folders[1], &finder->folders[0], place * sizeof folder);
    finder->folders[0] = folder;
    return finder->folders;
}

const char *name_finder_find(NameFinder *finder, const char *path) {
    if (file_kind(path) != FILE_MISSING) {
        return arena_string(finder->arena, path);
    }
    SCOPED_ARENA Arena scratch = {0};
    const char *parent = path_parent(&scratch, path);
    parent = strcmp(parent, path) == 0 || strlen(path) >= PATH_MAX
                 ? NULL
                 : name_finder_find(finder, parent);
    if (!parent) {
        return NULL;
    }
    const Folder *folder = recall_folder(finder, parent);
    size_t index = name_table_find(&folder->names, text_folded(&scratch, path_name(path)));
    return index >= folder->listing.count
               ? NULL
               : path_join(finder->arena, parent, folder->listing.entries[index].name);
}
