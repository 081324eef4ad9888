// How a source spells its files. This matters only where the supervisor gets no listener and must
// lay the input out beforehand.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Appends the source's quoted names that mix upper and lower case, each followed by a newline.
void spellings_gather(Slice source, Buffer *spellings);
// The name, or its part before the dot, as the spellings have it; else the name as it is.
const char *spelling_for(Arena *arena, const char *spellings, const char *name);
