#include "run/protocol/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { DEPTH_LIMIT = 32 };

typedef struct {
    SyscallToken token;
    int depth;
    ScratchUsage usage;
} ScratchWalk;

typedef struct {
    SyscallToken token;
    const char *wanted;
    char *found;
    off_t size; // of the best match so far, or -1
} CaseSearch;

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

int scratch_enter(SyscallToken token, int folder, const char *name) {
    return (int)TRUSTED(token, SYS_openat, folder, name,
                        O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

// Visits the entries of a subfolder.
static bool descend(ScratchWalk *walk, int folder, const char *name, ScratchVisit *visit) {
    if (walk->depth >= DEPTH_LIMIT) {
        return false;
    }
    int inner = scratch_enter(walk->token, folder, name);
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
    ScratchWalk *walk = context;
    if (TRUSTED(walk->token, SYS_unlinkat, folder, name, 0) == 0 || errno == ENOENT) {
        return true;
    }
    if (errno != EISDIR) {
        return false;
    }
    TRUSTED(walk->token, SYS_fchmodat, folder, name, 0700);
    if (!descend(walk, folder, name, remove_entry)) {
        return false;
    }
    return TRUSTED(walk->token, SYS_unlinkat, folder, name, AT_REMOVEDIR) == 0;
}

bool scratch_empty(SyscallToken token, int folder) {
    return scratch_each(folder, remove_entry, &(ScratchWalk){.token = token});
}

static bool inspect(SyscallToken token, int folder, const char *name, struct stat *status) {
    return TRUSTED(token, SYS_newfstatat, folder, name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool count_entry(void *context, int folder, const char *name) {
    ScratchWalk *walk = context;
    struct stat status;
    walk->usage.entries++;
    if (!inspect(walk->token, folder, name, &status)) {
        return true;
    }
    if (S_ISDIR(status.st_mode)) {
        descend(walk, folder, name, count_entry);
    } else if (status.st_nlink) {
        // A file with several names, such as "a.inp" and "A.INP", counts once in all.
        walk->usage.bytes += status.st_size / (off_t)status.st_nlink;
    }
    return true;
}

ScratchUsage scratch_usage(SyscallToken token, int folder) {
    ScratchWalk walk = {.token = token};
    scratch_each(folder, count_entry, &walk);
    return walk.usage;
}

bool scratch_resolve(SyscallToken token, int root, const char *name, ScratchPath *path) {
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
    if (is_dots(first)) {
        return false;
    }
    path->folder = scratch_enter(token, root, first);
    path->owns_folder = path->folder >= 0;
    return path->owns_folder;
}

void scratch_release(ScratchPath *path) {
    if (path->owns_folder) {
        close(path->folder);
    }
    path->owns_folder = false;
}

static const char *without_dot_backslash(const char *name) {
    return name[0] == '.' && name[1] == '\\' ? name + 2 : name;
}

bool scratch_same_name(const char *a, const char *b) {
    return strcasecmp(without_dot_backslash(a), without_dot_backslash(b)) == 0;
}

static bool match_entry(void *context, int folder, const char *name) {
    CaseSearch *search = context;
    struct stat status;
    if (!scratch_same_name(name, search->wanted) ||
        !inspect(search->token, folder, name, &status)) {
        return true;
    }
    if (S_ISREG(status.st_mode) && status.st_size > search->size) {
        search->size = status.st_size;
        snprintf(search->found, NAME_MAX + 1, "%s", name);
    }
    return true;
}

bool scratch_find(SyscallToken token, int folder, const char *name, char found[NAME_MAX + 1]) {
    CaseSearch search = {.token = token, .wanted = name, .found = found, .size = -1};
    scratch_each(folder, match_entry, &search);
    return search.size >= 0;
}
