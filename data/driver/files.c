// Stands in for the kernel's files: the standard streams and the work folder are kept in memory, so
// an input costs no system call for them. The tables here are put back by each reset.
#include "driver.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>

#define SIZE_LIMIT ((size_t)1 << 30)
// A file's memory is kept for the next input up to this size.
#define KEPT_BYTES ((size_t)1 << 20)
enum { FD_LIMIT = 32, BLOCK_BYTES = 4096 };
// The files. Those from FILE_MADE on are made by the program.
enum { FILE_NULL, FILE_INPUT, FILE_PRINTED, FILE_MADE, FILE_LIMIT = FILE_MADE + 4 };

typedef struct {
    char *data;
    size_t size;
    size_t peak;                // the largest that it has been
    char name[BATCH_NAME_SIZE]; // empty unless it is in the work folder
} File;

// An open file, which the descriptors that come from dup share.
typedef struct {
    File *file;
    size_t offset;
    int flags;
    int users;
} Opening;

static const BatchHeader *batch;
static size_t size_limit;
static File files[FILE_LIMIT];
static Opening openings[FD_LIMIT];
static Opening *descriptors[FD_LIMIT];
// The real streams show whether they are used: standard input is left at its last byte, and
// standard output becomes a pipe.
static long input_mark;
static int output_trap;

static int fail(int reason) {
    errno = reason;
    return -1;
}

static Opening *opening_of(int fd) {
    return fd >= 0 && fd < FD_LIMIT ? descriptors[fd] : NULL;
}

static int attach(Opening *opening, int fd) {
    if (fd >= FD_LIMIT) {
        setjudge_reset_refuse();
    }
    opening->users++;
    if (descriptors[fd]) {
        descriptors[fd]->users--;
    }
    descriptors[fd] = opening;
    return fd;
}

static int lowest_free(void) {
    int fd = 0;
    while (opening_of(fd)) {
        fd++;
    }
    return fd;
}

static int open_descriptor(File *file, int flags) {
    for (Opening *opening = openings; opening < openings + FD_LIMIT; opening++) {
        if (!opening->users) {
            *opening = (Opening){.file = file, .flags = flags};
            return attach(opening, lowest_free());
        }
    }
    setjudge_reset_refuse();
}

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// Letter case is ignored where the problem names its files, as in an ordinary run.
static bool same_name(const char *a, const char *b) {
    if (batch->io == BATCH_IO_STREAMS) {
        return strcmp(a, b) == 0;
    }
    for (; *a && lower_case(*a) == lower_case(*b); a++) {
        b++;
    }
    return *a == *b;
}

static const char *without_dot(const char *name) {
    while (name[0] == '.' && name[1] == '/') {
        name += 2;
    }
    return name;
}

// Whether it could only be a file of the work folder.
static bool is_plain_name(const char *name) {
    return !strchr(name, '/') && name[strspn(name, ".")] && strlen(name) < BATCH_NAME_SIZE;
}

// The file of that name, or null with errno set. One that exists elsewhere cannot be served.
static File *find_file(const char *name) {
    if (strcmp(name, "/dev/null") == 0) {
        return &files[FILE_NULL];
    }
    for (File *file = files; file < files + FILE_LIMIT; file++) {
        if (file->name[0] && same_name(file->name, without_dot(name))) {
            return file;
        }
    }
    errno = ENOENT;
    if (!is_plain_name(without_dot(name)) &&
        (strstr(name, "/work/") || syscall(SYS_faccessat, AT_FDCWD, name, F_OK) == 0)) {
        setjudge_reset_refuse();
    }
    return NULL;
}

static File *make_file(const char *name) {
    for (File *file = files + FILE_MADE; file < files + FILE_LIMIT && is_plain_name(name); file++) {
        if (!file->name[0] && !file->peak) {
            memcpy(file->name, name, strlen(name) + 1);
            return file;
        }
    }
    setjudge_reset_refuse();
}

static int open_file(const char *name, int flags, int mode) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_openat, AT_FDCWD, name, flags, mode);
    }
    int errno_before = errno;
    File *file = name ? find_file(name) : NULL;
    if (!file && !(name && (flags & O_CREAT))) {
        return name ? -1 : fail(EFAULT);
    }
    if (file && (flags & O_CREAT) && (flags & O_EXCL)) {
        return fail(EEXIST);
    }
    if (file == &files[FILE_INPUT] && (flags & O_ACCMODE) != O_RDONLY) {
        // The batch is read-only, so the program gets a copy.
        if (file->size > size_limit) {
            setjudge_reset_refuse();
        }
        file = make_file(file->name);
        file->size = file->peak = files[FILE_INPUT].size;
        memcpy(file->data, files[FILE_INPUT].data, file->size);
        files[FILE_INPUT].name[0] = '\0';
    }
    file = file ? file : make_file(without_dot(name));
    if ((flags & O_TRUNC) && (flags & O_ACCMODE) != O_RDONLY) {
        file->size = 0;
    }
    errno = errno_before;
    return open_descriptor(file, flags);
}
WRAP(open, open_file);
WRAP(open64, open_file);
WRAP(__open, open_file);
WRAP(__open64, open_file);
WRAP(__open_nocancel, open_file);
WRAP(__open64_nocancel, open_file);

static int close_file(int fd) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_close, fd);
    }
    if (!opening_of(fd)) {
        return fail(EBADF);
    }
    descriptors[fd]->users--;
    descriptors[fd] = NULL;
    return 0;
}
WRAP(close, close_file);
WRAP(__close, close_file);
WRAP(__close_nocancel, close_file);

static int duplicate_with(int fd, int target, int flags) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_dup3, fd, target, flags);
    }
    return opening_of(fd) && target >= 0 ? attach(descriptors[fd], target) : fail(EBADF);
}
WRAP(dup3, duplicate_with);
WRAP(__dup3, duplicate_with);

static int duplicate_to(int fd, int target) {
    return fd == target ? fd : duplicate_with(fd, target, 0);
}
WRAP(dup2, duplicate_to);
WRAP(__dup2, duplicate_to);

static int duplicate(int fd) {
    return setjudge_resetting ? duplicate_with(fd, lowest_free(), 0) : (int)syscall(SYS_dup, fd);
}
WRAP(dup, duplicate);
WRAP(__dup, duplicate);

ssize_t setjudge_files_read_at(int fd, void *bytes, size_t size, size_t offset) {
    const Opening *opening = opening_of(fd);
    if (!opening || (opening->flags & O_ACCMODE) == O_WRONLY) {
        return fail(EBADF);
    }
    const File *file = opening->file;
    if (offset >= file->size) {
        return 0;
    }
    size = size < file->size - offset ? size : file->size - offset;
    memcpy(bytes, file->data + offset, size);
    return (ssize_t)size;
}

static ssize_t read_file(int fd, void *bytes, size_t size) {
    if (!setjudge_resetting) {
        return syscall(SYS_read, fd, bytes, size);
    }
    Opening *opening = opening_of(fd);
    if (!opening) {
        return fail(EBADF);
    }
    ssize_t got = setjudge_files_read_at(fd, bytes, size, opening->offset);
    opening->offset += got > 0 ? (size_t)got : 0;
    return got;
}
WRAP(read, read_file);
WRAP(__read, read_file);
WRAP(__read_nocancel, read_file);

static ssize_t write_file(int fd, const void *bytes, size_t size) {
    if (!setjudge_resetting) {
        return syscall(SYS_write, fd, bytes, size);
    }
    Opening *opening = opening_of(fd);
    if (!opening || (opening->flags & O_ACCMODE) == O_RDONLY) {
        return fail(EBADF);
    }
    File *file = opening->file;
    if (file == &files[FILE_NULL] || !size) {
        return (ssize_t)size;
    }
    size_t offset = opening->flags & O_APPEND ? file->size : opening->offset;
    if (size > size_limit || offset > size_limit - size) {
        setjudge_reset_stop();
    }
    if (offset > file->size) {
        memset(file->data + file->size, 0, offset - file->size);
    }
    memcpy(file->data + offset, bytes, size);
    opening->offset = offset + size;
    file->size = opening->offset > file->size ? opening->offset : file->size;
    file->peak = file->size > file->peak ? file->size : file->peak;
    return (ssize_t)size;
}
WRAP(write, write_file);
WRAP(__write, write_file);
WRAP(__write_nocancel, write_file);

static ssize_t write_parts(int fd, const struct iovec *parts, int count) {
    if (!setjudge_resetting) {
        return syscall(SYS_writev, fd, parts, count);
    }
    ssize_t total = 0;
    for (int i = 0; i < count; i++) {
        if (write_file(fd, parts[i].iov_base, parts[i].iov_len) < 0) {
            return -1;
        }
        total += (ssize_t)parts[i].iov_len;
    }
    return total;
}
WRAP(writev, write_parts);
WRAP(__writev, write_parts);

static off_t seek_file(int fd, off_t distance, int from) {
    if (!setjudge_resetting) {
        return syscall(SYS_lseek, fd, distance, from);
    }
    Opening *opening = opening_of(fd);
    if (!opening) {
        return fail(EBADF);
    }
    size_t base = from == SEEK_CUR ? opening->offset : 0;
    off_t offset = (off_t)((from == SEEK_END ? opening->file->size : base) + (size_t)distance);
    if (offset < 0) {
        return fail(EINVAL);
    }
    opening->offset = (size_t)offset;
    return offset;
}
WRAP(lseek, seek_file);
WRAP(lseek64, seek_file);
WRAP(__lseek, seek_file);
WRAP(__lseek64, seek_file);

static int describe(const File *file, struct stat *status) {
    *status = (struct stat){.st_mode = (file == &files[FILE_NULL] ? S_IFCHR : S_IFREG) | 0644,
                            .st_ino = (ino_t)(file - files) + 1,
                            .st_nlink = 1,
                            .st_size = (off_t)file->size,
                            .st_blksize = BLOCK_BYTES};
    return 0;
}

static int describe_open(int fd, struct stat *status) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_fstat, fd, status);
    }
    return opening_of(fd) ? describe(descriptors[fd]->file, status) : fail(EBADF);
}
WRAP(fstat, describe_open);
WRAP(fstat64, describe_open);
WRAP(__fstat64, describe_open);

static int describe_named(const char *name, struct stat *status) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_newfstatat, AT_FDCWD, name, status, 0);
    }
    const File *file = find_file(name);
    return file ? describe(file, status) : -1;
}
WRAP(stat, describe_named);
WRAP(stat64, describe_named);

static int check_access(const char *name, int mode) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_faccessat, AT_FDCWD, name, mode);
    }
    return find_file(name) ? 0 : -1;
}
WRAP(access, check_access);

static int remove_file(const char *name) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_unlinkat, AT_FDCWD, name, 0);
    }
    File *file = find_file(name);
    if (!file) {
        return -1;
    }
    file->name[0] = '\0';
    file->peak++; // it may still be open, so its place is not free
    return 0;
}
WRAP(unlink, remove_file);
WRAP(__unlink, remove_file);

static int control_descriptor(int fd, int command, long argument) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_fcntl, fd, command, argument);
    }
    if (command != F_GETFL && command != F_GETFD && command != F_SETFD) {
        setjudge_reset_refuse();
    }
    if (!opening_of(fd)) {
        return fail(EBADF);
    }
    return command == F_GETFL ? descriptors[fd]->flags : 0;
}
WRAP(fcntl, control_descriptor);
WRAP(fcntl64, control_descriptor);
WRAP(__fcntl, control_descriptor);

// C++ streams ask how much is left to read.
static int control_device(int fd, unsigned long request, int *argument) {
    if (!setjudge_resetting) {
        return (int)syscall(SYS_ioctl, fd, request, argument);
    }
    const Opening *opening = opening_of(fd);
    if (!opening || request != FIONREAD) {
        return fail(opening ? ENOTTY : EBADF);
    }
    *argument = (int)(opening->file->size - opening->offset);
    return 0;
}
WRAP(ioctl, control_device);

bool setjudge_files_prepare(const BatchHeader *header) {
    batch = header;
    size_limit = header->output_bytes < SIZE_LIMIT ? header->output_bytes : SIZE_LIMIT;
    for (File *file = files + FILE_PRINTED; file < files + FILE_LIMIT; file++) {
        file->data = setjudge_reserve(size_limit + 1);
        if (!file->data) {
            return false;
        }
    }
    memcpy(files[FILE_INPUT].name, header->input_name, BATCH_NAME_SIZE);
    open_descriptor(&files[header->io == BATCH_IO_FILES ? FILE_NULL : FILE_INPUT], O_RDONLY);
    open_descriptor(&files[FILE_PRINTED], O_RDWR);
    open_descriptor(&files[FILE_NULL], O_WRONLY);

    int ends[2];
    input_mark = syscall(SYS_lseek, STDIN_FILENO, -1L, SEEK_END);
    if (syscall(SYS_pipe2, ends, O_NONBLOCK) != 0) {
        return false;
    }
    output_trap = ends[0];
    return syscall(SYS_dup3, ends[1], STDOUT_FILENO, 0) >= 0;
}

void setjudge_files_begin(Bytes input) {
    files[FILE_INPUT].data = (char *)input.data;
    files[FILE_INPUT].size = input.size;
}

bool setjudge_files_output(Bytes *output) {
    const File *file = batch->io == BATCH_IO_STREAMS ? NULL : find_file(batch->output_name);
    if (batch->io != BATCH_IO_FILES && (!file || !file->size)) {
        file = &files[FILE_PRINTED];
    }
    if (file) {
        *output = (Bytes){file->data, file->size};
    }
    return file != NULL;
}

bool setjudge_files_bypassed(void) {
    char byte;
    return syscall(SYS_lseek, STDIN_FILENO, 0L, SEEK_CUR) != input_mark ||
           syscall(SYS_read, output_trap, &byte, 1L) > 0;
}

void setjudge_files_end(void) {
    for (const File *file = files + FILE_PRINTED; file < files + FILE_LIMIT; file++) {
        if (file->peak > KEPT_BYTES) {
            syscall(SYS_madvise, file->data, file->peak, MADV_DONTNEED);
        }
    }
}
