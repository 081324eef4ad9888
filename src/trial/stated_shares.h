// The partial credit that checkers of COCI and of the PEG judge print.
#pragma once

#include "base/slice.h"

typedef struct {
    bool found;
    // There are two different ones. One may be quoted from the solution, so neither is believed.
    bool conflicting;
    double share; // of the test's points
} StatedShare;

// From a line such as "partial 3/10".
StatedShare stated_share_coci(Slice errors);
// From two lines in a row that each hold a number: a share above 0, and what it is out of.
StatedShare stated_share_peg(Slice output);
