#include "run/supervisor/probe.h"

#include "base/clock.h"
#include "run/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A longer list of processes is more than any limit allows, and need not be read to its end.
enum { TEXT_SIZE = 4096, THREAD_SCAN_LIMIT = 2048 };

typedef struct {
    const Supervisor *supervisor;
    pid_t pid;
    Probe *probe;
    bool has_memory;
} Scan;

static bool read_task(const Supervisor *supervisor, pid_t pid, pid_t thread, const char *name,
                      char text[TEXT_SIZE]) {
    char path[64];
    if (thread) {
        snprintf(path, sizeof path, "%d/task/%d/%s", pid, thread, name);
    } else {
        snprintf(path, sizeof path, "%d/%s", pid, name);
    }
    int fd =
        (int)TRUSTED(supervisor->pass, SYS_openat, supervisor->proc, path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? -1 : read(fd, text, TEXT_SIZE - 1);
    text[MAX(size, 0)] = '\0';
    close(fd);
    return size > 0;
}

// A key starts with a newline, which the kernel escapes in the name that a program gives itself.
static int64_t field(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtoll(found + strlen(key), NULL, 10) : 0;
}

// A thread that has ended, the first one included, shows no memory.
static void add_status(Scan *scan, const char *status) {
    Probe *probe = scan->probe;
    probe->busy = probe->busy || strstr(status, "\nState:\tR") || strstr(status, "\nState:\tD");
    if (!scan->has_memory && strstr(status, "\nVmRSS:")) {
        scan->has_memory = true;
        int64_t now = field(status, "\nVmRSS:") + field(status, "\nVmSwap:");
        probe->resident_kib += MAX(now, field(status, "\nVmHWM:"));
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
    int64_t ticks = strtoll(at, &at, 10);
    return (ticks + strtoll(at, NULL, 10)) * SECOND / sysconf(_SC_CLK_TCK);
}

static void add_process(const Supervisor *supervisor, pid_t pid, void *context);

static bool add_thread(void *context, int folder, const char *name) {
    (void)folder;
    Scan *scan = context;
    pid_t thread = (pid_t)strtol(name, NULL, 10);
    char status[TEXT_SIZE];
    if (read_task(scan->supervisor, scan->pid, thread, "status", status)) {
        add_status(scan, status);
    }
    if (!supervisor_allows_forks(scan->supervisor)) {
        return !scan->has_memory || !scan->probe->busy;
    }
    probe_children(scan->supervisor, scan->pid, thread, add_process, scan->probe);
    return true;
}

static void add_process(const Supervisor *supervisor, pid_t pid, void *context) {
    Probe *probe = context;
    Scan scan = {supervisor, pid, probe, false};
    char text[TEXT_SIZE];
    if (probe->threads > THREAD_SCAN_LIMIT || !read_task(supervisor, pid, 0, "status", text)) {
        return;
    }
    add_status(&scan, text);
    int64_t threads = field(text, "\nThreads:");
    probe->threads += threads;
    probe->cpu_us += own_cpu(pid);
    if (supervisor_allows_forks(supervisor)) {
        probe->cpu_us += reaped_cpu(supervisor, pid);
    } else if (threads == 1 || (scan.has_memory && probe->busy)) {
        return;
    }
    snprintf(text, sizeof text, "%d/task", pid);
    int tasks = scratch_enter(supervisor->pass, supervisor->proc, text);
    if (tasks >= 0) {
        scratch_each(tasks, add_thread, &scan);
        close(tasks);
    }
}

Probe probe_process(const Supervisor *supervisor, pid_t pid) {
    Probe probe = {0};
    add_process(supervisor, pid, &probe);
    return probe;
}

int64_t probe_written(const Supervisor *supervisor, pid_t pid) {
    char text[TEXT_SIZE];
    read_task(supervisor, pid, 0, "io", text);
    return field(text, "\nwchar:");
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
    // A number without its space was cut short, and would name some other process.
    for (long child; (child = strtol(at, &at, 10)) > 0 && *at == ' ';) {
        visit(supervisor, (pid_t)child, context);
    }
}
