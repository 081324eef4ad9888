// The result of a stress test. `file` is where the failing input was saved, if there is one.
#pragma once

#include "report/console.h"
#include "report/json.h"
#include "search/stress.h"

void stress_print(const Console *console, const StressRequest *request, const StressResult *result,
                  const char *file);
void stress_write_json(JsonWriter *writer, const StressRequest *request, const StressResult *result,
                       const char *file);
