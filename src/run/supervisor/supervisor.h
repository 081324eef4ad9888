// The supervisor: a small process that confines itself once, then starts and measures programs for
// one worker. Its own standard streams and current folder are those that programs inherit.
//
// This header holds the state that its files share. main.c calls setup.c once, then launch.c and
// watch.c for each run.
//
// Once the seccomp filter is on, whatever programs may not do must go through TRUSTED. That
// includes opening or inspecting a file by name: the filter pauses such a call until the supervisor
// answers, so the supervisor would wait for itself.
#pragma once

#include "run/supervisor/failure.h"

#include <sys/resource.h>

// How much the work folder may hold beyond the input and the output limit.
#define FOLDER_SLACK (8 * MIB)
enum { FOLDER_ENTRY_LIMIT = 2048 };

typedef struct {
    Isolation isolation;
    bool for_compiler;
    SyscallToken token;
    pid_t pid;
    char home[PATH_MAX]; // holds the folders "work" and "program"

    // Descriptors.
    int home_lock; // `home`, if it is a folder on disk that must be removed; else -1
    int work;      // the work folder
    int program;   // the folder of an interpreted program's files
    int input;     // the file behind standard input, open for writing
    int errors;    // the reading end of standard error
    int dev_null;
    int proc;       // /proc
    int signals;    // a signalfd
    int listener;   // seccomp reports the calls that it pauses here; -1 if the kernel gave none
    int executable; // the last one that the judge sent, or -1

    int64_t folder_bytes;      // in namespaces: the work folder's present size
    int64_t machine_bytes;     // the machine's memory
    struct rlimit stack_limit; // what the user's shell allows
    struct rlimit file_limit;
    rlim_t cpu_limit;
    const char *tight_limit; // another hard limit that can fail a right program, as "-v"; or null

    // Under Landlock only.
    int landlock_abi;
    int ruleset;                  // the rules for `executable`, or -1
    int readable[READABLE_LIMIT]; // descriptors of the paths that programs may read
    int readable_count;
} Supervisor;

// See fifos.h.
typedef struct {
    int writer;    // held in the program's place, or -1
    int inherited; // by the program; or -1
    dev_t device;
    ino_t inode;
    char name[32];
    bool opened;       // the program has opened it
    bool found_closed; // the last sample found it no longer open for writing
} HeldFifo;

// One run, from the request to the reply.
typedef struct {
    const LaunchRequest *request;
    const char *input_name; // "" if the input is not offered as a file
    char **arguments;
    char **variables;
    int pipes[2];          // by PIPED_INPUT and PIPED_OUTPUT, or -1
    SharedParties *shared; // null outside an interaction
    HeldFifo *fifos;
    int fifo_count;
    bool calls_unseen; // the supervisor cannot tell when the program opens a FIFO
    pid_t pid;
    int64_t started_at;
    int memory;         // the program's /proc/PID/mem, or -1
    bool input_written; // the input is a real file in the work folder
    bool sent_signal;   // the program made a call by which it can signal itself
    bool abandoned;     // the judge is gone
    LaunchReply *reply;
} SupervisedRun;

// In an interaction: what the supervisors know of this run's program, and of the tool.
static inline PartyState *run_own_state(const SupervisedRun *run) {
    return &run->shared->parties[run->request->party];
}

static inline const PartyState *run_tool_state(const SupervisedRun *run) {
    return &run->shared->parties[run->request->party_count - 1];
}

// Whether its programs can start processes.
static inline bool supervisor_allows_forks(const Supervisor *supervisor) {
    return supervisor->for_compiler || supervisor->isolation == ISOLATION_NONE;
}

// Whether this run can have more than one process.
static inline bool run_may_fork(const Supervisor *supervisor, const LaunchRequest *request) {
    return supervisor_allows_forks(supervisor) || request->may_fork;
}

// The most that the work folder may hold during a run.
static inline int64_t work_folder_limit(const LaunchRequest *request) {
    return request->files_bytes + request->input_bytes + request->output_bytes + FOLDER_SLACK;
}
