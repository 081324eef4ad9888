// File names, as text: nothing here touches the disk.
#pragma once

#include "base/arena.h"

// `name` within `folder`; an absolute name stands alone.
char *path_join(Arena *arena, const char *folder, const char *name);
// The folder that holds it, or ".".
char *path_parent(Arena *arena, const char *path);
// What follows the last slash.
const char *path_name(const char *path);
// The name's last dot and what follows it, or "".
const char *path_extension(const char *path);
// The name without its extension.
char *path_stem(Arena *arena, const char *path);
// Whether it is one visible name of a sensible length, with no folder or control character in it.
bool path_is_plain_name(const char *name);
