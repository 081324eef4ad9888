// Settings.cfg, in which Themis keeps a task's settings: XML, compressed with zlib.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { THEMIS_SETTINGS_LIMIT = 16 << 20, THEMIS_EVALUATOR_COUNT = 5 };

// The built-in comparisons, C1 to C5.
extern const char *const themis_evaluators[THEMIS_EVALUATOR_COUNT];

// A negative figure inherits the task's.
typedef struct {
    const char *name;
    double mark;
    double seconds;
    double megabytes;
} ThemisCase;

// Text that the file leaves out is "".
typedef struct {
    ThemisCase task;
    const char *input_file;
    const char *output_file;
    bool uses_stdin;
    bool uses_stdout;
    const char *evaluator;
    ThemisCase *cases;
    size_t case_count;
} ThemisSettings;

// Reads the file's bytes, compressed or not. `path` is for errors.
bool themis_settings_parse(Arena *arena, const char *path, Slice bytes, ThemisSettings *settings,
                           Error *error);
// Appends the file's bytes.
void themis_settings_print(const ThemisSettings *settings, Buffer *out);
