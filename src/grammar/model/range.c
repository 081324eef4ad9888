#include "grammar/model/range.h"

Wide wide_multiply(Wide a, Wide b) {
    if (wide_is_narrow(a) && wide_is_narrow(b)) {
        return (Wide)(int64_t)a * (int64_t)b;
    }
    unsigned __int128 size = 0;
    if (__builtin_mul_overflow((unsigned __int128)wide_abs(a), (unsigned __int128)wide_abs(b),
                               &size) ||
        size > WIDE_LIMIT) {
        size = WIDE_LIMIT;
    }
    return (a < 0) != (b < 0) ? -(Wide)size : (Wide)size;
}

Wide wide_divide(Wide a, Wide b) {
    if (b == 0) {
        return a < 0 ? -WIDE_LIMIT : WIDE_LIMIT;
    }
    if (a >= 0 && b > 0 && wide_is_narrow(a | b)) {
        return (int64_t)a / (int64_t)b;
    }
    Wide quotient = a / b;
    return quotient - ((a < 0) != (b < 0) && quotient * b != a);
}

Wide wide_remainder(Wide a, Wide b) {
    if (b == 0) {
        return a;
    }
    Wide rest = wide_is_narrow(a) && b > 0 && wide_is_narrow(b) ? (int64_t)a % (int64_t)b : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Wide wide_power(Wide base, Wide exponent) {
    Wide power = exponent >= 0;
    for (; exponent > 0; exponent >>= 1) {
        power = exponent & 1 ? wide_multiply(power, base) : power;
        base = exponent > 1 ? wide_multiply(base, base) : base;
    }
    return power;
}

Wide wide_root(Wide value, Wide exponent) {
    if (exponent == 1 || value == WIDE_LIMIT) {
        return value;
    }
    Wide root = 0;
    int bits = value >> 64 ? 127 : 64 - __builtin_clzll((uint64_t)value | 1);
    for (Wide bit = (Wide)1 << (bits / (int)exponent); bit; bit >>= 1) {
        root += wide_power(root + bit, exponent) <= value ? bit : 0;
    }
    return root;
}

// The smallest range that holds the results of the operation on the ends of the two ranges.
static Range hull_of_corners(Range a, Range b, Wide (*operation)(Wide, Wide)) {
    const Wide corners[] = {operation(a.low, b.low), operation(a.low, b.high),
                            operation(a.high, b.low), operation(a.high, b.high)};
    Range hull = range_point(corners[0]);
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        hull = (Range){MIN(hull.low, corners[i]), MAX(hull.high, corners[i])};
    }
    return hull;
}

Range range_multiply(Range a, Range b) {
    if (a.low >= 0 && b.low >= 0) {
        return (Range){wide_multiply(a.low, b.low), wide_multiply(a.high, b.high)};
    }
    return hull_of_corners(a, b, wide_multiply);
}

// Divides and rounds down. An infinite end, which WIDE_LIMIT stands for, stays infinite.
static Wide divide_down(Wide a, Wide b) {
    if (wide_abs(a) == WIDE_LIMIT) {
        return b < 0 ? -a : a;
    }
    return wide_divide(a, b);
}

static Wide divide_up(Wide a, Wide b) {
    return -divide_down(-a, b);
}

Range range_divide(Range a, Range b) {
    if (range_has(b, 0)) {
        return RANGE_ALL;
    }
    Range quotient = hull_of_corners(a, b, divide_down);
    return a.low >= 0 && b.low > 0 ? (Range){wide_divide(a.low, b.high), quotient.high} : quotient;
}

Range range_remainder(Range a, Range b) {
    if (b.low <= 0) {
        return range_is_point(a) && range_is_point(b) ? range_point(wide_remainder(a.low, b.low))
                                                      : RANGE_ALL;
    }
    if (range_is_point(b) && wide_divide(a.low, b.low) == wide_divide(a.high, b.low)) {
        return (Range){wide_remainder(a.low, b.low), wide_remainder(a.high, b.low)};
    }
    return (Range){0, b.high - 1};
}

Range range_abs(Range range) {
    return (Range){wide_abs(range_nearest(range, 0)), MAX(-range.low, range.high)};
}

Range range_power(Range base, Range exponent) {
    if (range_is_point(exponent) && exponent.low >= 0) {
        base = exponent.low % 2 ? base : range_abs(base);
        return (Range){wide_power(base.low, exponent.low), wide_power(base.high, exponent.low)};
    }
    if (base.low >= 1) {
        return hull_of_corners(base, exponent, wide_power);
    }
    Wide most = wide_power(MAX(range_abs(base).high, 1), MAX(exponent.high, 0));
    return (Range){base.low < 0 ? -most : 0, most};
}

Range range_other_factor(Range product, Range factor) {
    if (range_has(factor, 0) && range_has(product, 0)) {
        return RANGE_ALL;
    }
    factor.low += factor.low == 0;
    factor.high -= factor.high == 0;
    if (range_is_empty(factor)) {
        return factor;
    }
    if (range_has(factor, 0)) {
        Wide most = range_abs(product).high;
        return (Range){-most, most};
    }
    if (factor.high < 0) {
        product = range_negate(product);
        factor = range_negate(factor);
    }
    return (Range){divide_up(product.low, product.low < 0 ? factor.low : factor.high),
                   divide_down(product.high, product.high < 0 ? factor.high : factor.low)};
}

Wide wide_gcd(Wide a, Wide b) {
    a = wide_abs(a);
    b = wide_abs(b);
    while (b != 0) {
        Wide rest = wide_remainder(a, b);
        a = b;
        b = rest;
    }
    return a;
}

Range range_gcd(Range a, Range b) {
    if (range_is_point(a) && range_is_point(b)) {
        return range_point(wide_gcd(a.low, b.low));
    }
    a = range_abs(a);
    b = range_abs(b);
    // It is no greater than either number, unless that number is 0.
    Wide most = MAX(a.high, b.high);
    return (Range){a.low > 0 || b.low > 0,
                   MIN(a.low > 0 ? a.high : most, b.low > 0 ? b.high : most)};
}
