// The pages that --html writes for `check`, `judge` and `bench`.
#pragma once

#include "timing/timing.h"

bool page_write_results(const char *path, const Results *results, Purpose purpose, Error *error);
bool page_write_timing(const char *path, const Timing *timing, Error *error);
