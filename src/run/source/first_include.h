// Finds the #include that a C or C++ source starts with.
#pragma once

#include "base/slice.h"

// The operand with its quotes or angle brackets, such as `<vector>`, if nothing but white space and
// comments comes before the #include. Otherwise, and when in any doubt, it is empty.
Slice first_include(Slice source);
