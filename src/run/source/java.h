// For languages with `main: class`. Java needs a source to be named after its public class, and
// starts a program by the name of a class. Both names are read from the text here, so that the
// user's file may have any name.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *file_stem;  // the public top-level type, or null
    const char *main_class; // the full name of the class that declares main, or null
} JavaNames;

JavaNames java_names(Arena *arena, Slice source);
