// The writer of each format, and what they share. They fail through `writer->error`.
#pragma once

#include "base/buffer.h"
#include "formats/draft.h"
#include "formats/export.h"

typedef struct {
    Arena *arena;
    const Export *export;
    const Problem *problem;
    Draft *draft;
    Notes *notes;
    Error *error;
} Writer;

bool themis_write(const Writer *writer);
bool dmoj_write(const Writer *writer);
bool kattis_write(const Writer *writer);
bool kattis_write_submissions(const Writer *writer, bool scoring);

// Says what the format cannot express.
#define writer_warn(writer, code, ...)                                                             \
    notes_add((writer)->arena, (writer)->notes, NOTE_WARNING, code, __VA_ARGS__)

// Adds a test's input or answer.
bool writer_add_test(const Writer *writer, size_t test, bool answer, const char *path);
// Adds the text, and frees it.
bool writer_add_text(const Writer *writer, const char *path, Buffer text);
// The test's number and name as "007-big", in letters that every system takes.
const char *writer_test_stem(const Writer *writer, size_t test);
// The sum of the weights of a subtask's tests, and how many they are.
double writer_weight(const Writer *writer, size_t subtask, size_t *count);
// Warns of limits that single tests have, for a format that has none.
void writer_warn_of_test_limits(const Writer *writer, const char *format);

// A name with only ASCII letters, digits, `-`, `_` and `.`.
const char *writer_safe_name(Arena *arena, const char *name);
// Whether the file is C or C++.
bool writer_is_c(const char *path);
// Whether a program's own source has the text.
bool writer_mentions(const char *program, const char *text);
// Whether a testlib program seems to give partial credit.
bool writer_gives_partial_credit(const Tool *tool);
// Appends a file of data/export.
bool writer_template(const Writer *writer, const char *name, Buffer *text);

// A program to be copied.
typedef struct {
    const char *path;
    const char *name; // of its source in the package
    Slice before;     // what is put around the source
    Slice after;
    const char **files; // set to the names that were written, the source first
    size_t file_count;
} Copy;

// Copies a source with the headers that it includes, or all of a folder, into `folder`.
bool writer_copy_program(const Writer *writer, const char *folder, Copy *copy);
// The same for a testlib program, made to speak the protocol of Kattis, or percentages for DMOJ.
bool writer_copy_bridged(const Writer *writer, const char *folder, Copy *copy);
// Adds a checker in C++ that makes the problem's built-in comparison.
bool writer_add_comparer(const Writer *writer, const char *path, Protocol protocol,
                         const char *output_name);
