// The result of a stress test. `file` is where the failing input was saved, if there is one.
#pragma once

#include "judge/stress.h"
#include "report/console.h"
#include "report/json.h"

void stress_print(const Console *console, const StressRequest *request, const StressResult *result,
                  const char *file);
void stress_write_json(JsonWriter *writer, const StressRequest *request, const StressResult *result,
                       const char *file);
