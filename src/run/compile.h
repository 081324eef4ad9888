// Runs a compiler in a sandbox of its own, on copies of the sources.
#pragma once

#include "run/internal.h"
#include "run/sources.h"

typedef struct {
    Entry entry;       // the caller sets its key and `sanitized`
    Buffer executable; // empty unless it compiled to one
    bool repeatable;   // the same sources would end the same way, so it may be cached
} Compilation;

// A compile error is a result.
bool compile_sources(Arena *arena, Toolchain *toolchain, const Sources *sources, const Tools *tools,
                     Compilation *compilation, Error *error);
