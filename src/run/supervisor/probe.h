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

// What a run's processes have used so far. A batch's driver shares its pages with its child, so
// there the resident size is the larger of the two, and not their sum.
ProcessUsage probe_run(const Supervisor *supervisor, const SupervisedRun *run);
// The bytes that a run has passed to write calls, or 0 if the kernel keeps no count.
int64_t probe_written(const Supervisor *supervisor, const SupervisedRun *run);
// The longest time that any thread of a process has waited for a core, or 0 if the kernel keeps no
// count.
int64_t probe_queued_time(const Supervisor *supervisor, pid_t pid);
// Whether a process's main thread surely has no child, not even one that has ended.
bool probe_is_childless(const Supervisor *supervisor, pid_t pid);
// Whether its main thread sleeps for a set time, and so waits for nobody.
bool probe_is_pausing(const Supervisor *supervisor, pid_t pid);
// Whether a process has closed its standard output.
bool probe_output_closed(const Supervisor *supervisor, pid_t pid);
// Visits the children of one thread.
void probe_children(const Supervisor *supervisor, pid_t pid, pid_t thread, ChildVisit *visit,
                    void *context);
