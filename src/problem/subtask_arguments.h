// How a checker, interactor or manager learns which subtask a test is in: "$subtask" in its
// arguments stands for the number, and "$group" for the name if the subtask has one.
#pragma once

#include "problem/problem.h"

// Those two names, without the dollar. Ends with a null.
extern const char *const subtask_placeholders[];

// Whether an argument has one of them.
bool tool_takes_subtask(const Tool *tool);
// The tool with both replaced. `subtask` counts from 1, and is 0 for a test in no subtask.
Tool tool_for_subtask(Arena *arena, const Tool *tool, const Problem *problem, size_t subtask);
// Whether a checker's source calls testlib's checker.group(), and so expects `--group NAME`.
bool checker_asks_for_group(const char *path);
