// The judge's end of one supervisor: starting it, its files, and the orders it is given. Every
// failure is a FAULT_JUDGE, after which the sandbox must be stopped.
#pragma once

#include "base/buffer.h"
#include "run/protocol.h"

// The files and folders outside its own that a program may read.
typedef struct {
    const char **paths;
    size_t count;
} View;

typedef struct {
    const char *supervisor;     // the executable
    const char *scratch_parent; // where folders on disk are made
    Isolation isolation;
    int landlock_abi;
    bool builds;
    View view;
} SandboxOptions;

// A zeroed Sandbox is stopped.
typedef struct {
    pid_t pid;
    int socket;
    Descriptors held; // by GREETING_INPUT and so on
    bool listens;
    bool on_disk;
    bool disk_failed; // it did not start because its folders could not be made
    char home[PATH_MAX];
    size_t input_size;
    int64_t room; // what the work folder is known to hold
} Sandbox;

// Bytes read back from a sandbox: a copy if they are few, else a view of the file that holds them,
// which lasts until the sandbox's next run. A zeroed Capture is empty and ready.
typedef struct {
    Slice bytes;
    bool mapped;
    Buffer copy;
} Capture;

#define SCOPED_CAPTURE __attribute__((cleanup(capture_free)))

bool sandbox_start(Sandbox *sandbox, const SandboxOptions *options, Error *error);
// Tells the supervisor to end, without waiting for it.
void sandbox_dismiss(Sandbox *sandbox);
// Ends the supervisor and whatever it runs, and waits until all is gone.
void sandbox_stop(Sandbox *sandbox);
// Whether someone deleted its folders, as clearing the cache does.
bool sandbox_lost_folder(const Sandbox *sandbox);

// Fills in an order's strings, and returns its size. `arguments` and `variables` end with a null.
// Returns 0 if they do not fit.
size_t order_finish(Order *order, const char *input_name, const char *const *arguments,
                    const char *const *variables, Error *error);
bool sandbox_send(Sandbox *sandbox, const Order *order, size_t size, const Descriptors *passed,
                  Error *error);
bool sandbox_receive(Sandbox *sandbox, Outcome *outcome, Error *error);

// sandbox_files.c

bool sandbox_set_input(Sandbox *sandbox, Slice input, Error *error);
// The room that files take in the work folder.
int64_t sandbox_room_for(const RunFile *files, size_t count);
// Writes files into GREETING_WORK or GREETING_PROGRAM.
bool sandbox_lay(Sandbox *sandbox, int folder, const RunFile *files, size_t count, Error *error);
bool sandbox_clear(Sandbox *sandbox, int folder, Error *error);
// Captures the first `size` bytes of standard output, which must be there.
bool sandbox_read_output(Sandbox *sandbox, size_t size, Capture *contents, Error *error);
// Captures at most `limit` bytes of a file in the work folder, named in any letter case. `size` is
// the file's whole size, or -1 if it is missing.
bool sandbox_read_file(Sandbox *sandbox, const char *name, size_t limit, Capture *contents,
                       int64_t *size, Error *error);
// Fails if the work folder is on a disk with less than `bytes` free: a program's writes may then
// have failed through no fault of its own.
bool sandbox_check_disk(const Sandbox *sandbox, int64_t bytes, Error *error);
// Empties it, and keeps its memory for the next use.
void capture_clear(Capture *capture);
void capture_free(Capture *capture);
