#include "problem/bundled.h"

#include "base/file.h"
#include "base/install.h"
#include "base/path.h"

#include <string.h>

const char *const *bundled_problems(Arena *arena) {
    const char **names = NULL;
    size_t count = 0;
    Listing listing;
    Error ignored;
    folder_list(arena, install_data_path(arena, "testsets"), &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].kind == FILE_FOLDER) {
            *ARENA_PUSH(arena, names, count) = listing.entries[i].name;
        }
    }
    *ARENA_PUSH(arena, names, count) = NULL;
    return names;
}

const char *bundled_path(Arena *arena, const char *name) {
    return install_data_path(arena, arena_format(arena, "configs/%s.yaml", name));
}

const char *bundled_find(Arena *arena, const char *name) {
    for (const char *const *known = bundled_problems(arena); *known; known++) {
        if (strcmp(*known, name) == 0) {
            return bundled_path(arena, name);
        }
    }
    return NULL;
}

bool bundled_is(Arena *arena, const Problem *problem) {
    const char *bundled = bundled_find(arena, path_stem(arena, problem->path));
    return bundled && strcmp(bundled, problem->path) == 0;
}
