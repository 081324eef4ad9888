#include "base/file.h"

#include "base/pages.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void file_close(int *fd) {
    if (*fd >= 0) {
        int saved = errno;
        close(*fd);
        errno = saved;
    }
    *fd = -1;
}

FileKind file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_OTHER;
}

bool file_is_same(const char *a, const char *b) {
    struct stat x;
    struct stat y;
    return stat(a, &x) == 0 && stat(b, &y) == 0 && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

static bool cannot_read(const char *path, Error *error) {
    error_system(error, FAULT_INPUT, _("cannot read %s"), path);
    return error_remedy(error, _("check the name, its letter case and its permissions"));
}

static bool too_large(const char *path, size_t limit, Error *error) {
    bool in_mib = limit >= MIB;
    error_in(error, path, _("the file is larger than the limit of %zu %s"),
             limit >> (in_mib ? 20 : 10), in_mib ? "MiB" : "KiB");
    return error_remedy(error, _("check that this is the file you meant"));
}

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    SCOPED_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return cannot_read(path, error);
    }
    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    contents->size = 0;
    if (expected <= limit) {
        pages_reserve(contents, expected);
    }
    while (expected <= limit && contents->size <= limit) {
        size_t room = expected > contents->size ? expected - contents->size : 64 * KIB;
        ssize_t got = read(fd, buffer_reserve(contents, room), room);
        if (got < 0 && errno != EINTR) {
            return cannot_read(path, error);
        }
        contents->size += (size_t)MAX(got, 0);
        if (got == 0 || (got > 0 && contents->size == expected)) {
            return true;
        }
    }
    return too_large(path, limit, error);
}

Slice file_map(const char *path, size_t least, size_t limit) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size < least ||
        (size_t)status.st_size > limit) {
        return (Slice){0};
    }
    SCOPED_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    const char *data =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    return data == MAP_FAILED ? (Slice){0} : (Slice){data, (size_t)status.st_size};
}

void file_unmap(Slice *mapping) {
    if (mapping->size) {
        munmap((void *)mapping->data, mapping->size);
    }
    *mapping = (Slice){0};
}

const Source *file_read_source(Arena *arena, const char *path, size_t limit, Error *error) {
    SCOPED_BUFFER Buffer text = {0};
    if (!file_read(path, limit, &text, error)) {
        return NULL;
    }
    text_normalize(&text);
    Source *source = ARENA_NEW(arena, Source, 1);
    source->path = arena_string(arena, path);
    source->text = (Slice){arena_copy(arena, buffer_slice(&text)), text.size};
    return source;
}

bool file_write_all(int fd, Slice bytes) {
    while (bytes.size) {
        ssize_t written = write(fd, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes = slice_part(bytes, (size_t)MAX(written, 0), bytes.size);
    }
    return true;
}

// Writes to a file that has no name until it is whole, so that a killed process leaves nothing
// behind.
static bool write_nameless(const char *folder, const char *name, Slice contents, mode_t mode) {
    SCOPED_FD int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return fd >= 0 && file_write_all(fd, contents) &&
           linkat(AT_FDCWD, link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static bool write_named(const char *name, Slice contents, mode_t mode) {
    SCOPED_FD int fd = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    return fd >= 0 && file_write_all(fd, contents);
}

static bool stream_is_shared[STDERR_FILENO + 1];

void file_prepare_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        struct stat status;
        if (fstat(fd, &status) == 0) {
            stream_is_shared[fd] = S_ISREG(status.st_mode) && status.st_size > 0;
        } else {
            open("/dev/null", O_RDONLY); // takes the lowest free number, which is `fd`
        }
    }
}

static FILE *shared_stream(const char *path) {
    Slice name = slice_of(path);
    if (!slice_starts_with(name, "/dev/std") && !slice_starts_with(name, "/dev/fd/") &&
        !slice_starts_with(name, "/proc/self/fd/")) {
        return NULL;
    }
    if (stream_is_shared[STDOUT_FILENO] && file_is_same(path, "/proc/self/fd/1")) {
        return stdout;
    }
    return stream_is_shared[STDERR_FILENO] && file_is_same(path, "/proc/self/fd/2") ? stderr : NULL;
}

bool file_is_shared_stream(const char *path) {
    return shared_stream(path) != NULL;
}

bool file_write(const char *path, Slice contents, mode_t mode, Error *error) {
    FILE *stream = shared_stream(path);
    if (stream) {
        return (fflush(stream) == 0 && file_write_all(fileno(stream), contents)) ||
               error_system(error, FAULT_JUDGE, _("cannot write %s"), path);
    }
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (file_kind(path) == FILE_OTHER) {
        return write_named(path, contents, mode) ||
               error_system(error, FAULT_JUDGE, _("cannot write %s"), path);
    }
    SCOPED_ARENA Arena arena = {0};
    const char *existing = file_real_path(&arena, path);
    const char *target = existing ? existing : path;
    const char *folder = path_parent(&arena, target);
    if (!folder_create(folder, error)) {
        return false;
    }
    const char *partial = arena_format(&arena, "%s/.setjudge-%d.part", folder, (int)gettid());
    if ((write_nameless(folder, partial, contents, mode) || write_named(partial, contents, mode)) &&
        rename(partial, target) == 0) {
        return true;
    }
    error_system(error, FAULT_JUDGE, _("cannot write %s"), path);
    unlink(partial);
    return false;
}

char *file_real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(arena, resolved) : NULL;
}

const char *file_find_any_case(Arena *arena, const char *path) {
    if (file_kind(path) != FILE_MISSING) {
        return path;
    }
    const char *parent = path_parent(arena, path);
    const char *folder = strcmp(parent, path) == 0 ? NULL : file_find_any_case(arena, parent);
    Listing listing;
    Error ignored;
    if (!folder || !folder_list(arena, folder, &listing, &ignored)) {
        return NULL;
    }
    const char *wanted = text_folded(arena, path_name(path));
    for (size_t i = 0; i < listing.count; i++) {
        if (strcmp(text_folded(arena, listing.entries[i].name), wanted) == 0) {
            return path_join(arena, folder, listing.entries[i].name);
        }
    }
    return NULL;
}

bool folder_create(const char *path, Error *error) {
    if (file_kind(path) == FILE_FOLDER) {
        return true;
    }
    SCOPED_ARENA Arena arena = {0};
    const char *parent = path_parent(&arena, path);
    if (strcmp(parent, path) != 0 && !folder_create(parent, error)) {
        return false;
    }
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && file_kind(path) == FILE_FOLDER)) {
        return true;
    }
    return error_system(error, FAULT_JUDGE, _("cannot create the folder %s"), path);
}

static int compare_entries(const void *a, const void *b) {
    return text_compare_natural(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

static void describe_entry(Arena *arena, const char *folder, const struct dirent *found,
                           FolderEntry *entry) {
    entry->name = arena_string(arena, found->d_name);
    if (found->d_type == DT_REG || found->d_type == DT_DIR) {
        entry->kind = found->d_type == DT_REG ? FILE_REGULAR : FILE_FOLDER;
        return;
    }
    const char *path = path_join(arena, folder, entry->name);
    struct stat status;
    entry->is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    entry->kind = file_kind(path);
}

bool folder_list(Arena *arena, const char *path, Listing *listing, Error *error) {
    *listing = (Listing){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return cannot_read(path, error);
    }
    for (const struct dirent *found; (found = readdir(folder));) {
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0) {
            describe_entry(arena, path, found, ARENA_PUSH(arena, listing->entries, listing->count));
        }
    }
    closedir(folder);
    if (listing->count > 1) {
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    }
    return true;
}

static int remove_visited(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

bool folder_remove(const char *path) {
    nftw(path, remove_visited, 16, FTW_DEPTH | FTW_PHYS);
    struct stat status;
    return lstat(path, &status) != 0;
}
