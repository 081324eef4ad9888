// The table of every format.
#pragma once

#include "formats/common/format.h"

// In the order in which detection tries them. Ends with a null.
extern const Format *const registry_formats[];

// The format that `export --to NAME` writes, in any letter case, or null.
const Format *registry_find_export(const char *name);
// The choices of `export --to`, as "a, b or c".
const char *registry_list_exports(Arena *arena);
// The other judges' formats that cannot be read without their marker, as "A, B or C".
const char *registry_list_marked(Arena *arena);
// The `marker_file` of every format that has one.
Words registry_marker_files(Arena *arena);
