// The problems that come with setjudge, which may be named in place of a path.
#pragma once

#include "problem/problem.h"

// Their names, ended by a null.
const char *const *bundled_problems(Arena *arena);
// A bundled problem's file.
const char *bundled_path(Arena *arena, const char *name);
// The same, or null if no bundled problem has that name.
const char *bundled_find(Arena *arena, const char *name);
// Whether the problem was read from a bundled file.
bool bundled_is(Arena *arena, const Problem *problem);
