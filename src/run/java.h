// The names that Java insists on, read from a source whose own file name may be anything.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *file_stem;  // the public top-level type, or null
    const char *main_class; // the full name of the class that declares main, or null
} JavaNames;

JavaNames java_names(Arena *arena, Slice source);
