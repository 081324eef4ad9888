#include "run/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { DEPTH_LIMIT = 32 };

typedef struct {
    Pass pass;
    int depth;
    ScratchUsage usage;
} Walk;

typedef struct {
    Pass pass;
    const char *wanted;
    char *found;
    off_t size;
} Search;

static bool is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

bool scratch_each(int folder, ScratchVisit *visit, void *context) {
    _Alignas(struct dirent64) char entries[2048];
    lseek(folder, 0, SEEK_SET);
    for (;;) {
        ssize_t size = getdents64(folder, entries, sizeof entries);
        if (size <= 0) {
            return size == 0;
        }
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            if (!is_dots(entry->d_name) && !visit(context, folder, entry->d_name)) {
                return false;
            }
            at += entry->d_reclen;
        }
    }
}

int scratch_enter(Pass pass, int folder, const char *name) {
    return (int)TRUSTED(pass, SYS_openat, folder, name,
                        O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool descend(Walk *walk, int folder, const char *name, ScratchVisit *visit) {
    int inner = walk->depth < DEPTH_LIMIT ? scratch_enter(walk->pass, folder, name) : -1;
    if (inner < 0) {
        return false;
    }
    walk->depth++;
    bool complete = scratch_each(inner, visit, walk);
    walk->depth--;
    close(inner);
    return complete;
}

static bool remove_entry(void *context, int folder, const char *name) {
    Walk *walk = context;
    if (TRUSTED(walk->pass, SYS_unlinkat, folder, name, 0) == 0 || errno == ENOENT) {
        return true;
    }
    if (errno != EISDIR) {
        return false;
    }
    TRUSTED(walk->pass, SYS_fchmodat, folder, name, 0700);
    return descend(walk, folder, name, remove_entry) &&
           TRUSTED(walk->pass, SYS_unlinkat, folder, name, AT_REMOVEDIR) == 0;
}

bool scratch_empty(Pass pass, int folder) {
    return scratch_each(folder, remove_entry, &(Walk){.pass = pass});
}

static bool inspect(Pass pass, int folder, const char *name, struct stat *status) {
    return TRUSTED(pass, SYS_newfstatat, folder, name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool count_entry(void *context, int folder, const char *name) {
    Walk *walk = context;
    struct stat status;
    walk->usage.entries++;
    if (!inspect(walk->pass, folder, name, &status)) {
        return true;
    }
    if (S_ISDIR(status.st_mode)) {
        descend(walk, folder, name, count_entry);
    } else if (status.st_nlink) {
        walk->usage.bytes += status.st_size / (off_t)status.st_nlink;
    }
    return true;
}

ScratchUsage scratch_usage(Pass pass, int folder) {
    Walk walk = {.pass = pass};
    scratch_each(folder, count_entry, &walk);
    return walk.usage;
}

bool scratch_resolve(Pass pass, int root, const char *name, ScratchPath *path) {
    const char *slash = strchr(name, '/');
    *path = (ScratchPath){.folder = root, .leaf = slash ? slash + strspn(slash, "/") : name};
    if (!path->leaf[0] || is_dots(path->leaf) || strchr(path->leaf, '/')) {
        return false;
    }
    if (!slash) {
        return true;
    }
    char first[NAME_MAX + 1];
    snprintf(first, sizeof first, "%.*s", (int)(slash - name), name);
    path->folder = is_dots(first) ? -1 : scratch_enter(pass, root, first);
    path->owns_folder = path->folder >= 0;
    return path->owns_folder;
}

void scratch_release(ScratchPath *path) {
    if (path->owns_folder) {
        close(path->folder);
    }
    path->owns_folder = false;
}

static bool match_entry(void *context, int folder, const char *name) {
    Search *search = context;
    struct stat status;
    if (strcasecmp(name, search->wanted) == 0 && inspect(search->pass, folder, name, &status) &&
        S_ISREG(status.st_mode) && status.st_size > search->size) {
        search->size = status.st_size;
        snprintf(search->found, NAME_MAX + 1, "%s", name);
    }
    return true;
}

bool scratch_find(Pass pass, int folder, const char *name, char found[NAME_MAX + 1]) {
    Search search = {pass, name, found, -1};
    scratch_each(folder, match_entry, &search);
    return search.size >= 0;
}
