// What a program can leave behind in the kernel. Mappings and signal actions are noted, and undone
// after each input. A program that does anything else of the kind is refused.
#include "driver.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>

enum { MAPPING_LIMIT = 16384 };

typedef struct {
    void *start;
    size_t size;
} Mapping;

static size_t mapping_count;
static Mapping mappings[MAPPING_LIMIT];
static uint64_t changed_signals; // bit 0 is signal 1
static struct sigaction first_actions[NSIG];

int __real___sigaction(int number, const struct sigaction *action, struct sigaction *old);

static void *note_mapping(long address, size_t size) {
    if (setjudge_resetting && address != -1) {
        if (mapping_count == MAPPING_LIMIT) {
            setjudge_reset_refuse();
        }
        mappings[mapping_count++] = (Mapping){(void *)address, size};
    }
    return (void *)address;
}

// One that is only partly unmapped stays listed, since unmapping a gap does no harm.
static void forget_mapping(const void *start, size_t size) {
    for (size_t i = mapping_count; i-- > 0;) {
        if (mappings[i].start == start && mappings[i].size == size) {
            mappings[i] = mappings[--mapping_count];
            return;
        }
    }
}

static void *map(void *start, size_t size, int protection, int flags, int fd, off_t offset) {
    bool of_file = !(flags & MAP_ANONYMOUS);
    bool writes_file = of_file && (flags & MAP_SHARED) && (protection & PROT_WRITE);
    if (setjudge_resetting && ((flags & MAP_FIXED) || writes_file)) {
        setjudge_reset_refuse();
    }
    if (!setjudge_resetting || !of_file) {
        return note_mapping(syscall(SYS_mmap, start, size, protection, flags, fd, offset), size);
    }
    void *copy = note_mapping(
        syscall(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L),
        size);
    bool copied = copy != MAP_FAILED && setjudge_files_read_at(fd, copy, size, (size_t)offset) >= 0;
    return copied ? copy : MAP_FAILED;
}
WRAP(mmap, map);
WRAP(mmap64, map);
WRAP(__mmap, map);
WRAP(__mmap64, map);

static int unmap(void *start, size_t size) {
    forget_mapping(start, size);
    return (int)syscall(SYS_munmap, start, size);
}
WRAP(munmap, unmap);
WRAP(__munmap, unmap);

static void *remap(void *start, size_t size, size_t new_size, int flags, void *target) {
    if (setjudge_resetting && (flags & MREMAP_FIXED)) {
        setjudge_reset_refuse();
    }
    long moved =
        syscall(SYS_mremap, start, size, new_size, flags, flags & MREMAP_FIXED ? target : NULL);
    if (moved != -1) {
        forget_mapping(start, size);
    }
    return note_mapping(moved, new_size);
}
WRAP(mremap, remap);
WRAP(__mremap, remap);

static int set_action(int number, const struct sigaction *action, struct sigaction *old) {
    if (setjudge_resetting && action && number > 0 && number < NSIG) {
        if (number == SIGPROF) { // the driver's timer
            setjudge_reset_refuse();
        }
        uint64_t bit = (uint64_t)1 << (number - 1);
        if (!(changed_signals & bit) &&
            __real___sigaction(number, NULL, &first_actions[number]) == 0) {
            changed_signals |= bit;
        }
    }
    return __real___sigaction(number, action, old);
}
WRAP(sigaction, set_action);
WRAP(__sigaction, set_action);

void setjudge_process_restore(void) {
    for (size_t i = 0; i < mapping_count; i++) {
        syscall(SYS_munmap, mappings[i].start, mappings[i].size);
    }
    for (uint64_t left = changed_signals; left; left &= left - 1) {
        int number = __builtin_ctzll(left) + 1;
        __real___sigaction(number, &first_actions[number], NULL);
    }
}

// Wraps a function that a reset cannot serve. Each takes at most four words, in registers.
#define REFUSE(name)                                                                               \
    long __real_##name(long, long, long, long);                                                    \
    long __wrap_##name(long first, long second, long third, long fourth) {                         \
        if (setjudge_resetting) {                                                                  \
            setjudge_reset_refuse();                                                               \
        }                                                                                          \
        return __real_##name(first, second, third, fourth);                                        \
    }

// Threads and processes.
REFUSE(pthread_create)
REFUSE(pthread_exit)
REFUSE(thrd_create)
REFUSE(fork)
// Timers, and other settings of the process.
REFUSE(alarm)
REFUSE(setitimer)
REFUSE(timer_create)
REFUSE(sigaltstack)
REFUSE(mprotect)
REFUSE(chdir)
// Uses of files that files.c does not stand in for.
REFUSE(creat)
REFUSE(openat)
REFUSE(opendir)
REFUSE(pipe)
REFUSE(pipe2)
REFUSE(pread)
REFUSE(pread64)
REFUSE(pwrite)
REFUSE(pwrite64)
REFUSE(readv)
REFUSE(ftruncate)
REFUSE(rename)
