#include "formats/draft.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "formats/unpack.h"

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

bool draft_is_zip(const char *target) {
    return strcasecmp(path_extension(target), ".zip") == 0;
}

static bool cannot_write(const Draft *draft) {
    errno = draft->zip_errno ? draft->zip_errno : errno;
    return error_system(draft->error, FAULT_JUDGE, "cannot write %s", draft->target);
}

// A failure is kept from libarchive, which would not free its compressor after one.
static la_ssize_t write_block(struct archive *zip, void *context, const void *bytes, size_t size) {
    (void)zip;
    Draft *draft = context;
    if (!draft->zip_errno && !file_write_all(draft->zip_fd, (Slice){bytes, size})) {
        draft->zip_errno = errno;
    }
    return (la_ssize_t)size;
}

static bool open_shelter(Draft *draft) {
    const char *shelter = arena_format(
        draft->arena, "%s/.setjudge-export-%.8s", path_parent(draft->arena, draft->target),
        digest_hex(digest_of(slice_of(path_name(draft->target)))).text);
    if (!folder_create(shelter, draft->error)) {
        return false;
    }
    draft->lock = open(shelter, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (draft->lock < 0) {
        return cannot_write(draft);
    }
    if (flock(draft->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(draft->error, FAULT_INPUT, "another export is writing %s", draft->target);
        return error_remedy(draft->error, "let it finish, or choose another --out");
    }
    draft->shelter = shelter;
    draft->path = path_join(draft->arena, shelter, "new");
    return folder_remove(draft->path) || cannot_write(draft);
}

bool draft_open(Arena *arena, const char *target, Draft *draft, Error *error) {
    char *bare = arena_string(arena, target);
    for (size_t end = strlen(bare); end > 1 && bare[end - 1] == '/'; end--) {
        bare[end - 1] = '\0';
    }
    *draft = (Draft){.arena = arena, .error = error, .target = bare, .lock = -1, .zip_fd = -1};
    if (!open_shelter(draft)) {
        return false;
    }
    if (!draft_is_zip(target)) {
        return folder_create(draft->path, error);
    }
    draft->zip_fd = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (draft->zip_fd < 0) {
        return cannot_write(draft);
    }
    locale_t before = unpack_enter_utf8();
    draft->zip = archive_write_new();
    bool opened = archive_write_set_format_zip(draft->zip) == ARCHIVE_OK &&
                  archive_write_set_options(draft->zip, "compression-level=3") == ARCHIVE_OK &&
                  archive_write_set_bytes_in_last_block(draft->zip, 1) == ARCHIVE_OK &&
                  archive_write_open(draft->zip, draft, NULL, write_block, NULL) == ARCHIVE_OK;
    unpack_leave_utf8(before);
    return opened || cannot_write(draft);
}

static bool add_to_zip(Draft *draft, const char *name, Slice bytes) {
    locale_t before = unpack_enter_utf8();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)bytes.size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    bool added = archive_write_header(draft->zip, entry) >= ARCHIVE_WARN &&
                 (bytes.size == 0 ||
                  archive_write_data(draft->zip, bytes.data, bytes.size) == (la_ssize_t)bytes.size);
    archive_entry_free(entry);
    unpack_leave_utf8(before);
    return (added && !draft->zip_errno) || cannot_write(draft);
}

bool draft_add(Draft *draft, const char *name, Slice bytes) {
    if (draft->zip) {
        return add_to_zip(draft, name, bytes);
    }
    SCOPED_ARENA Arena arena = {0};
    return file_write(path_join(&arena, draft->path, name), bytes, 0666, draft->error) ||
           cannot_write(draft);
}

bool draft_link(Draft *draft, const char *name, const char *target) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = path_join(&arena, draft->path, name);
    return folder_create(path_parent(&arena, path), draft->error) &&
           (symlink(target, path) == 0 || cannot_write(draft));
}

// For file systems that cannot swap two names.
static bool replace_in_two_steps(const Draft *draft) {
    const char *old = path_join(draft->arena, draft->shelter, "old");
    if (!folder_remove(old) || rename(draft->target, old) != 0) {
        return false;
    }
    if (rename(draft->path, draft->target) == 0) {
        return true;
    }
    int cause = errno;
    rename(old, draft->target);
    errno = cause;
    return false;
}

bool draft_commit(Draft *draft, bool replace) {
    if (draft->zip && (archive_write_close(draft->zip) != ARCHIVE_OK || draft->zip_errno)) {
        return cannot_write(draft);
    }
    struct stat status;
    bool taken = lstat(draft->target, &status) == 0;
    bool moved = false;
    if (taken && replace) {
        moved = renameat2(AT_FDCWD, draft->path, AT_FDCWD, draft->target, RENAME_EXCHANGE) == 0 ||
                replace_in_two_steps(draft);
    } else {
        // A folder can be renamed only onto an empty one.
        errno = EEXIST;
        moved = (!taken || !draft->zip) && rename(draft->path, draft->target) == 0;
    }
    return moved || error_system(draft->error, FAULT_JUDGE, "cannot write %s", draft->target);
}

void draft_close(Draft *draft) {
    if (draft->zip) {
        archive_write_free(draft->zip);
    }
    if (draft->shelter) {
        folder_remove(draft->shelter);
    }
    file_close(&draft->zip_fd);
    file_close(&draft->lock);
}
