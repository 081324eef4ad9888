// This file is linked into a solution, which may define any name, such as `read` or `link`, for
// itself. So it calls the kernel through syscall(), and leaves the heap and stdio untouched.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "fork_way.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

// The C library's fork under its reserved name. It also mends the library's state in the child.
pid_t __fork(void); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

enum { CHUNK_BYTES = 64 << 10, LISTING_BYTES = 4096, MICROSECONDS = 1000000 };

// The driver's descriptors, which a child closes.
enum { FD_INPUTS = 3, FD_RECORDS, FD_FOLDER, FD_STDIN_WRITER, FD_END };

static __attribute__((noreturn)) void leave(void) {
    for (;;) {
        syscall(SYS_exit_group, 0);
    }
}

static void write_record(const BatchRecord *record) {
    if (syscall(SYS_write, FD_RECORDS, record, sizeof *record) != sizeof *record) {
        leave();
    }
}

// Without this the driver cannot go on, and the judge turns to plain starts.
static void insist(bool condition) {
    if (!condition) {
        write_record(&(BatchRecord){.flags = BATCH_REFUSED});
        leave();
    }
}

static int open_file(const char *name, int flags) {
    return (int)syscall(SYS_openat, AT_FDCWD, name, flags, 0644);
}

static void move_to(int fd, int target) {
    insist(fd >= 0);
    if (fd != target) {
        insist(syscall(SYS_dup3, fd, target, 0) == target);
        syscall(SYS_close, fd);
    }
}

// Appends part of one file to another.
static bool copy(int from, uint64_t offset, uint64_t size, int to) {
    static char chunk[CHUNK_BYTES];
    while (size) {
        long got =
            syscall(SYS_pread64, from, chunk, size < sizeof chunk ? size : sizeof chunk, offset);
        if (got <= 0 || syscall(SYS_write, to, chunk, got) != got) {
            return false;
        }
        offset += (uint64_t)got;
        size -= (uint64_t)got;
    }
    return true;
}

// Sets the batch's two files aside, and puts nameless files behind the standard streams.
static void open_streams(const BatchHeader *header) {
    const int create = O_RDWR | O_CREAT | O_EXCL;
    syscall(SYS_dup3, STDIN_FILENO, FD_INPUTS, 0);
    syscall(SYS_dup3, STDOUT_FILENO, FD_RECORDS, 0);
    move_to(open_file(".", O_RDONLY | O_DIRECTORY), FD_FOLDER);
    move_to(open_file("input", create), FD_STDIN_WRITER);
    move_to(open_file(header->io == BATCH_IO_FILES ? "/dev/null" : "input", O_RDONLY),
            STDIN_FILENO);
    move_to(open_file("output", create), STDOUT_FILENO);
    syscall(SYS_unlinkat, FD_FOLDER, "input", 0);
    syscall(SYS_unlinkat, FD_FOLDER, "output", 0);
}

static void rewind_file(int fd) {
    syscall(SYS_lseek, fd, 0L, SEEK_SET);
}

static void offer_input(const BatchHeader *header, uint64_t offset, uint64_t size) {
    if (header->io != BATCH_IO_FILES) {
        rewind_file(FD_STDIN_WRITER);
        insist(copy(FD_INPUTS, offset, size, FD_STDIN_WRITER));
        insist(syscall(SYS_ftruncate, FD_STDIN_WRITER, size) == 0);
    }
    if (header->io != BATCH_IO_STREAMS) {
        int file = open_file(header->input_name, O_WRONLY | O_CREAT | O_EXCL);
        insist(file >= 0 && copy(FD_INPUTS, offset, size, file));
        syscall(SYS_close, file);
    }
    for (int fd = STDIN_FILENO; fd <= STDOUT_FILENO; fd++) {
        syscall(SYS_fcntl, fd, F_SETFL, 0);
        rewind_file(fd);
    }
    insist(syscall(SYS_ftruncate, STDOUT_FILENO, 0L) == 0);
}

// The timer's signal ends the child.
static void arm_timer(int which, uint64_t us) {
    struct itimerval timer = {
        .it_value = {(time_t)(us / MICROSECONDS), (suseconds_t)(us % MICROSECONDS)}};
    syscall(SYS_setitimer, which, &timer, NULL);
}

static void prepare_child(const BatchHeader *header) {
    for (int fd = FD_INPUTS; fd < FD_END; fd++) {
        syscall(SYS_close, fd);
    }
    arm_timer(ITIMER_PROF, header->cpu_us);
    arm_timer(ITIMER_REAL, header->wall_us);
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_name(const char *a, const char *b) {
    while (*a && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

// Empties the work folder, after opening the output file into `output` if there is one. False if
// something stays.
static bool clear_folder(const BatchHeader *header, int *output) {
    _Alignas(struct dirent64) char listing[LISTING_BYTES];
    bool cleared = true;
    rewind_file(FD_FOLDER);
    for (;;) {
        long size = syscall(SYS_getdents64, FD_FOLDER, listing, sizeof listing);
        if (size <= 0) {
            return cleared;
        }
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(listing + at);
            at += entry->d_reclen;
            if (same_name(entry->d_name, ".") || same_name(entry->d_name, "..")) {
                continue;
            }
            if (*output < 0 && same_name(entry->d_name, header->output_name)) {
                *output = open_file(entry->d_name, O_RDONLY);
            }
            cleared = syscall(SYS_unlinkat, FD_FOLDER, entry->d_name, 0) == 0 && cleared;
        }
    }
}

static uint64_t file_size(int fd) {
    long size = fd < 0 ? 0 : syscall(SYS_lseek, fd, 0L, SEEK_END);
    return size < 0 ? 0 : (uint64_t)size;
}

static uint64_t microseconds(struct timeval time) {
    return (uint64_t)time.tv_sec * MICROSECONDS + (uint64_t)time.tv_usec;
}

// Waits for the child and writes its record. False if the batch ends here.
static bool report(const BatchHeader *header, pid_t child) {
    int status = 0;
    struct rusage usage;
    insist(syscall(SYS_wait4, child, &status, 0, &usage) == child);
    int file = -1;
    bool cleared = clear_folder(header, &file);
    uint64_t written = file_size(file);
    uint64_t printed = file_size(STDOUT_FILENO);
    BatchRecord record = {.cpu_us = microseconds(usage.ru_utime) + microseconds(usage.ru_stime)};
    bool finished = WIFEXITED(status) && record.cpu_us < header->cpu_us &&
                    (uint64_t)usage.ru_maxrss * 1024 <= header->memory_bytes &&
                    written <= header->output_bytes && printed <= header->output_bytes &&
                    (file >= 0 || header->io != BATCH_IO_FILES);
    bool from_file = written || header->io == BATCH_IO_FILES;
    if (finished) {
        record.flags = BATCH_FINISHED;
        record.code = WEXITSTATUS(status);
        record.output_size = from_file ? written : printed;
    }
    bool goes_on = cleared && (finished || !header->stop_early);
    record.flags |= goes_on ? 0 : BATCH_LEAVING;
    write_record(&record);
    bool copied = copy(from_file ? file : STDOUT_FILENO, 0, record.output_size, FD_RECORDS);
    if (file >= 0) {
        syscall(SYS_close, file);
    }
    return copied && goes_on;
}

void setjudge_fork_inputs(const BatchHeader *header) {
    open_streams(header);
    uint64_t offset = sizeof *header;
    for (uint64_t i = 0; i < header->count; i++) {
        uint64_t size = 0;
        insist(syscall(SYS_pread64, FD_INPUTS, &size, sizeof size, offset) == sizeof size);
        offer_input(header, offset + sizeof size, size);
        offset += sizeof size + size;
        pid_t child = __fork();
        if (child == 0) {
            prepare_child(header);
            return;
        }
        insist(child > 0);
        if (!report(header, child)) {
            break;
        }
    }
    leave();
}
