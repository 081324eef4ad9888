#include "base/path.h"

#include <string.h>

enum { LONGEST_PLAIN_NAME = 200 };

char *path_join(Arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder);
    if (name[0] == '/' || length == 0 || strcmp(folder, ".") == 0) {
        return arena_string(arena, name);
    }
    char *path = arena_alloc_raw(arena, length + strlen(name) + 2, 1);
    stpcpy(stpcpy(stpcpy(path, folder), folder[length - 1] == '/' ? "" : "/"), name);
    return path;
}

char *path_parent(Arena *arena, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    const char *slash = memrchr(path, '/', length);
    if (!slash) {
        return arena_string(arena, ".");
    }
    return arena_copy(arena, (Slice){path, slash == path ? 1 : (size_t)(slash - path)});
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_copy(arena, (Slice){name, (size_t)(path_extension(name) - name)});
}

bool path_is_plain_name(const char *name) {
    for (const char *c = name; *c; c++) {
        if (*c == '/' || *c == '\\' || (unsigned char)*c < ' ') {
            return false;
        }
    }
    return name[0] && name[0] != '.' && strlen(name) <= LONGEST_PLAIN_NAME;
}
