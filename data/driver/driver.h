// The driver that is linked into the fast build of a C or C++ program; see docs/fast-rounds.md.
//
// It shares one name space with a program that may well define its own `read` or `time`. So every
// name that the linker sees starts with `setjudge_`, and the kernel is reached through syscall().
// Its static variables are reset along with the program's: what must last is kept in a mapping.
#pragma once

#include "batch_format.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

// Sends the calls of a C library function to `function`. wraps.txt must list the name too.
#define WRAP(name, function)                                                                       \
    extern __typeof__(function) __wrap_##name __attribute__((alias(#function)))

typedef struct {
    const char *data;
    size_t size;
} Bytes;

// batch.c: the batch's two files.

typedef struct {
    BatchHeader header;
    Bytes rest;  // the inputs that have not been taken
    int results; // the descriptor that records go to
} Batch;

// Maps standard input. False if it holds no batch.
bool setjudge_batch_open(Batch *batch);
Bytes setjudge_batch_next(Batch *batch);
// Writes a record, then its output and its edges.
void setjudge_batch_report(const Batch *batch, const BatchRecord *record, const char *output,
                           const uint32_t *edges);
// Tells the judge that this way cannot serve the program, and ends the process.
_Noreturn void setjudge_batch_refuse(const Batch *batch);
_Noreturn void setjudge_leave(int code);
// Zeroed memory that no reset touches, and that costs nothing until it is used. Null on failure.
void *setjudge_reserve(size_t size);

// coverage.c: blocks and edges, in a build with coverage.

// Has `stop` called when the count of blocks reaches `limit`. 0 is no limit.
void setjudge_coverage_limit(uint64_t limit, void (*stop)(void));
// Fills in the record's `blocks` and `edge_count`, and returns the edges. Call it once an input.
const uint32_t *setjudge_coverage_take(BatchRecord *record);

// reset.c: the loop over the inputs.

// Whether inputs are run by reset. If not, every wrapped function does what it always does.
extern bool setjudge_resetting;
// Returns once for each input, into a program that has not started yet.
void setjudge_reset_serve(const Batch *batch);
// Ends the current input as not finished.
_Noreturn void setjudge_reset_stop(void);
// Gives up on a program that does something which a reset cannot undo.
_Noreturn void setjudge_reset_refuse(void);

// fork_way.c: a child for each input, for programs that a reset cannot serve.

// Returns only in a child, into a program that has not started yet.
void setjudge_fork_serve(const Batch *opened);
// In a child that is about to exit: hands its blocks and edges to the first process.
void setjudge_fork_save_coverage(void);

// memory.c: the program's data, heap and stack.

// Takes the snapshot, on another stack than the program's. That is in use from `stack` to `top`.
// False if the program does not suit.
bool setjudge_memory_save(char *stack, char *top);
// Goes back to the snapshot. `faulted` says whether a page fault may have come since the last time.
// Returns how many pages had to be zeroed.
size_t setjudge_memory_restore(bool faulted);

// process.c: mappings and signal actions.

// Undoes what the current input did to them.
void setjudge_process_restore(void);

// files.c: the standard streams and the work folder, kept in memory.

bool setjudge_files_prepare(const BatchHeader *header);
void setjudge_files_begin(Bytes input);
// The output by the batch's rule. False if the output file is needed and missing.
bool setjudge_files_output(Bytes *output);
// Whether the program reached the real streams, as by a system call of its own.
bool setjudge_files_bypassed(void);
// Frees the memory of large files, once the output has been reported.
void setjudge_files_end(void);
// Stands for pread. Returns -1 with errno set if the descriptor is not open for reading.
ssize_t setjudge_files_read_at(int fd, void *bytes, size_t size, size_t offset);
