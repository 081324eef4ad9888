// A program that is ready to run on this machine. Outside src/run, a Program is opaque.
#pragma once

#include "run/build/build_request.h"
#include "run/build/cached_program.h"
#include "run/build/installed_language.h"

struct Program {
    ProgramInfo info;
    Arena arena;
    CachedProgram cached;
    const Language *language;
    const InstalledLanguage *installed; // may be null if `readable` is
    const ReadablePaths *readable;      // null for a static executable, which reads no system file
    Program *next;                      // in the toolchain's list
};

// Frees a program from memory_new, whether or not it was finished.
void built_program_free(Program *program);
