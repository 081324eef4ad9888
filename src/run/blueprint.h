// Everything that a build depends on, and the key that its result is cached under.
#pragma once

#include "run/compile.h"

typedef struct {
    Sources sources;
    const Tools *tools;
    Entry wanted; // only its key and `sanitized`
} Blueprint;

// Reads the sources, and finds their compiler.
bool blueprint_draw(Arena *arena, Toolchain *toolchain, const BuildRequest *request,
                    Blueprint *blueprint, Error *error);
// Only finds the compiler, for sources that are in the blueprint already.
bool blueprint_complete(Toolchain *toolchain, bool sanitize, Blueprint *blueprint, Error *error);
