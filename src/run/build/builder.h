// What all builds share: the languages, their compilers on this machine, and the cache of built
// programs. Safe to use from many threads.
#pragma once

#include "run/build/installed_language.h"
#include "run/build/precompiled_store.h"
#include "run/sandbox/factory.h"

typedef struct {
    Languages languages;
    const char *programs_folder; // the cache
    SandboxFactory *sandboxes;   // for compilers
    PrecompiledStore precompiled;

    pthread_mutex_t lock; // guards all that follows
    Arena arena;
    const InstalledLanguage **installed; // indexed like `languages`; each is null until needed
} ProgramBuilder;

// Reads the languages. Call builder_close even if this fails.
bool builder_open(ProgramBuilder *builder, const char *programs_folder, SandboxFactory *sandboxes,
                  Error *error);
void builder_close(ProgramBuilder *builder);
// The language of that name, or null with a FAULT_INPUT.
const Language *builder_language(const ProgramBuilder *builder, const char *name, Error *error);
// A language's compiler and interpreter, which are looked up once. Null if one is missing.
const InstalledLanguage *builder_installed(ProgramBuilder *builder, const Language *language,
                                           Error *error);
