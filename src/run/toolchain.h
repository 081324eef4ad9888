// What all workers share: the isolation mode, the languages and their compilers, and the folder of
// compiled programs. Safe to use from many threads.
#pragma once

#include "base/arena.h"
#include "base/digest.h"
#include "base/error.h"
#include "run/protocol/run_types.h"

typedef struct Toolchain Toolchain;

typedef struct {
    // Each compiled program is one file in `cache_folder`/programs, whose time of last change is
    // its last use. Anything temporary is under `cache_folder`/tmp.
    const char *cache_folder;
    Isolation isolation; // ISOLATION_AUTO takes the best there is, and never ISOLATION_NONE
} ToolchainOptions;

typedef struct {
    const char *name;    // its key in languages.yaml
    const char *package; // the Debian package that provides it
    const char *path;    // of the compiler or interpreter, or null if it is missing
    const char *version; // or null
    const char *linker;  // such as "gold", or null for the compiler's own
} LanguageInfo;

// Reads the bundled languages.yaml, then the user's.
Toolchain *toolchain_open(const ToolchainOptions *options, Error *error);
void toolchain_close(Toolchain *toolchain);
// Whether a run has found its program damaged in the cache since the last call. Building the
// program again mends it.
bool toolchain_take_damage(Toolchain *toolchain);
// The mode in force. Fails, with a remedy, if this machine cannot provide what was asked for.
bool toolchain_isolation(Toolchain *toolchain, Isolation *isolation, Error *error);
// Every language, looked up on this machine.
const LanguageInfo *toolchain_languages(Toolchain *toolchain, Arena *arena, size_t *count);
