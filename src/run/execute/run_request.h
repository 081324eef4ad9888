// What a caller of runner.h asks to have run, and what it gets back.
#pragma once

#include "run/build/build_request.h"
#include "run/protocol/run_types.h"

// How a program gets its input and gives its output.
typedef enum {
    IO_STREAMS, // standard input and output only
    IO_FILES,   // the named files, in any letter case; standard input is empty
    IO_EITHER,  // both are offered; the output file counts if the program wrote it
} IoMode;

// Takes a file that a run left in its work folder. The bytes last only for the call. A run that the
// machine spoils is repeated, so a name may come again, and then its later bytes count.
typedef struct {
    void (*take)(void *context, const char *name, Slice bytes);
    void *context;
} FileReceiver;

typedef struct {
    const Program *program;
    const char *const *arguments; // after the program's own; ends with a null, or is null
    Slice input;
    IoMode io;
    const char *input_name; // unless IO_STREAMS
    const char *output_name;
    const RunFile *files; // written before the run; a name that ends in "/" is an empty folder
    size_t file_count;
    const char *const *collect; // files to read back; ends with a null, or is null
    FileReceiver receiver;      // if it has a function, it gets every file of the work folder
    bool unbuffered; // an interpreter sends output at once; see FLAG_SET_UNBUFFERED for C
    // For a batch's driver: it may have one child at a time. With an `input_name`, the child may
    // spell the names of the driver's files in any letter case.
    bool may_fork;
    bool errors_to_file; // standard error is the file RUN_ERRORS_FILE, for `collect` to read whole
    int64_t cpu_us;      // the run is stopped here
    int64_t wall_us;
    int64_t memory_bytes;
    int64_t output_bytes;
} RunRequest;

// Programs that run at the same time: the processes of a solution, each in a sandbox of its own,
// and the tool that they talk with.
typedef struct {
    const RunRequest *requests; // one for each process, and then the tool's
    size_t process_count;       // from 1 to RUN_PROCESS_LIMIT
    // A manager's first arguments name two FIFOs for each process: from it, and to it. Otherwise
    // the tool is an interactor, whose standard streams lead to the only process.
    bool tool_uses_fifos;
    // A process's first arguments name its two FIFOs: from the manager, and to it. Otherwise they
    // are its standard streams.
    bool solution_uses_fifos;
} Interaction;

enum { RUN_COLLECT_LIMIT = 4 };

// The slices stay valid until the runner's next run in the same role.
typedef struct {
    RunEnd end;
    int code;
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    int64_t ended_at; // on clock_now's scale, to tell which of two programs ended first
    Slice output;     // standard output, or the output file
    Slice errors;     // the start of standard error
    // Its runtime says that it was refused memory, as by Python's MemoryError.
    bool out_of_memory;
    bool output_missing; // under IO_FILES: there is no output file
    bool used_streams;   // under IO_FILES: it wrote to standard output
    // If it wrote no output file: the files that it made instead, as in "A.OUT, B.TXT", or null.
    const char *made_files;
    Slice collected[RUN_COLLECT_LIMIT];
} RunResult;
