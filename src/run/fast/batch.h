// Runs one solution on many inputs without starting a process for each; see docs/fast-rounds.md.
// What comes back guides a search. It is never a verdict: only runner_run gives those.
#pragma once

#include "base/arena.h"
#include "run/runner.h"

// How a program's inputs are run, fastest first.
typedef enum { FAST_RESET, FAST_FORK, FAST_PLAIN } FastWay;

// A program, its fast build, and the way that still serves it. Workers may share one.
typedef struct FastProgram FastProgram;

// `fast` is the same source built with BuildRequest.fast. If it is null, did not compile, or its
// language has no fast build, the way is FAST_PLAIN.
// With a null `plain`, no input finishes once the way is FAST_PLAIN.
FastProgram *fast_program_new(const Program *plain, const Program *fast);
void fast_program_free(FastProgram *program);
FastWay fast_program_way(const FastProgram *program);
// Makes the way FAST_PLAIN for good, as when an ordinary run disagrees with a batch.
void fast_program_switch_off(FastProgram *program);

typedef struct {
    // The limits and the IoMode of each input. Its `program` and `input` are not read.
    const RunRequest *run;
    const Slice *inputs;
    size_t count;
    bool stop_early;      // run nothing after the first input that does not finish
    uint64_t block_limit; // stops an input of a build with coverage; 0 for no limit
} BatchRequest;

// An edge is its hash, below 1 << EDGE_HASH_BITS, then the bucket of how often it was taken.
enum { EDGE_HASH_BITS = 16, EDGE_BUCKET_BITS = 3 };

typedef struct {
    bool ran; // false only after the input at which `stop_early` stopped
    // It exited by itself within its limits, and under IO_FILES wrote its output file. If not, only
    // an ordinary run can say what happened.
    bool finished;
    int code;     // the exit status, if it finished
    Slice output; // if it finished
    int64_t cpu_us;
    // The rest needs BuildRequest.coverage, and is zero under FAST_PLAIN.
    uint64_t blocks; // basic blocks executed
    const uint32_t *edges;
    size_t edge_count;
} BatchResult;

// Fills in a result for each input, with memory from `arena`. Falls back by itself from one way to
// the next. Uses the runner's ROLE_SOLUTION, and fails only when the judge is at fault.
bool batch_run(Runner *runner, FastProgram *program, const BatchRequest *request, Arena *arena,
               BatchResult *results, Error *error);
