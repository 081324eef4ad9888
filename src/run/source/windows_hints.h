// Finds code that works on Windows and not on Linux, such as "%I64d" or <conio.h>.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// A note that names each such piece of code in a source and says what to write instead, or null.
const char *windows_hint_for(Arena *arena, Slice source);
// The same for a habit that shows only in the compiler's warnings.
const char *windows_hint_for_warnings(const char *messages);
// Adds a note to those in a buffer, unless it is null or there already.
void windows_hints_add(Buffer *notes, const char *note);
