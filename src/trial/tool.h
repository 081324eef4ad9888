// Running a problem's own programs: generators, repairs, validators, checkers and interactors.
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"
#include "run/program.h"

// The exit codes of a Kattis validator, checker or interactor.
enum { KATTIS_ACCEPT = 42, KATTIS_REJECT = 43 };
// How many bytes of a program's standard error a message holds.
enum { SHOWN_ERRORS = 1500 };

typedef struct {
    const char *path;
    const Program *program;
    Digest options;      // see build_options_digest
    bool writes_report;  // see checker_probe
    bool asks_for_group; // the same
} BuiltTool;

// A problem's compiled programs, by the path of their source and the options they are built with.
typedef struct {
    BuiltTool *items;
    size_t count;
} Toolbox;

// The bytes as they were printed. They last until the worker runs its next tool.
typedef struct {
    Slice input;
    Slice answer;
} GeneratedTest;

// Tells apart two builds of one source. It is 0 for a request that has nothing but a path.
Digest build_options_digest(const BuildRequest *request);
BuildRequest tool_build_request(const Tool *tool);
// Null if the tool has no source, or is not built yet.
BuiltTool *toolbox_item(const Toolbox *toolbox, const Tool *tool);
// The program built from a tool's source; null if the tool has none.
const Program *toolbox_find(const Toolbox *toolbox, const Tool *tool);

// A request with the arguments of `first` and then of `second`, either of which may be null. The
// limits are the tool's own if it has them, else `usual_cpu_us` and plenty of memory.
RunRequest tool_request(Arena *arena, const Tool *tool, const Program *program,
                        int64_t usual_cpu_us, const char *const *first, const char *const *second);
// How a run ended, as "exit code 1" or "SIGSEGV (Segmentation fault)", with its standard error.
const char *tool_describe_end(Arena *arena, const RunRequest *request, const RunResult *result);

// These fail, through `worker->error`, only when the judge is at fault. If the generator fails
// or a validator refuses the input, they succeed and set `*fault` to the reason, in the worker's
// scratch arena. Otherwise they set it to null.

// Runs a generator, with "$seed" replaced, and leaves its output in `input`.
bool tool_generate(Worker *worker, const Toolbox *toolbox, const Tool *generator, uint64_t seed,
                   Buffer *input, const char **fault);
// Runs a generator that reads `given`, and writes the answer to standard error.
bool tool_generate_with_answer(Worker *worker, const Toolbox *toolbox, const Tool *generator,
                               Slice given, GeneratedTest *made, const char **fault);
// Runs a generator that writes its tests as files, and hands each to the receiver.
bool tool_generate_files(Worker *worker, const Toolbox *toolbox, const Tool *generator,
                         FileReceiver receiver, const char **fault);
// Runs a repair program on `input`, with "$seed" replaced, and leaves its output there. It gives up
// on an input as a validator refuses one.
bool tool_repair(Worker *worker, const Toolbox *toolbox, const Tool *repair, uint64_t seed,
                 Buffer *input, const char **fault);
// Runs one validator on an input.
bool tool_validate_by(Worker *worker, const Toolbox *toolbox, const Tool *validator, Slice input,
                      const char **fault);
// Runs each of the problem's validators on a test of these subtasks, which may be none. If the
// problem has several, a testlib validator is run once for each of the set, with `--group N`.
bool tool_validate_in(Worker *worker, const Toolbox *toolbox, const Problem *problem,
                      const SubtaskSet *subtasks, const char *const *arguments, Slice input,
                      const char **fault);
