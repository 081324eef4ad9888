// Finds code that works on Windows and not on Linux, such as "%I64d" or <conio.h>.
#pragma once

#include "base/arena.h"

// A note that names each such piece of code in a source and says what to write instead, or null.
const char *windows_hint_for(Arena *arena, Slice source);
