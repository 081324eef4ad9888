// Moves data into and out of a sandbox between runs: standard input and output, and the files of
// its folders. Every failure is a FAULT_JUDGE.
#pragma once

#include "base/buffer.h"
#include "run/sandbox/sandbox.h"

// Bytes read back from a sandbox: a copy if they are few, else a mapping of the file that holds
// them, which lasts until the sandbox's next run. A zeroed Capture is empty and ready.
typedef struct {
    Slice bytes;
    bool mapped;
    Buffer copy;
} Capture;

#define SCOPED_CAPTURE __attribute__((cleanup(capture_free)))

// Empties a capture, and keeps its memory for the next use.
void capture_clear(Capture *capture);
void capture_free(Capture *capture);

// Sets what the next run gets as standard input, or as its input file.
bool sandbox_set_input(Sandbox *sandbox, Slice input, Error *error);
// The room that files take in the work folder.
int64_t sandbox_room_for(const RunFile *files, size_t count);
// Writes files into a folder, which is SANDBOX_FD_WORK or SANDBOX_FD_PROGRAM.
bool sandbox_write_files(Sandbox *sandbox, int folder, const RunFile *files, size_t count,
                         Error *error);
// Empties one of those two folders.
bool sandbox_clear(Sandbox *sandbox, int folder, Error *error);
// Captures the first `size` bytes of standard output, which must be at least that long.
bool sandbox_read_output(Sandbox *sandbox, size_t size, Capture *contents, Error *error);
// Captures at most `limit` bytes of a file in the work folder, named in any letter case. `size` is
// set to the file's whole size, or to -1 if it is missing.
bool sandbox_read_file(Sandbox *sandbox, const char *name, size_t limit, Capture *contents,
                       int64_t *size, Error *error);
// Fails if the work folder is on a disk with less than `bytes` free: a program's writes may then
// have failed through no fault of its own.
bool sandbox_check_disk(const Sandbox *sandbox, int64_t bytes, Error *error);
