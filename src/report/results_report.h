// Results, as `check` and `judge` report them.
#pragma once

#include "judge/judge.h"
#include "report/console.h"
#include "report/json.h"

// The table of each problem with its notes, then the throughput. `verbose` lists every run.
void results_print(const Console *console, const Results *results, Purpose purpose, bool verbose);
// "skills: 1 s, 256 MiB, 40 tests".
void results_print_heading(const Console *console, const ProblemResult *judged);
// The line on runs per second, and the notes that are about no one problem.
void results_print_throughput(const Console *console, const Results *results);
// Adds `problems` and `throughput` to the open object.
void results_write_json(JsonWriter *writer, const Results *results);
// Adds only `throughput`, and the `warnings` that are about no one problem.
void results_write_throughput(JsonWriter *writer, const Results *results);
// Adds a problem's `tests` to the open object.
void results_write_tests(JsonWriter *writer, const ProblemResult *judged);
