// The page that --html writes for `check` and `judge`.
#pragma once

#include "judge/judge.h"

bool page_write_results(const char *path, const Results *results, Purpose purpose, Error *error);
