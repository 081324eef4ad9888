// The rules of a region: those of its subtask, and ways to stay out of the earlier subtasks that it
// excludes.
#pragma once

#include "grammar/solve/compile.h"

// The rules of a region and `narrow`, with what follows for certain from being outside. Null, with
// an error, if it plainly holds no input.
const Rules *region_rules(Arena *arena, const Region *region, const Facts *narrow, Error *error);
// Adds a way to be outside each of the region's exclusions; `choice` varies which. Null if none.
const Rules *region_escape(Arena *arena, const Region *region, const Rules *rules, uint64_t choice);
// Adds `expr >= value` or `expr <= value`, for every pass or for at least one. Null if it cannot
// be.
const Rules *rules_reach(Arena *arena, const Rules *rules, const Expr *expr, Wide value, bool high,
                         bool everywhere);
