// Timings, as `bench` reports them.
#pragma once

#include "report/console.h"
#include "report/json.h"
#include "timing/timing.h"

void timing_print(const Console *console, const Timing *timing);
void timing_write_json(JsonWriter *writer, const Timing *timing);
