// Writes a problem, with its tests made, as a package for another judge.
#pragma once

#include "problem/problem.h"

typedef enum { EXPORT_THEMIS, EXPORT_DMOJ, EXPORT_KATTIS } ExportFormat;

typedef struct {
    const char *name;
    const TestEntry *entry;
    SubtaskSet counted_in;
} MadeTest;

// Gives the bytes of a test's input or answer, which last until the next call.
typedef bool TestLoader(void *context, size_t test, bool answer, Slice *bytes, Error *error);

typedef struct {
    const Problem *problem;
    ExportFormat format;
    const char *path; // a zip if it ends in .zip, else a folder
    bool force;       // replace what is there
    const MadeTest *tests;
    size_t test_count;
    TestLoader *load;
    void *context;
} Export;

// Fails if the path is taken or the format cannot judge the problem. It needs no tests yet.
bool export_is_possible(const Export *export, Error *error);
// Writes the whole package or nothing. What the format cannot express is added to `notes`.
bool export_write(Arena *arena, const Export *export, Notes *notes, Error *error);
