// Where the program's own files are: under the prefix once installed, else in the checkout.
#pragma once

#include "base/arena.h"

// A bundled file or folder, by its path in the checkout, such as "configs/languages.yaml".
char *install_data_path(Arena *arena, const char *name);
// A helper executable, such as "setjudge-supervisor".
char *install_helper_path(Arena *arena, const char *name);
// The .mo file of a language such as "vi", or null if it is missing.
char *install_catalogue_path(Arena *arena, const char *language);
// A folder named by an XDG variable, or by `fallback` under the home folder, plus "/setjudge".
// Null if neither is set.
char *install_user_path(Arena *arena, const char *variable, const char *fallback);
