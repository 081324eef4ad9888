// Packs many different tiny cases into one input, since a fault that needs a rare tiny case is then
// found at the cost of one test.
#pragma once

#include "grammar/solve/rules.h"

// Whether an input is nothing but a count and that many cases, of which there may be many.
bool pack_suits(const Rules *rules);
