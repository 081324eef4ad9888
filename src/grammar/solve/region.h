// The rules of a region: those of its subtask, and ways to stay out of the earlier subtasks that it
// excludes.
#pragma once

#include "grammar/solve/compile.h"

// The rules of a region and of `narrow`. Where there is only one way to stay out of an excluded
// subtask, that is added. Null, with an error, if the region plainly holds no input.
const Rules *region_rules(Arena *arena, const Region *region, const Facts *narrow, Error *error);
// Adds one way to stay out of each excluded subtask; `choice` picks among the ways. Null if there
// is none.
const Rules *region_escape(Arena *arena, const Region *region, const Rules *rules, uint64_t choice);
// Adds `expr >= value` or `expr <= value`, for every pass or for at least one. Null if it cannot
// be.
const Rules *rules_reach(Arena *arena, const Rules *rules, const Expr *expr, Wide value, bool high,
                         bool everywhere);
