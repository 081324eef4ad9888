#include "run/sandbox/files.h"

#include "base/file.h"
#include "base/translate.h"
#include "run/protocol/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

// The most that a file takes beyond its size, on machines with the largest pages.
#define FILE_OVERHEAD (64 * KIB)
// Output of this size or more is mapped. That saves a copy, but takes the kernel's lock on the
// judge's address space, which all workers share.
#define MAPPED_FROM (512 * KIB)

// The new input is written over the last one, which reuses its pages.
bool sandbox_set_input(Sandbox *sandbox, Slice input, Error *error) {
    int fd = sandbox->held.fds[SANDBOX_FD_INPUT];
    // Outside namespaces the size is always set, since an unconfined program run by root can have
    // written to its input.
    bool resize = input.size < sandbox->input_size || sandbox->on_disk;
    bool stored = !resize || ftruncate(fd, (off_t)input.size) == 0;
    for (size_t done = 0; stored && done < input.size;) {
        ssize_t written = pwrite(fd, input.data + done, input.size - done, (off_t)done);
        stored = written > 0;
        done += (size_t)written;
    }
    sandbox->input_size = input.size;
    if (!stored) {
        return error_system(error, FAULT_JUDGE, _("cannot hold a program's input in memory"));
    }
    return true;
}

int64_t sandbox_room_for(const RunFile *files, size_t count) {
    int64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += (int64_t)files[i].data.size + FILE_OVERHEAD;
    }
    return bytes;
}

// In namespaces the work folder has a fixed size, which only the supervisor can raise.
static bool make_room(Sandbox *sandbox, int64_t bytes, Error *error) {
    if (sandbox->on_disk || bytes <= sandbox->room) {
        return true;
    }
    LaunchRequest request;
    LaunchReply reply;
    size_t size = offsetof(LaunchRequest, strings) + 1; // with an empty input name
    memset(&request, 0, size);
    request.resize_only = true;
    request.files_bytes = bytes;
    return sandbox_send(sandbox, &request, size, NULL, error) &&
           sandbox_receive(sandbox, &reply, error);
}

// Makes the folders on the way too. A name that ends in "/" is only a folder.
static bool write_file(int folder, RunFile file) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(file.name, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - file.name), file.name);
        if (mkdirat(folder, parent, 0700) != 0 && errno != EEXIST) {
            return false;
        }
        if (!slash[1]) {
            return true;
        }
    }
    SCOPED_FD int fd =
        openat(folder, file.name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
    return fd >= 0 && file_write_all(fd, file.data);
}

static bool stays_inside(const char *name) {
    for (Slice rest = slice_of(name); rest.size;) {
        if (slice_equal(slice_cut(&rest, '/'), slice_of(".."))) {
            return false;
        }
    }
    return name[0] != '/';
}

bool sandbox_write_files(Sandbox *sandbox, int folder, const RunFile *files, size_t count,
                         Error *error) {
    if (folder == SANDBOX_FD_WORK && !make_room(sandbox, sandbox_room_for(files, count), error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        errno = EINVAL;
        if (!stays_inside(files[i].name) || !write_file(sandbox->held.fds[folder], files[i])) {
            return error_system(error, FAULT_JUDGE, _("cannot write %s into a scratch folder"),
                                files[i].name);
        }
    }
    return true;
}

bool sandbox_clear(Sandbox *sandbox, int folder, Error *error) {
    if (!scratch_empty(NO_TOKEN, sandbox->held.fds[folder])) {
        return error_system(error, FAULT_JUDGE, _("cannot empty a scratch folder"));
    }
    return true;
}

void capture_clear(Capture *capture) {
    if (capture->mapped) {
        munmap((void *)capture->bytes.data, capture->bytes.size);
    }
    capture->mapped = false;
    capture->bytes = slice_of("");
}

void capture_free(Capture *capture) {
    capture_clear(capture);
    buffer_free(&capture->copy);
}

// Captures the first `size` bytes of a file.
static bool read_start(int fd, size_t size, Capture *contents) {
    capture_clear(contents);
    if (size >= MAPPED_FROM) {
        void *mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
        if (mapping != MAP_FAILED) {
            contents->bytes = (Slice){mapping, size};
            contents->mapped = true;
            return true;
        }
    }
    char *bytes = buffer_reserve(&contents->copy, size);
    size_t done = 0;
    ssize_t got = 1;
    while (done < size && got > 0) {
        got = pread(fd, bytes + done, size - done, (off_t)done);
        done += (size_t)MAX(got, 0);
    }
    bytes[done] = '\0';
    contents->bytes = (Slice){bytes, done};
    return got >= 0;
}

bool sandbox_read_output(Sandbox *sandbox, size_t size, Capture *contents, Error *error) {
    if (!read_start(sandbox->held.fds[SANDBOX_FD_OUTPUT], size, contents)) {
        return error_system(error, FAULT_JUDGE, _("cannot read a program's output"));
    }
    return true;
}

// A C program that passes no mode to open may create a file that even its owner cannot read.
static int open_made_file(int folder, const char *name) {
    const int flags = O_RDONLY | O_NOFOLLOW | O_CLOEXEC;
    int fd = openat(folder, name, flags);
    if (fd < 0 && errno == EACCES && fchmodat(folder, name, 0600, 0) == 0) {
        fd = openat(folder, name, flags);
    }
    return fd;
}

bool sandbox_read_file(Sandbox *sandbox, const char *name, size_t limit, Capture *contents,
                       int64_t *size, Error *error) {
    ScratchPath path;
    char found[NAME_MAX + 1];
    bool exists = scratch_resolve(NO_TOKEN, sandbox->held.fds[SANDBOX_FD_WORK], name, &path) &&
                  scratch_find(NO_TOKEN, path.folder, path.leaf, found);
    SCOPED_FD int fd = exists ? open_made_file(path.folder, found) : -1;
    scratch_release(&path);
    capture_clear(contents);
    *size = -1;
    if (!exists) {
        return true;
    }
    *size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
    if (*size < 0 || !read_start(fd, MIN((size_t)*size, limit), contents)) {
        return error_system(error, FAULT_JUDGE, _("cannot read the file %s that a program wrote"),
                            name);
    }
    return true;
}

bool sandbox_check_disk(const Sandbox *sandbox, int64_t bytes, Error *error) {
    struct statvfs disk;
    if (!sandbox->on_disk || fstatvfs(sandbox->held.fds[SANDBOX_FD_WORK], &disk) != 0) {
        return true;
    }
    // Some file systems report no size at all.
    if (disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= (uint64_t)bytes) {
        return true;
    }
    error_set(error, FAULT_JUDGE, _("no space is left on the disk that holds %s"), sandbox->home);
    return error_remedy(error,
                        _("free some space, or set XDG_CACHE_HOME to a folder on another disk"));
}
