// The ranges that divisors and multiples can lie in.
#include "grammar/solve/solver.h"

// Numbers are not factored: only divisors up to these, and their cofactors, are tried. The second
// finds all the divisors of any size of a test.
enum { SMALL_DIVISOR = 64, DIVISOR_OF_SIZE = 8192 };

// From the first to the last multiple of `step` in a range.
static Range multiples_within(Range range, Wide step) {
    if (!wide_is_narrow(range.low) || !wide_is_narrow(range.high)) {
        return range;
    }
    return (Range){range.low + wide_remainder(-range.low, step),
                   range.high - wide_remainder(range.high, step)};
}

// From the first to the last value in a range that shares a wanted divisor with `number`. It may
// miss some, so it serves to draw values, and not to prove that there are none.
static Range sharing_a_divisor(Range range, Wide number, Range wanted) {
    Range found = {WIDE_LIMIT, -WIDE_LIMIT};
    for (Wide small = 1; small <= SMALL_DIVISOR; small++) {
        if (wide_remainder(number, small) != 0) {
            continue;
        }
        const Wide divisors[] = {small, wide_divide(number, small)};
        for (size_t i = 0; i < COUNT_OF(divisors); i++) {
            Range multiples = multiples_within(range, divisors[i]);
            if (range_has(wanted, divisors[i]) && !range_is_empty(multiples)) {
                found = (Range){MIN(found.low, multiples.low), MAX(found.high, multiples.high)};
            }
        }
    }
    return found;
}

Range solver_gcd_operand(const Solver *solver, Range own, Range other, Range target) {
    if (target.high == 0) {
        return target;
    }
    if (range_is_point(target)) {
        own = multiples_within(own, target.low);
    } else if (solver->cursor && target.low > 1 && range_is_point(other) && other.low != 0) {
        own = sharing_a_divisor(own, wide_abs(other.low), target);
    }
    own.low = own.low > 0 ? MAX(own.low, target.low) : own.low;
    return own;
}

Range range_of_divisors(Range range, Wide number) {
    Range found = {WIDE_LIMIT, -WIDE_LIMIT};
    if (range_is_point(range)) {
        return wide_remainder(number, range.low) == 0 ? range : found;
    }
    for (Wide small = 1; small <= DIVISOR_OF_SIZE && small * small <= number; small++) {
        if (wide_remainder(number, small) != 0) {
            continue;
        }
        const Wide divisors[] = {small, wide_divide(number, small)};
        for (size_t i = 0; i < COUNT_OF(divisors); i++) {
            if (range_has(range, divisors[i])) {
                found = (Range){MIN(found.low, divisors[i]), MAX(found.high, divisors[i])};
            }
        }
    }
    return found;
}

// Whether a fact says that a remainder's divisor is less than its dividend.
static bool divisor_is_less(const Solver *solver, const Expr *remainder) {
    if (remainder->left->kind != EXPR_VARIABLE || remainder->right->kind != EXPR_VARIABLE) {
        return false;
    }
    for (size_t i = 0; i < solver->facts.count; i++) {
        const Fact *fact = solver->facts.items[i];
        if (fact->relation == LESS &&
            fact_relates(fact, remainder->right->variable, remainder->left->variable)) {
            return true;
        }
    }
    return false;
}

Wide solver_largest_divisor(const Solver *solver, const Expr *remainder, Range target,
                            Range dividend) {
    if (dividend.high == WIDE_LIMIT) {
        return WIDE_LIMIT;
    }
    // The divisor goes into the dividend at least once, and twice if it is a proper divisor.
    Wide most = dividend.high - target.low;
    bool proper = target.high == 0 && divisor_is_less(solver, remainder);
    return proper ? most / 2 : most;
}
