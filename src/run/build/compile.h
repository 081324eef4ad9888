// Runs a compiler in a sandbox of its own, on copies of the sources.
#pragma once

#include "run/build/build_key.h"
#include "run/build/cached_program.h"

typedef struct {
    CachedProgram cached; // the description; it holds no executable
    Buffer executable;    // empty unless it compiled to one
    bool repeatable;      // the same sources would end the same way, so the result may be cached
} Compilation;

// A compile error is a result, not a failure. The caller frees `executable` either way.
bool compile_sources(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                     Compilation *compilation, Error *error);
// Loads the stored result. False if there is none, or if it is a compile error and `rerun` is set.
bool compile_recall(Arena *arena, const ProgramBuilder *builder, const BuildInputs *inputs,
                    CachedProgram *cached);
// One or the other, for a part of a program: its result is files, and no executable.
bool compile_or_recall(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                       CachedProgram *cached, Error *error);
