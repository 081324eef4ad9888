// The supervisor: a small process that confines itself once, then starts and measures programs for
// one worker. Its own standard streams and current folder are those that programs inherit.
//
// Once the filter is on, whatever programs may not do must go through TRUSTED. That includes
// opening and inspecting files by name, where it would wait for its own answer.
#pragma once

#include "run/protocol.h"

#include <sys/resource.h>

// How much the work folder may hold beyond the input and the output limit.
#define FOLDER_SLACK (8 * MIB)
enum { FOLDER_ENTRY_LIMIT = 2048 };

typedef struct {
    Isolation isolation;
    bool builds;
    Pass pass;
    pid_t pid;
    char home[PATH_MAX];
    int home_lock; // -1 unless `home` is a folder on disk that must be removed
    int work;
    int program;
    int input;      // writable, unlike standard input
    int errors;     // the other end of standard error
    int nothing;    // /dev/null
    int proc;       // /proc
    int signals;    // a signalfd
    int listener;   // tells of calls that name a file; -1 if the kernel would not give one
    int executable; // the last one sent, or -1
    int64_t folder_bytes;
    int64_t machine_bytes;
    struct rlimit stack_limit;
    struct rlimit file_limit;

    int landlock_abi;
    int ruleset; // for `executable`, or -1
    int views[VIEW_LIMIT];
    int view_count;
} Supervisor;

// One run, from its order to its outcome.
typedef struct {
    const Order *order;
    const char *input_name;
    char **arguments;
    char **variables;
    int pipes[2]; // by PIPED_INPUT and PIPED_OUTPUT, or -1
    Duet *duet;
    pid_t pid;
    int64_t started_at;
    int memory;      // the program's /proc/PID/mem, or -1
    bool input_laid; // the input is a real file in the work folder
    bool abandoned;  // the judge is gone
    Outcome *outcome;
} Run;

// Whether its programs can start processes.
static inline bool supervisor_allows_forks(const Supervisor *supervisor) {
    return supervisor->builds || supervisor->isolation == ISOLATION_NONE;
}

// The most that the work folder may hold during a run.
static inline int64_t order_folder_bytes(const Order *order) {
    return order->laid_bytes + order->input_bytes + order->output_bytes + FOLDER_SLACK;
}

// setup.c

// Records errno and the step that failed, and returns false.
bool fail(Failure *failure, const char *step);
// Builds the sandbox and enters it.
bool supervisor_open(Supervisor *supervisor, const Setup *setup, Failure *failure);
// Call this only once it has sent its own descriptors: the kernel refuses to send one while the
// user's processes together have more on their way than the sender's limit.
void supervisor_limit_descriptors(const Supervisor *supervisor);
// Removes what it left on disk.
void supervisor_close(Supervisor *supervisor);

// namespaces.c

// Continues as the first process of new namespaces. The original process waits, and never returns.
bool namespaces_enter(Failure *failure);
// Replaces the root with one that holds only `paths`, a few devices and the home folder.
bool namespaces_build_root(Supervisor *supervisor, const char *const *paths, size_t count,
                           Failure *failure);
// Caps the work folder for a run.
bool namespaces_size_folder(Supervisor *supervisor, const Order *order, Failure *failure);

// landlock.c

// Checks for Landlock and remembers the paths.
bool landlock_open(Supervisor *supervisor, const char *const *paths, size_t count, int newest_abi,
                   Failure *failure);
// Gets the rules ready before a run.
bool landlock_prepare(Supervisor *supervisor, const Order *order, Failure *failure);
// Confines the calling child.
bool landlock_enter(const Supervisor *supervisor, const Order *order);

// filter.c

// Installs the inherited filter, and sets `listener`.
bool filter_install(Supervisor *supervisor, Failure *failure);
// Adds a filter under which the calling child can signal only itself.
bool filter_signals(Pass pass);

// names.c

// Answers one call that names a file, so that names work in any letter case.
void names_answer(const Supervisor *supervisor, Run *run);
// Without a listener: lays the input out beforehand, under its usual spellings.
void names_lay_input(const Supervisor *supervisor, Run *run);

// launch.c

// Starts the program. Returns once it has replaced the child.
bool launch(Supervisor *supervisor, Run *run);

// watch.c

// Follows a started program to its end and fills in the outcome.
void watch(const Supervisor *supervisor, Run *run);
