// What /proc tells about a running program.
#pragma once

#include "run/supervisor/supervisor.h"

typedef struct {
    int64_t cpu_us;
    int64_t resident_kib; // the peak, or the present size plus swap if that is more
    int64_t kernel_kib;   // page tables
    int64_t threads;
    bool busy; // running, or waiting for a core or a disk
} ProcessUsage;

typedef void ChildVisit(const Supervisor *supervisor, pid_t child, void *context);

// What a process has used so far, together with its descendants if it may have any.
ProcessUsage probe_process(const Supervisor *supervisor, pid_t pid);
// The bytes it has passed to write calls, or 0 if the kernel keeps no count.
int64_t probe_written(const Supervisor *supervisor, pid_t pid);
// Whether it has closed its standard output.
bool probe_output_closed(const Supervisor *supervisor, pid_t pid);
// Visits the children of one thread.
void probe_children(const Supervisor *supervisor, pid_t pid, pid_t thread, ChildVisit *visit,
                    void *context);
