#include "grammar/facts/big/bounds.h"

Set big_variables(const Grammar *grammar) {
    Set big = 0;
    FOR_EACH(variable, grammar->strings) {
        big |= grammar->variables[variable].is_big ? SET_OF(variable) : 0;
    }
    return big;
}

void big_end_of_length(mpz_t end, int side, size_t length) {
    mpz_ui_pow_ui(end, 10, side == LESSER ? MAX(length, 1) - 1 : length);
    mpz_sub_ui(end, end, 1);
    if (side == LESSER) {
        mpz_neg(end, end);
    }
}

bool big_tighten(mpz_t end, int side, mpz_t limit, int gap) {
    (side == LESSER ? mpz_add_ui : mpz_sub_ui)(limit, limit, (unsigned)gap);
    bool tighter = side == LESSER ? mpz_cmp(limit, end) > 0 : mpz_cmp(limit, end) < 0;
    if (tighter) {
        mpz_swap(end, limit);
    }
    return tighter;
}

static Range ordinary_range(const Expr *expr, const Range *ranges) {
    if (expr->kind == EXPR_NUMBER) {
        return range_point(expr->value);
    }
    if (expr->kind == EXPR_VARIABLE) {
        return range_meet(ranges[expr->variable], (Range){INT64_MIN, INT64_MAX});
    }
    return expr_apply_to_ranges(expr->kind, ordinary_range(expr->left, ranges),
                                expr->right ? ordinary_range(expr->right, ranges) : RANGE_ALL);
}

typedef struct {
    BigBounds *bounds;
    const Grammar *grammar;
    const Range *ranges;
    bool for_drawing;
    bool applied_constants; // from here on, only big variables bound each other
    bool fills_gaps; // an end that is missing may come from a fact that does not always apply
} Search;

// Whether the fact applies wherever the variable has a value.
static bool always_applies(const Search *search, const Fact *fact, int index) {
    const Variable *variable = &search->grammar->variables[index];
    if (fact->scope != variable->scope) {
        return search->for_drawing;
    }
    return fact->guard.branches == variable->guard.branches;
}

// Bounds the variable at `own` in a comparison, on `side`, by what stands opposite it.
static bool pass_bound(const Search *search, const Fact *fact, int own, int side) {
    const BigComparison *comparison = big_comparison(fact);
    BigBounds *bounds = search->bounds;
    int variable = comparison->big[own];
    int other = comparison->big[!own];
    if (variable == NONE || (other != NONE && !bounds->sources[other][side])) {
        return false;
    }
    bool missing = !bounds->sources[variable][side];
    if (!always_applies(search, fact, variable) && !(missing && search->fills_gaps)) {
        return false;
    }
    SCOPED_INTEGER(limit);
    if (other != NONE) {
        mpz_set(limit, bounds->ends[other][side]);
    } else if (big_side(fact, !own)) {
        Range range = ordinary_range(big_side(fact, !own), search->ranges);
        integer_from_wide(limit, side == LESSER ? range.low : range.high);
    } else {
        integer_from_text(limit, big_constant(fact));
    }
    if (missing) {
        mpz_set(bounds->ends[variable][side], limit);
    }
    bool tighter =
        big_tighten(bounds->ends[variable][side], side, limit, comparison->relation == LESS);
    bounds->sources[variable][side] = tighter || missing ? fact : bounds->sources[variable][side];
    return tighter || missing;
}

// A constant is applied once, since reading a long one takes time.
static void propagate(const Search *search, FactList facts) {
    bool changed = true;
    for (int round = 0; changed && round <= VARIABLE_LIMIT; round++) {
        changed = false;
        for (size_t i = 0; i < facts.count; i++) {
            const Fact *fact = facts.items[i];
            const BigComparison *comparison = big_comparison(fact);
            if (!comparison || comparison->relation == UNEQUAL ||
                (fact->subject_count == 1 && (round > 0 || search->applied_constants))) {
                continue;
            }
            for (int own = LESSER; own <= GREATER; own++) {
                changed |= pass_bound(search, fact, own, !own);
                changed |= comparison->relation == EQUAL && pass_bound(search, fact, own, own);
            }
        }
    }
}

static void apply_lengths(BigBounds *bounds, int variable, Range lengths) {
    mpz_t *ends = bounds->ends[variable];
    SCOPED_INTEGER(limit);
    for (int side = LESSER; side <= GREATER; side++) {
        if (lengths.high > 0 && lengths.high <= (Wide)mpz_sizeinbase(ends[side], 10)) {
            big_end_of_length(limit, side, (size_t)lengths.high);
            big_tighten(ends[side], side, limit, 0);
        }
    }
    if (lengths.low > 1 && lengths.low <= BIG_DIGIT_LIMIT + 1 && mpz_sgn(ends[LESSER]) >= 0) {
        big_end_of_length(limit, GREATER, (size_t)lengths.low - 1);
        big_tighten(ends[LESSER], LESSER, limit, 1);
    }
}

// Leaves the range empty if it has no prime.
static void apply_primality(BigBounds *bounds, int variable) {
    mpz_t *ends = bounds->ends[variable];
    if (mpz_cmp_ui(ends[LESSER], 2) < 0) {
        mpz_set_ui(ends[LESSER], 2);
    }
    if (mpz_cmp(ends[LESSER], ends[GREATER]) > 0 ||
        integer_length(ends[GREATER]) > BIG_PRIME_DIGIT_LIMIT) {
        return;
    }
    if (!integer_seek_prime(ends[LESSER], ends[GREATER]) ||
        !integer_seek_prime(ends[GREATER], ends[LESSER])) {
        mpz_add_ui(ends[LESSER], ends[GREATER], 1);
    }
}

void big_bounds_find(BigBounds *bounds, const Grammar *grammar, FactList facts, const Range *ranges,
                     bool for_drawing) {
    for (int variable = 0; variable < VARIABLE_LIMIT; variable++) {
        mpz_inits(bounds->ends[variable][LESSER], bounds->ends[variable][GREATER], NULL);
        bounds->sources[variable][LESSER] = bounds->sources[variable][GREATER] = NULL;
    }
    Search search = {bounds, grammar, ranges, .for_drawing = for_drawing};
    propagate(&search, facts);
    search.applied_constants = true;
    search.fills_gaps = true;
    propagate(&search, facts);
    for (int round = 0; round < 2; round++) {
        FOR_EACH(variable, big_variables(grammar)) {
            const Fact **sources = bounds->sources[variable];
            if (sources[GREATER] && big_must_be_prime(facts, variable)) {
                sources[LESSER] = sources[LESSER] ? sources[LESSER] : sources[GREATER];
                apply_primality(bounds, variable);
            }
            if (round == 0 && sources[LESSER] && sources[GREATER]) {
                apply_lengths(bounds, variable, ranges[variable]);
            }
        }
        propagate(&search, facts);
    }
}

void big_bounds_free(BigBounds *bounds) {
    for (int variable = 0; variable < VARIABLE_LIMIT; variable++) {
        mpz_clears(bounds->ends[variable][LESSER], bounds->ends[variable][GREATER], NULL);
    }
}
