// Times, sizes and points, as people write and read them.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    char text[32];
} Figure;

// "1s", "500ms", "2min"; a bare number is seconds. From 1 ms to `most_us`.
bool units_parse_time(Phrase phrase, int64_t most_us, int64_t *us, Error *error);
// "256MiB", "1GB", "64KB"; a bare number is MiB, and MB means MiB. From 1 KiB to 1 TiB.
bool units_parse_size(Phrase phrase, int64_t *bytes, Error *error);

// "0.4 ms", "38 ms", "1.25 s".
Figure figure_time(int64_t us);
// "640 KiB", "3.5 MiB", "256 MiB".
Figure figure_size(int64_t bytes);
// At most two decimals, without trailing zeros.
Figure figure_points(double points);
// "40" or "0..40".
Figure figure_range(double low, double high);
// An exact number that is scaled by 10^decimals.
Figure figure_fixed(int64_t value, int decimals);
// A part of a whole, as "4%" or "<1%".
Figure figure_share(int64_t part, int64_t whole);

#define LONGEST_TIME_LIMIT (3600 * 1000000LL)
