// Finds the real executable behind a command such as "python3". What is on PATH may be a link,
// ccache, or a shim: a script of a version manager such as pyenv, which starts the real program. A
// sandbox can run only the real one.
#pragma once

#include "language/language.h"

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

// The executable's path, or null. A shim is run with the arguments `locate`, to make it print that
// path, and its answer is kept in `cache_folder`.
const char *executable_find(Arena *arena, const char *command, Words locate,
                            const char *cache_folder);
// The first line that an executable prints when given the arguments, or null. It runs unconfined.
const char *executable_ask(Arena *arena, const char *path, Words arguments);
// Adds a file's path, size and time to a key, which so changes when the file is replaced.
void executable_add_identity(Digest *key, const char *path);
