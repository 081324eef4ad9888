#include "formats/archive/staging.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "formats/archive/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool staging_is_zip(const char *target) {
    return strcasecmp(path_extension(target), ".zip") == 0;
}

static bool cannot_write(const Staging *staging) {
    errno = staging->zip_errno ? staging->zip_errno : errno;
    return error_system(staging->error, FAULT_JUDGE, _("cannot write %s"), staging->target);
}

// Records a failure and tells libarchive that all is well: after a failed write, it would leak its
// compressor.
static la_ssize_t write_block(struct archive *zip, void *context, const void *bytes, size_t size) {
    (void)zip;
    Staging *staging = context;
    if (!staging->zip_errno && !file_write_all(staging->zip_fd, (Slice){bytes, size})) {
        staging->zip_errno = errno;
    }
    return (la_ssize_t)size;
}

static bool open_work_folder(Staging *staging) {
    const char *work_folder = arena_format(
        staging->arena, "%s/.setjudge-export-%.8s", path_parent(staging->arena, staging->target),
        digest_hex(digest_of(slice_of(path_name(staging->target)))).text);
    if (!folder_create(work_folder, staging->error)) {
        return false;
    }
    staging->lock = open(work_folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (staging->lock < 0) {
        return cannot_write(staging);
    }
    if (flock(staging->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(staging->error, FAULT_INPUT, _("another export is writing %s"), staging->target);
        return error_remedy(staging->error, _("let it finish, or choose another --out"));
    }
    staging->work_folder = work_folder;
    staging->path = path_join(staging->arena, work_folder, "new");
    return folder_remove(staging->path) || cannot_write(staging);
}

bool staging_open(Arena *arena, const char *target, Staging *staging, Error *error) {
    char *bare = arena_string(arena, target);
    for (size_t end = strlen(bare); end > 1 && bare[end - 1] == '/'; end--) {
        bare[end - 1] = '\0';
    }
    *staging = (Staging){.arena = arena, .error = error, .target = bare, .lock = -1, .zip_fd = -1};
    if (!open_work_folder(staging)) {
        return false;
    }
    if (!staging_is_zip(target)) {
        return folder_create(staging->path, error);
    }
    staging->zip_fd = open(staging->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (staging->zip_fd < 0) {
        return cannot_write(staging);
    }
    locale_t before = unpack_enter_utf8();
    staging->zip = archive_write_new();
    bool opened = archive_write_set_format_zip(staging->zip) == ARCHIVE_OK &&
                  archive_write_set_options(staging->zip, "compression-level=3") == ARCHIVE_OK &&
                  archive_write_set_bytes_in_last_block(staging->zip, 1) == ARCHIVE_OK &&
                  archive_write_open(staging->zip, staging, NULL, write_block, NULL) == ARCHIVE_OK;
    unpack_leave_utf8(before);
    return opened || cannot_write(staging);
}

static bool add_to_zip(Staging *staging, const char *name, Slice bytes) {
    locale_t before = unpack_enter_utf8();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)bytes.size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    bool added = archive_write_header(staging->zip, entry) >= ARCHIVE_WARN &&
                 (bytes.size == 0 || archive_write_data(staging->zip, bytes.data, bytes.size) ==
                                         (la_ssize_t)bytes.size);
    archive_entry_free(entry);
    unpack_leave_utf8(before);
    return (added && !staging->zip_errno) || cannot_write(staging);
}

bool staging_add(Staging *staging, const char *name, Slice bytes) {
    if (staging->zip) {
        return add_to_zip(staging, name, bytes);
    }
    SCOPED_ARENA Arena arena = {0};
    return file_write(path_join(&arena, staging->path, name), bytes, 0666, staging->error) ||
           cannot_write(staging);
}

bool staging_link(Staging *staging, const char *name, const char *target) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = path_join(&arena, staging->path, name);
    return folder_create(path_parent(&arena, path), staging->error) &&
           (symlink(target, path) == 0 || cannot_write(staging));
}

// Moves the old package aside and then the new one in, for file systems without RENAME_EXCHANGE.
static bool replace_in_two_steps(const Staging *staging) {
    const char *old = path_join(staging->arena, staging->work_folder, "old");
    if (!folder_remove(old) || rename(staging->target, old) != 0) {
        return false;
    }
    if (rename(staging->path, staging->target) == 0) {
        return true;
    }
    int cause = errno;
    rename(old, staging->target);
    errno = cause;
    return false;
}

bool staging_commit(Staging *staging, bool replace) {
    if (staging->zip && (archive_write_close(staging->zip) != ARCHIVE_OK || staging->zip_errno)) {
        return cannot_write(staging);
    }
    struct stat status;
    bool taken = lstat(staging->target, &status) == 0;
    bool moved = false;
    if (taken && replace) {
        moved =
            renameat2(AT_FDCWD, staging->path, AT_FDCWD, staging->target, RENAME_EXCHANGE) == 0 ||
            replace_in_two_steps(staging);
    } else {
        // Without `replace`, only an empty folder may give way. rename checks that for a folder,
        // but would let a zip overwrite a file.
        errno = EEXIST;
        moved = (!taken || !staging->zip) && rename(staging->path, staging->target) == 0;
    }
    return moved ||
           error_system(staging->error, FAULT_JUDGE, _("cannot write %s"), staging->target);
}

void staging_close(Staging *staging) {
    if (staging->zip) {
        archive_write_free(staging->zip);
    }
    if (staging->work_folder) {
        folder_remove(staging->work_folder);
    }
    file_close(&staging->zip_fd);
    file_close(&staging->lock);
}
