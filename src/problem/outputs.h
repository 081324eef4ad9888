// What is handed in for an output-only task: files, each of which is the output for one test.
#pragma once

#include "base/arena.h"
#include "problem/note.h"

enum { OUTPUT_FILE_LIMIT = 100000 };

typedef struct {
    const char *name; // within the folder or archive
    const char *path;
} OutputFile;

typedef struct {
    OutputFile *files;
    size_t count;
    Notes notes; // from gathering them
} OutputFiles;

// A test, as far as the name of its output depends on it.
typedef struct {
    const char *name;
    const char *output_name; // that its package asks for, or null
    const char *input_path;  // or null
    bool sample;
} NamedTest;

// Why a file is taken for a test. Of two files for one test, the earlier reason wins.
typedef enum {
    MATCH_NAME,     // it has the test's name, as 03.out has
    MATCH_NUMBER,   // it has the test's number, as out3.txt has
    MATCH_POSITION, // it counts the tests from 0, as CMS's output_002.txt does
    MATCH_NONE,
} OutputMatchKind;

typedef struct {
    OutputMatchKind kind;
    size_t test;
} OutputMatch;

typedef struct OutputNames OutputNames;

// Prepares to match files with these tests.
const OutputNames *output_names_new(Arena *arena, const char *problem_name, const NamedTest *tests,
                                    size_t count);
// The test that a file is for. That depends on its own name alone, and never on the other files.
OutputMatch output_names_match(const OutputNames *names, const char *file);
// Whether a file is named as outputs are, such as 3.out or output_003.txt, whatever the tests.
bool output_name_is_likely(const char *file);
