// Habits that work on Windows and not here.
#pragma once

#include "base/arena.h"

// A note that names each such habit in a source and says what to write instead, or null.
const char *windows_hint_for(Arena *arena, Slice source);
