// `stress --slow`: builds a solution and the problem's programs, and looks for its slowest input.
#pragma once

#include "search/slow/slow.h"
#include "search/stress.h"

// Of the request, `against`, `generator`, `from`, `only_round` and `sanitize` are not read. A
// solution that does not compile is a FAULT_FINDING. If this succeeds, there is a slowest input.
bool slow_stress_run(Engine *engine, Arena *arena, const StressRequest *request, SlowResult *result,
                     Notes *notes, Error *error);
// The entry of `tests` that gives the input, as a YAML mapping on one line.
const char *slow_entry(Arena *arena, const Problem *problem, const SlowResult *result,
                       const SlowInput *input);
