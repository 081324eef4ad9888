// Strings in each shape.
#pragma once

#include "base/slice.h"
#include "generators/random.h"
#include "generators/shape.h"

// Fills `text` with letters of the alphabet, which is in ascending order and not empty.
void strings_fill(Random *random, Shape shape, Slice alphabet, char *text, size_t length);
