#include "trial/stated_shares.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LENGTH_LIMIT = 63 };

// The number that the text holds, apart from blanks around it; or NaN.
static double number_in(Slice text) {
    char copy[NUMBER_LENGTH_LIMIT + 1] = {0};
    text = slice_trim(text);
    if (text.size == 0 || text.size > NUMBER_LENGTH_LIMIT) {
        return NAN;
    }
    memcpy(copy, text.data, text.size);
    char *end = NULL;
    double number = strtod(copy, &end);
    return end == copy + text.size ? number : NAN;
}

static void add_share(StatedShare *stated, double share) {
    stated->conflicting |= stated->found && share != stated->share;
    stated->found = true;
    stated->share = share;
}

StatedShare stated_share_coci(Slice errors) {
    static const char prefix[] = "partial ";
    StatedShare stated = {0};
    while (errors.size) {
        Slice line = slice_cut(&errors, '\n');
        if (!slice_starts_with(line, prefix)) {
            continue;
        }
        Slice whole = slice_part(line, strlen(prefix), line.size);
        double part = number_in(slice_cut(&whole, '/'));
        double share = part / number_in(whole);
        if (isfinite(share)) {
            add_share(&stated, share);
        }
    }
    return stated;
}

StatedShare stated_share_peg(Slice output) {
    StatedShare stated = {0};
    double previous = NAN;
    while (output.size) {
        double number = number_in(slice_cut(&output, '\n'));
        double share = previous / number;
        if (isfinite(share) && share > 0) {
            add_share(&stated, share);
        }
        previous = number;
    }
    return stated;
}
