// 128-bit numbers that saturate instead of overflowing, and ranges of them.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

typedef __int128 Wide;

// Results beyond this, in either direction, become this.
#define WIDE_LIMIT ((((Wide)1 << 126) - 1) * 2)

// Includes both ends. Empty when low > high.
typedef struct {
    Wide low;
    Wide high;
} Range;

#define RANGE_ALL ((Range){-WIDE_LIMIT, WIDE_LIMIT})

static inline bool wide_is_narrow(Wide value) {
    return value == (int64_t)value;
}

static inline int64_t wide_clamp(Wide value) {
    return (int64_t)MIN(MAX(value, INT64_MIN), INT64_MAX);
}

static inline Wide wide_abs(Wide value) {
    return value < 0 ? -value : value;
}

static inline Wide wide_add(Wide a, Wide b) {
    Wide sum = 0;
    if (__builtin_add_overflow(a, b, &sum)) {
        return a < 0 ? -WIDE_LIMIT : WIDE_LIMIT;
    }
    return MIN(MAX(sum, -WIDE_LIMIT), WIDE_LIMIT);
}

Wide wide_multiply(Wide a, Wide b);
// Rounds down. Dividing by zero gives the limit.
Wide wide_divide(Wide a, Wide b);
// What wide_divide leaves, which has the sign of `b`; `a` itself if that is zero.
Wide wide_remainder(Wide a, Wide b);
// A negative exponent gives 0.
Wide wide_power(Wide base, Wide exponent);
// Never negative, and 0 only if both are.
Wide wide_gcd(Wide a, Wide b);

static inline Range range_point(Wide value) {
    return (Range){value, value};
}

static inline Range range_up_to(Wide high) {
    return (Range){-WIDE_LIMIT, high};
}

static inline Range range_from(Wide low) {
    return (Range){low, WIDE_LIMIT};
}

static inline bool range_is_empty(Range range) {
    return range.low > range.high;
}

static inline bool range_is_point(Range range) {
    return range.low == range.high;
}

static inline bool range_has(Range range, Wide value) {
    return range.low <= value && value <= range.high;
}

static inline bool range_within(Range inner, Range outer) {
    return outer.low <= inner.low && inner.high <= outer.high;
}

// The value in the range that is nearest to `value`.
static inline Wide range_nearest(Range range, Wide value) {
    return MIN(MAX(value, range.low), range.high);
}

static inline Range range_meet(Range a, Range b) {
    return (Range){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static inline Range range_negate(Range range) {
    return (Range){-range.high, -range.low};
}

// Each of these holds every result of the operation on values from the ranges. An end at the
// limit stands for no bound.
static inline Range range_add(Range a, Range b) {
    return (Range){MIN(a.low, b.low) == -WIDE_LIMIT ? -WIDE_LIMIT : wide_add(a.low, b.low),
                   MAX(a.high, b.high) == WIDE_LIMIT ? WIDE_LIMIT : wide_add(a.high, b.high)};
}

static inline Range range_subtract(Range a, Range b) {
    return range_add(a, range_negate(b));
}

Range range_multiply(Range a, Range b);
Range range_divide(Range a, Range b);
Range range_remainder(Range a, Range b);
Range range_power(Range base, Range exponent);
Range range_abs(Range range);
Range range_gcd(Range a, Range b);
// Holds every x for which x * y is in `product` for some y in `factor`.
Range range_other_factor(Range product, Range factor);
// The largest x >= 0 with x^exponent <= value, for value >= 0 and exponent >= 1.
Wide wide_root(Wide value, Wide exponent);
