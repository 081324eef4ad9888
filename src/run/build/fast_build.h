// The fast build of a program: the same sources, with the driver of data/driver linked in.
#pragma once

#include "run/build/build_key.h"

// The name of a language's `fast_script` among a program's files. It is run in place of the main
// source, whose path is its first argument.
#define FAST_SCRIPT "setjudge-driver"

// Turns complete inputs into those of the fast build, with a key of their own. The driver is
// compiled if the cache lacks it. The inputs stay as they are if they are sanitised, their language
// has no driver, or the driver does not compile here.
bool fast_build_inputs(Arena *arena, ProgramBuilder *builder, bool coverage, BuildInputs *inputs,
                       Error *error);
