#include "base/install.h"

#include "base/file.h"
#include "base/path.h"
#include "config.h"

#include <stdlib.h>

// Paths are taken from the executable's own place, so that a prefix can be moved.
static char *beside_executable(Arena *arena, const char *folder, const char *name) {
    const char *executable = file_real_path(arena, "/proc/self/exe");
    if (!executable) {
        return NULL;
    }
    const char *bin = path_parent(arena, executable);
    return file_real_path(arena, arena_format(arena, "%s/%s/%s", bin, folder, name));
}

char *install_data_path(Arena *arena, const char *name) {
    const char *installed = beside_executable(arena, DATA_FROM_BIN, "");
    return path_join(arena, installed ? installed : SOURCE_ROOT, name);
}

char *install_helper_path(Arena *arena, const char *name) {
    char *found = beside_executable(arena, ".", name);
    if (!found) {
        found = beside_executable(arena, HELPERS_FROM_BIN, name);
    }
    return found ? found : path_join(arena, BUILD_ROOT, name);
}

char *install_catalogue_path(Arena *arena, const char *language) {
    const char *name = arena_format(arena, "%s/LC_MESSAGES/setjudge.mo", language);
    char *built = beside_executable(arena, "po", name);
    return built ? built : beside_executable(arena, LOCALES_FROM_BIN, name);
}

char *install_user_path(Arena *arena, const char *variable, const char *fallback) {
    const char *folder = getenv(variable);
    const char *home = getenv("HOME");
    if (folder && folder[0]) {
        return path_join(arena, folder, "setjudge");
    }
    return home && home[0] ? arena_format(arena, "%s/%s/setjudge", home, fallback) : NULL;
}
