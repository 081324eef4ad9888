#include "run/supervisor/probe.h"

#include "base/clock.h"
#include "run/protocol/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 4096,
    THREAD_SCAN_LIMIT = 2048, // more threads than any limit allows, so the rest need no counting
};

typedef struct {
    ProcessUsage usage;
    bool may_fork;
    pid_t driver;       // the first process of a batch that forks, or 0
    int64_t driver_kib; // its resident size, which `usage` leaves out
} RunScan;

typedef struct {
    const Supervisor *supervisor;
    pid_t pid;
    RunScan *run;
    bool has_memory; // the process's memory has been counted, from one of its threads
} ThreadScan;

// Reads /proc/PID/NAME, or with a `thread` /proc/PID/task/THREAD/NAME. On failure the text is
// empty.
static bool read_task(const Supervisor *supervisor, pid_t pid, pid_t thread, const char *name,
                      char text[TEXT_SIZE]) {
    char path[64];
    if (thread) {
        snprintf(path, sizeof path, "%d/task/%d/%s", pid, thread, name);
    } else {
        snprintf(path, sizeof path, "%d/%s", pid, name);
    }
    int fd =
        (int)TRUSTED(supervisor->token, SYS_openat, supervisor->proc, path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? -1 : read(fd, text, TEXT_SIZE - 1);
    text[MAX(size, 0)] = '\0';
    close(fd);
    return size >= 0;
}

static void each_thread(const Supervisor *supervisor, pid_t pid, ScratchVisit *visit,
                        void *context) {
    char path[32];
    snprintf(path, sizeof path, "%d/task", pid);
    int tasks = scratch_enter(supervisor->token, supervisor->proc, path);
    if (tasks >= 0) {
        scratch_each(tasks, visit, context);
        close(tasks);
    }
}

// The number after a key such as "\nThreads:", or 0. The newline stops a program from faking a key
// with the name that it gives itself, in which the kernel escapes newlines.
static int64_t field(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtoll(found + strlen(key), NULL, 10) : 0;
}

// Adds one thread's `status` file. Threads share their memory, so it is counted once, from the
// first thread that shows any: one that has ended, even the main thread, shows none.
static void add_status(ThreadScan *scan, const char *status) {
    RunScan *run = scan->run;
    ProcessUsage *probe = &run->usage;
    probe->busy = probe->busy || strstr(status, "\nState:\tR") || strstr(status, "\nState:\tD");
    if (!scan->has_memory && strstr(status, "\nVmRSS:")) {
        scan->has_memory = true;
        int64_t now = field(status, "\nVmRSS:") + field(status, "\nVmSwap:");
        int64_t *resident = scan->pid == run->driver ? &run->driver_kib : &probe->resident_kib;
        *resident += MAX(now, field(status, "\nVmHWM:"));
        probe->kernel_kib += field(status, "\nVmPTE:");
    }
}

static int64_t own_cpu(pid_t pid) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return used.tv_sec * SECOND + used.tv_nsec / 1000;
}

// The CPU time of the children that a process has waited for: cutime and cstime, fields 16 and 17
// of its `stat` file. Field 2 is its name in parentheses, which may hold spaces.
static int64_t reaped_cpu(const Supervisor *supervisor, pid_t pid) {
    enum { CHILD_USER_FIELD = 16 };
    char text[TEXT_SIZE];
    read_task(supervisor, pid, 0, "stat", text);
    char *at = strrchr(text, ')');
    for (int i = 2; at && i < CHILD_USER_FIELD; i++) {
        at = strchr(at + 1, ' ');
    }
    if (!at) {
        return 0;
    }
    int64_t user_ticks = strtoll(at, &at, 10);
    int64_t system_ticks = strtoll(at, NULL, 10);
    return (user_ticks + system_ticks) * SECOND / sysconf(_SC_CLK_TCK);
}

static void add_process(const Supervisor *supervisor, pid_t pid, void *context);

static bool add_thread(void *context, int folder, const char *name) {
    (void)folder;
    ThreadScan *scan = context;
    pid_t thread = (pid_t)strtol(name, NULL, 10);
    char status[TEXT_SIZE];
    if (read_task(scan->supervisor, scan->pid, thread, "status", status)) {
        add_status(scan, status);
    }
    if (!scan->run->may_fork) {
        // Once the memory and one busy thread are found, the other threads have nothing to add.
        return !scan->has_memory || !scan->run->usage.busy;
    }
    probe_children(scan->supervisor, scan->pid, thread, add_process, scan->run);
    return true;
}

static void add_process(const Supervisor *supervisor, pid_t pid, void *context) {
    RunScan *run = context;
    ProcessUsage *probe = &run->usage;
    ThreadScan scan = {supervisor, pid, run, false};
    char text[TEXT_SIZE];
    if (probe->threads > THREAD_SCAN_LIMIT || !read_task(supervisor, pid, 0, "status", text)) {
        return;
    }
    add_status(&scan, text);
    int64_t threads = field(text, "\nThreads:");
    probe->threads += threads;
    probe->cpu_us += own_cpu(pid);
    if (run->may_fork) {
        probe->cpu_us += reaped_cpu(supervisor, pid);
    } else if (threads == 1 || (scan.has_memory && probe->busy)) {
        return;
    }
    each_thread(supervisor, pid, add_thread, &scan);
}

ProcessUsage probe_run(const Supervisor *supervisor, const SupervisedRun *run) {
    RunScan scan = {.may_fork = run_may_fork(supervisor, run->request),
                    .driver = run->request->may_fork ? run->pid : 0};
    add_process(supervisor, run->pid, &scan);
    scan.usage.resident_kib = MAX(scan.usage.resident_kib, scan.driver_kib);
    return scan.usage;
}

// A process's count includes the children that it has waited for.
static void add_written(const Supervisor *supervisor, pid_t pid, void *context) {
    int64_t *written = context;
    char text[TEXT_SIZE];
    read_task(supervisor, pid, 0, "io", text);
    *written += field(text, "\nwchar:");
}

int64_t probe_written(const Supervisor *supervisor, const SupervisedRun *run) {
    int64_t written = 0;
    add_written(supervisor, run->pid, &written);
    if (run->request->may_fork) {
        probe_children(supervisor, run->pid, run->pid, add_written, &written);
    }
    return written;
}

typedef struct {
    const Supervisor *supervisor;
    pid_t pid;
    int64_t longest_ns;
} QueueScan;

// The second number in a thread's `schedstat` file.
static bool add_queued_time(void *context, int folder, const char *name) {
    (void)folder;
    QueueScan *scan = context;
    char text[TEXT_SIZE];
    read_task(scan->supervisor, scan->pid, (pid_t)strtol(name, NULL, 10), "schedstat", text);
    scan->longest_ns = MAX(scan->longest_ns, field(text, " "));
    return true;
}

bool probe_is_pausing(const Supervisor *supervisor, pid_t pid) {
    char text[TEXT_SIZE];
    return read_task(supervisor, pid, 0, "wchan", text) && strstr(text, "nanosleep");
}

int64_t probe_queued_time(const Supervisor *supervisor, pid_t pid) {
    QueueScan scan = {supervisor, pid, 0};
    each_thread(supervisor, pid, add_queued_time, &scan);
    return scan.longest_ns / 1000;
}

bool probe_is_childless(const Supervisor *supervisor, pid_t pid) {
    char text[TEXT_SIZE];
    return read_task(supervisor, pid, pid, "children", text) && !text[0];
}

bool probe_output_closed(const Supervisor *supervisor, pid_t pid) {
    char path[32];
    char target[8];
    snprintf(path, sizeof path, "%d/fd/1", pid);
    return readlinkat(supervisor->proc, path, target, sizeof target) < 0 && errno == ENOENT;
}

void probe_children(const Supervisor *supervisor, pid_t pid, pid_t thread, ChildVisit *visit,
                    void *context) {
    char text[TEXT_SIZE];
    read_task(supervisor, pid, thread, "children", text);
    char *at = text;
    for (;;) {
        long child = strtol(at, &at, 10);
        // A number without a space after it was cut short, and would name some other process.
        if (child <= 0 || *at != ' ') {
            return;
        }
        visit(supervisor, (pid_t)child, context);
    }
}
