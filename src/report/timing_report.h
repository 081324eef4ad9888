// Timings, as `bench` reports them and as it saves them.
#pragma once

#include "report/console.h"
#include "report/json.h"
#include "timing/contrast.h"

// How a file of saved timings starts, in every version.
#define TIMINGS_FILE_KEY "setjudge_timings"

// `timing` is null when two saved files are compared, and `contrast` is null without --compare.
typedef struct {
    const Timing *timing;
    const Contrast *contrast;
} BenchReport;

void bench_print(const Console *console, BenchReport report);
// Adds its members to the open object.
void bench_write_json(JsonWriter *writer, BenchReport report);
bool bench_write_page(const char *path, BenchReport report, Error *error);

// The file of `--save` and `--compare`, which is JSON.
bool timings_file_write(const char *path, const TimingRecord *record, Error *error);
bool timings_file_read(Arena *arena, const char *path, TimingRecord *record, Error *error);
// Whether the path leads to such a file, going by its start.
bool timings_file_recognize(const char *path);
