// What on this machine can make times unsteady.
#pragma once

#include "machine/placement.h"
#include "problem/note.h"

// Adds a warning for each source of noise found. `root` is put before /sys and /proc: it is "",
// except in tests.
void noise_survey(Arena *arena, const char *root, const Placement *placement, Notes *notes);
