// The judge's end of one supervisor: starting it, asking it to run programs, and stopping it.
// files.h moves data in and out. After any failure here or there, the sandbox must be stopped.
#pragma once

#include "base/error.h"
#include "run/protocol/protocol.h"

// What a program may read besides its own files, such as /usr/lib for an interpreter.
typedef struct {
    const char **paths;
    size_t count;
} ReadablePaths;

typedef struct {
    const char *supervisor;     // the executable
    const char *scratch_parent; // where folders on disk are made
    Isolation isolation;
    int landlock_abi;
    bool for_compiler;
    ReadablePaths readable;
} SandboxOptions;

// A zeroed Sandbox is stopped.
typedef struct {
    pid_t pid;
    int socket;
    Descriptors held;    // indexed by SANDBOX_FD_INPUT and its like
    bool has_listener;   // as in SetupReply
    bool on_disk;        // its folders are on the cache's disk; in namespaces they are in memory
    bool disk_failed;    // it did not start because its folders could not be made
    char home[PATH_MAX]; // as in SetupReply
    size_t input_size;   // of the last input
    int64_t room;        // bytes that the work folder is known to have room for
} Sandbox;

// Starts a supervisor, and waits until its sandbox is ready.
bool sandbox_start(Sandbox *sandbox, const SandboxOptions *options, Error *error);
// Tells the supervisor to end, without waiting for it.
void sandbox_dismiss(Sandbox *sandbox);
// Ends the supervisor and whatever it runs, and waits until all is gone.
void sandbox_stop(Sandbox *sandbox);
// Whether someone deleted its folders, as clearing the cache does.
bool sandbox_lost_folder(const Sandbox *sandbox);

// Fills in a request's strings, and returns the size to send, or 0 with a FAULT_INPUT if they do
// not fit. `input_name` may be null. `arguments` and `variables` end with a null.
size_t launch_request_finish(LaunchRequest *request, const char *input_name,
                             const char *const *arguments, const char *const *variables,
                             Error *error);
// Starts a run. `passed` may be null.
bool sandbox_send(Sandbox *sandbox, const LaunchRequest *request, size_t size,
                  const Descriptors *passed, Error *error);
// Waits for the run's end.
bool sandbox_receive(Sandbox *sandbox, LaunchReply *reply, Error *error);
