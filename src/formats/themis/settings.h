// Settings.cfg, in which Themis keeps a task's settings: XML, compressed with zlib.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "problem/problem.h"

enum { THEMIS_SETTINGS_LIMIT = 16 << 20, THEMIS_EVALUATOR_COUNT = 5 };

// One of the comparisons that Themis has built in, C1 to C5.
typedef struct {
    const char *name;
    Comparison comparison;
    bool ignore_case;
} ThemisEvaluator;

extern const ThemisEvaluator themis_evaluators[THEMIS_EVALUATOR_COUNT];

// The points and limits of a test, or of the task. In a test, -1 means the same as the task's.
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
// Appends the bytes of a Settings.cfg with these settings.
void themis_settings_print(const ThemisSettings *settings, Buffer *out);
