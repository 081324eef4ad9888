// What the writers of all formats share. Functions here fail through `writer->error`.
#pragma once

#include "base/buffer.h"
#include "formats/archive/staging.h"
#include "formats/common/format.h"

// A test whose input and answer exist.
typedef struct {
    const char *name;
    const TestEntry *entry;
    SubtaskSet counted_in;
} MadeTest;

// Gives the bytes of a test's input or answer, which last until the next call.
typedef bool TestLoader(void *context, size_t test, bool answer, Slice *bytes, Error *error);

// Builds a program of a compiled language, and gives the bytes of its executable.
typedef bool ToolBuilder(void *context, const Tool *tool, Buffer *executable, Error *error);

// What to write, and where.
struct Export {
    const Problem *problem;
    const Format *format;
    const Languages *languages;
    const char *path;       // a zip if it ends in .zip, else a folder
    bool force;             // replace an earlier package of this format
    PackageContext reading; // for looking into what is at `path`
    const MadeTest *tests;
    size_t test_count;
    TestLoader *load;
    ToolBuilder *build;
    void *context; // for those two
};

// An export in progress.
struct Writer {
    Arena *arena;
    const Export *export;
    const Problem *problem;
    Staging *staging;
    Notes *notes;
    Error *error;
};

// Adds a warning, such as one that names something that the format cannot express.
#define writer_warn(writer, code, ...)                                                             \
    notes_add((writer)->arena, (writer)->notes, NOTE_WARNING, code, __VA_ARGS__)

// Adds a test's input or answer to the package, as the file `path`.
bool writer_add_test(const Writer *writer, size_t test, bool answer, const char *path);
// Adds the text as the file `path`, and frees it.
bool writer_add_text(const Writer *writer, const char *path, Buffer text);
// The test's number and name, such as "007-big", in characters that every file system takes.
const char *writer_test_stem(const Writer *writer, size_t test);
// The sum of the weights of a subtask's tests. `count` is set to their number.
double writer_weight(const Writer *writer, size_t subtask, size_t *count);
// For a format with one limit for all tests: warns if some test has limits of its own.
void writer_warn_of_test_limits(const Writer *writer);
// The name with `_` in place of all but ASCII letters, digits, `-` and `.`.
const char *writer_safe_name(Arena *arena, const char *name);

// Whether the program is one file in a `c_family` language, so that C can be put before its source.
bool writer_is_c(const Languages *languages, const char *path);
// Whether the text occurs in a program's source file, or in any file directly in its folder.
bool writer_mentions(const char *program, const char *text);
// Appends the installed file data/export/NAME to `text`.
bool writer_template(const Writer *writer, const char *name, Buffer *text);

// The same, with `filling` in place of the template's line `marker`.
bool writer_fill_template(const Writer *writer, const char *name, const char *marker, Slice filling,
                          Buffer *text);

// A program to copy into the package.
typedef struct {
    const char *path;
    const char *name;   // of its source in the package
    Slice before;       // text to put before the source
    Slice after;        // and after it
    const char **files; // set to the names that were written, the source first
    size_t file_count;
} ProgramCopy;

// What data/export/bridge.c makes of a checker in the protocol of testlib, Kattis or CMS, or of a
// testlib interactor.
typedef struct {
    const Checker *checker;
    const Tool *interactor; // is bridged in place of the checker's program, to Kattis; or null
    Protocol to;            // PROTOCOL_TESTLIB is DMOJ's use of it, with points out of 100
    const char *input_name; // for PROTOCOL_THEMIS: the files in its folders
    const char *output_name;
} Bridge;

// Copies a source with the headers that it includes, or a whole folder, into `folder`.
bool writer_copy_program(const Writer *writer, const char *folder, ProgramCopy *copy);
// The same for a program in C or C++, with the bridge put before its source.
bool writer_copy_bridged(const Writer *writer, const char *folder, ProgramCopy *copy,
                         Bridge bridge);
// The bridge has one scale of points for all tests. Says so as an obstacle, or gives null.
const char *writer_find_scale_obstacle(const Problem *problem, const Tool *tool);
// Adds the source of a checker, valid as C and as C++, that makes the problem's built-in
// comparison. `output_name` is the file that a checker in the protocol of Themis opens.
bool writer_add_comparer(const Writer *writer, const char *path, Protocol protocol,
                         const char *output_name);
