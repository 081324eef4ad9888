// Gathers the files of one program. Its compiler gets copies of these and can read no other file of
// the user's, so they are all that a build depends on.
#pragma once

#include "run/source/source_files.h"

// Reads a source and the headers that it names, or every file of a folder. With a null `language`,
// the extensions choose it.
bool sources_gather(Arena *arena, const Languages *languages, const Language *language,
                    const char *path, Sources *sources, Error *error);
