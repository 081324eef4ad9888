// Shrinking the values of a big variable.
#pragma once

#include "grammar/shrink/shrinker.h"

// Lowers the fact's subject. The steps for strings, which drop and lower digits, apply as well.
void big_shrink(Shrinker *shrinker, const Fact *fact);
