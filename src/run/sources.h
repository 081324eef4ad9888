// Gathers the files that a compiler is shown. It gets copies of these and nothing else, so they
// are all that a build depends on.
#pragma once

#include "language/language.h"
#include "run/runner.h"

typedef struct {
    const Language *language;
    RunFile *files; // as text_normalize leaves them
    size_t file_count;
    Words compiled;   // the names that "{sources}" stands for
    const char *main; // what "{main}" stands for
    // A lone source gets a fixed name, so that its own cannot matter. Null for a folder.
    const char *alias;
} Sources;

// Reads a source and the headers that it names, or every file of a folder. `language` may be null.
bool sources_gather(Arena *arena, const Languages *languages, const Language *language,
                    const char *path, Sources *sources, Error *error);
