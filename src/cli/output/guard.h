// The one check that stands between an output and the user's work. A command tells the guard what
// it reads, and asks about each output before it starts on the job.
//
// Files are compared by device and inode, so that no link or other spelling of a path gets past.
#pragma once

#include "language/language.h"
#include "problem/problem.h"

// What is to be written. None may replace an input of the job, or a source.
typedef enum {
    OUTPUT_REPORT,  // a page, CSV or workbook: it replaces only an earlier report or an empty file
    OUTPUT_TEST,    // bears no mark, so it replaces any text but a problem file or a document
    OUTPUT_DIGESTS, // the file that the problem names for its tests' digests
    OUTPUT_PACKAGE, // an archive, or a folder, which must not hold an input either
    OUTPUT_TIMINGS, // it replaces only earlier timings or an empty file
} OutputKind;

typedef struct {
    const char *label; // how the user asked for it, such as "--html"
    const char *path;
    OutputKind kind;
} Output;

typedef struct GuardedInput GuardedInput;

// Starts zeroed. It belongs to one thread, and keeps its lists in the arena that it is given.
typedef struct {
    GuardedInput *inputs;
    size_t input_count;
    size_t indexed_count; // of the inputs that have been looked up on disk, and sorted
    Output *outputs;      // see guard_claim
    size_t output_count;
} Guard;

// Records a file or folder that the job reads. `role` ends the sentence "it is ...". A null path is
// passed over.
void guard_add_input(Arena *arena, Guard *guard, const char *path, const char *role);
// The same for a program, which may be a folder of sources: then every file in it is an input.
void guard_add_program(Arena *arena, Guard *guard, const char *path, const char *role);
// Records the problem's file, tests, answers, programs and solutions, but not its digests file.
void guard_add_problem(Arena *arena, Guard *guard, const Problem *problem);

// The role of the input that the path leads to, or null.
const char *guard_input_role(Guard *guard, const char *path);
// Fails, with a FAULT_INPUT, if writing the output would replace something of the user's. A device
// or a pipe always passes.
bool guard_check(Guard *guard, const Languages *languages, Output output, Error *error);
// Fails if an output claimed earlier names the same file, whether or not that exists yet.
bool guard_claim(Arena *arena, Guard *guard, Output output, Error *error);
