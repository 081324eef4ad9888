// Runs each input in a child of the loaded program, with real files. The first process leaves the
// heap and stdio untouched, so a child finds them as a fresh process would.
#include "driver.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

// The C library's fork under its reserved name. It also mends the library's state in the child.
pid_t __fork(void);

enum { LISTING_BYTES = 4096, MICROSECONDS = 1000000 };

// The driver's descriptors, which a child closes.
enum { FD_RECORDS = 3, FD_FOLDER, FD_STDIN_WRITER, FD_END };
// A child with coverage leaves a BatchRecord and its edges here, out of the program's way.
enum { FD_COVERAGE = 100 };

static Batch batch;
static bool is_child;

// Without this the driver cannot go on, and the judge turns to plain starts.
static void insist(bool condition) {
    if (!condition) {
        setjudge_batch_refuse(&batch);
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

static bool write_at(int fd, const void *bytes, size_t size, size_t offset) {
    return syscall(SYS_pwrite64, fd, bytes, size, offset) == (long)size;
}

// Maps a whole file. It is empty if `fd` is -1.
static Bytes map_file(int fd) {
    long size = fd < 0 ? 0 : syscall(SYS_lseek, fd, 0L, SEEK_END);
    if (size <= 0) {
        return (Bytes){0};
    }
    long address = syscall(SYS_mmap, NULL, size, PROT_READ, MAP_PRIVATE, fd, 0L);
    insist(address != -1);
    return (Bytes){(const char *)address, (size_t)size};
}

// Unmaps a file and empties it.
static void discard(int fd, Bytes mapped) {
    if (mapped.size) {
        syscall(SYS_munmap, mapped.data, mapped.size);
        syscall(SYS_ftruncate, fd, 0L);
    }
}

static void open_nameless(int target) {
    move_to(open_file("new", O_RDWR | O_CREAT | O_EXCL), target);
    if (target == FD_STDIN_WRITER) {
        bool empty = batch.header.io == BATCH_IO_FILES;
        move_to(open_file(empty ? "/dev/null" : "new", O_RDONLY), STDIN_FILENO);
    }
    syscall(SYS_unlinkat, AT_FDCWD, "new", 0);
}

// Sets the records' file aside, and puts files of the work folder behind the standard streams.
static void open_streams(void) {
    insist(syscall(SYS_dup3, STDOUT_FILENO, FD_RECORDS, 0) == FD_RECORDS);
    batch.results = FD_RECORDS;
    move_to(open_file(".", O_RDONLY | O_DIRECTORY), FD_FOLDER);
    open_nameless(FD_STDIN_WRITER);
    open_nameless(STDOUT_FILENO);
    open_nameless(FD_COVERAGE);
}

static void rewind_file(int fd) {
    syscall(SYS_lseek, fd, 0L, SEEK_SET);
}

static void offer_input(Bytes input) {
    if (batch.header.io != BATCH_IO_FILES) {
        insist(write_at(FD_STDIN_WRITER, input.data, input.size, 0));
        insist(syscall(SYS_ftruncate, FD_STDIN_WRITER, input.size) == 0);
    }
    if (batch.header.io != BATCH_IO_STREAMS) {
        int file = open_file(batch.header.input_name, O_WRONLY | O_CREAT | O_EXCL);
        insist(write_at(file, input.data, input.size, 0));
        syscall(SYS_close, file);
    }
    for (int fd = STDIN_FILENO; fd <= STDOUT_FILENO; fd++) {
        syscall(SYS_fcntl, fd, F_SETFL, 0);
        rewind_file(fd);
    }
}

void setjudge_fork_save_coverage(void) {
    if (!is_child) {
        return;
    }
    BatchRecord record = {0};
    const uint32_t *edges = setjudge_coverage_take(&record);
    // The record comes last, so that it never counts edges that are not there.
    if (record.blocks &&
        write_at(FD_COVERAGE, edges, record.edge_count * sizeof *edges, sizeof record)) {
        write_at(FD_COVERAGE, &record, sizeof record, 0);
    }
}

// Copies the counts that a child left into its record, and returns its edges.
static const uint32_t *take_coverage(Bytes saved, BatchRecord *record) {
    const BatchRecord *counts = (const void *)saved.data;
    if (saved.size < sizeof *counts ||
        counts->edge_count > (saved.size - sizeof *counts) / sizeof(uint32_t)) {
        return NULL;
    }
    record->blocks = counts->blocks;
    record->edge_count = counts->edge_count;
    return (const void *)(counts + 1);
}

// The first process sees from the count of blocks that the input did not finish.
static void stop_at_block_limit(void) {
    setjudge_fork_save_coverage();
    setjudge_leave(0);
}

// The timer's signal ends the child.
static void arm_timer(int which, uint64_t us) {
    struct itimerval timer = {
        .it_value = {(time_t)(us / MICROSECONDS), (suseconds_t)(us % MICROSECONDS)}};
    syscall(SYS_setitimer, which, &timer, NULL);
}

static void prepare_child(void) {
    is_child = true;
    for (int fd = FD_RECORDS; fd < FD_END; fd++) {
        syscall(SYS_close, fd);
    }
    setjudge_coverage_limit(batch.header.block_limit, stop_at_block_limit);
    arm_timer(ITIMER_PROF, batch.header.cpu_us);
    arm_timer(ITIMER_REAL, batch.header.wall_us);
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
static bool clear_folder(int *output) {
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
            if (*output < 0 && same_name(entry->d_name, batch.header.output_name)) {
                *output = open_file(entry->d_name, O_RDONLY);
            }
            cleared = syscall(SYS_unlinkat, FD_FOLDER, entry->d_name, 0) == 0 && cleared;
        }
    }
}

static uint64_t microseconds(struct timeval time) {
    return (uint64_t)time.tv_sec * MICROSECONDS + (uint64_t)time.tv_usec;
}

// Waits for the child and writes its record. False if the batch ends here.
static bool report(pid_t child) {
    const BatchHeader *header = &batch.header;
    int status = 0;
    struct rusage usage;
    insist(syscall(SYS_wait4, child, &status, 0, &usage) == child);
    int file = -1;
    bool cleared = clear_folder(&file);
    Bytes written = map_file(file);
    Bytes printed = map_file(STDOUT_FILENO);
    Bytes coverage = map_file(FD_COVERAGE);
    Bytes output = written.size || header->io == BATCH_IO_FILES ? written : printed;
    BatchRecord record = {.cpu_us = microseconds(usage.ru_utime) + microseconds(usage.ru_stime)};
    const uint32_t *edges = take_coverage(coverage, &record);
    bool finished = WIFEXITED(status) && record.cpu_us < header->cpu_us &&
                    (!header->block_limit || record.blocks < header->block_limit) &&
                    (uint64_t)usage.ru_maxrss * 1024 <= header->memory_bytes &&
                    written.size <= header->output_bytes && printed.size <= header->output_bytes &&
                    (file >= 0 || header->io != BATCH_IO_FILES);
    if (finished) {
        record.flags = BATCH_FINISHED;
        record.code = WEXITSTATUS(status);
        record.output_size = output.size;
    }
    bool goes_on = cleared && (finished || !header->stop_early);
    record.flags |= goes_on ? 0 : BATCH_LEAVING;
    setjudge_batch_report(&batch, &record, output.data, edges);
    discard(STDOUT_FILENO, printed);
    discard(FD_COVERAGE, coverage);
    discard(file, written);
    if (file >= 0) {
        syscall(SYS_close, file);
    }
    return goes_on;
}

void setjudge_fork_serve(const Batch *opened) {
    batch = *opened;
    open_streams();
    for (uint64_t left = batch.header.count; left > 0; left--) {
        offer_input(setjudge_batch_next(&batch));
        pid_t child = __fork();
        if (child == 0) {
            prepare_child();
            return;
        }
        insist(child > 0);
        if (!report(child)) {
            break;
        }
    }
    setjudge_leave(0);
}
