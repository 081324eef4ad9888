// Writes a problem, with its tests made, as a package for another judge.
#pragma once

#include "formats/common/writer.h"

// Fails if the path is taken or the format cannot judge the problem. It needs no tests yet.
bool export_is_possible(const Export *export, Error *error);
// Writes the whole package or nothing. What the format cannot express is added to `notes`.
bool export_write(Arena *arena, const Export *export, Notes *notes, Error *error);
