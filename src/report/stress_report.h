// The result of a stress test. `file` is where the failing input was saved, if there is one.
#pragma once

#include "report/console.h"
#include "report/json.h"
#include "search/slow/slow_stress.h"

void stress_print(const Console *console, const StressRequest *request, const StressResult *result,
                  const char *file);
void stress_write_json(JsonWriter *writer, const StressRequest *request, const StressResult *result,
                       const char *file);

// The same for `stress --slow`, where `file` holds the slowest input.
void slow_print(const Console *console, const Problem *problem, const SlowResult *result,
                const Notes *notes, const char *file);
void slow_write_json(JsonWriter *writer, const Problem *problem, const SlowResult *result,
                     const Notes *notes, const char *file);
