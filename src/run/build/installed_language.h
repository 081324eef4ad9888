// A language as this machine has it: its compiler and interpreter, and what they need to read.
#pragma once

#include "language/language.h"
#include "run/sandbox/sandbox.h"

typedef struct {
    const char *compiler;    // the path of the first word of `compile`, or null
    const char *sanitizer;   // of `sanitize`; null also if it is missing
    const char *interpreter; // of `run`, or null
    const char *linker;      // the first of the `linkers` that is installed, or null
    Words environment;       // for all three
    ReadablePaths readable;
    Digest digest; // changes when one of the three is replaced, or a library that they may read
} InstalledLanguage;

// `cache_folder` is as for executable_find. A missing compiler or interpreter is a FAULT_JUDGE that
// names its package.
bool installed_language_find(Arena *arena, const Language *language, const char *cache_folder,
                             InstalledLanguage *installed, Error *error);
// Sets the error for a command that is not installed, and returns false.
bool language_command_missing(const Language *language, const char *command, Error *error);
