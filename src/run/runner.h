// Runs one confined program and measures it. Each worker has a Runner of its own, which starts its
// supervisors when first needed, on the cores that the calling thread is bound to.
//
// A function here fails only when the judge is at fault. Whatever a program does is a RunResult.
#pragma once

#include "run/toolchain.h"

typedef struct Runner Runner;
typedef struct Program Program;

typedef enum {
    IO_STREAMS, // standard input and output only
    IO_FILES,   // the named files, in any letter case; standard input is empty
    IO_EITHER,  // both are offered; the output file counts if the program wrote it
} IoMode;

// A file in the work folder. The name may have one folder in it, as in "test/a.inp".
typedef struct {
    const char *name;
    Slice data;
} RunFile;

typedef struct {
    const Program *program;
    const char *const *arguments; // after the program's own; ends with a null, or is null
    Slice input;
    IoMode io;
    const char *input_name; // unless IO_STREAMS
    const char *output_name;
    const RunFile *files; // laid out before the run; a name that ends in "/" is an empty folder
    size_t file_count;
    const char *const *collect; // files to read back; ends with a null, or is null
    int64_t cpu_us;             // the run is stopped here
    int64_t wall_us;
    int64_t memory_bytes;
    int64_t output_bytes;
} RunRequest;

typedef enum {
    RUN_EXITED,    // `code` is the exit status
    RUN_SIGNALLED, // `code` is the signal
    RUN_CPU_LIMIT,
    RUN_WALL_LIMIT,
    RUN_MEMORY_LIMIT, // also when it ended by itself after passing the limit
    RUN_OUTPUT_LIMIT,
} RunEnd;

enum { RUN_COLLECT_LIMIT = 4 };

// The slices stay valid until the runner's next run in the same role.
typedef struct {
    RunEnd end;
    int code;
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    int64_t ended_at;    // on clock_now's scale, to tell which of two programs ended first
    Slice output;        // standard output, or the output file
    Slice errors;        // the start of standard error
    bool output_missing; // under IO_FILES: there is no output file
    bool used_streams;   // under IO_FILES: it wrote to standard output
    Slice collected[RUN_COLLECT_LIMIT];
} RunResult;

// Solutions and the problem's own programs (generators, validators, checkers) never share a
// sandbox, so a solution's output is still there while its checker runs.
typedef enum { ROLE_SOLUTION, ROLE_TOOL } RunRole;

Runner *runner_new(Toolchain *toolchain);
void runner_free(Runner *runner);
bool runner_run(Runner *runner, RunRole role, const RunRequest *request, RunResult *result,
                Error *error);
// Runs a solution and an interactor with each one's output piped to the other's input. Both
// arrays are indexed by RunRole.
bool runner_interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Error *error);
