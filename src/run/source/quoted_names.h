// Guesses the letter case in which a program opens its input file, from the quoted names in its
// source. This matters only on machines where the supervisor cannot see the program's calls, and
// must write the input file before the run.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Appends the source's quoted names that mix upper and lower case, each followed by a newline.
void quoted_names_gather(Slice source, Buffer *quoted_names);
// `name` in the letter case of a quoted name that matches it, or matches its part before the dot:
// "POST.INP" becomes "PoSt.INP" if the source has "PoSt". Unchanged if none matches.
const char *quoted_names_match(Arena *arena, const char *quoted_names, const char *name);
