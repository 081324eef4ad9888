// `prime(p)`, `prime(a, b)`: every value of these variables is a prime.
#include "grammar/facts/big/relations.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

#include <pthread.h>

enum {
    SIEVE_END = 1 << 24,    // numbers under this are looked up, and larger ones are tested
    WIDEST_COUNT = 1 << 25, // the widest range whose primes are counted one by one
    LONGEST_GAP = 1600,     // between primes of 64 bits
    MOST_BASES = 6,
    CACHE_SIZE = 251
};

static pthread_once_t sieve_once = PTHREAD_ONCE_INIT;
static uint8_t odd_composites[SIEVE_END / 16]; // bit k is for the number 2k + 1

static bool is_odd_composite(uint64_t odd) {
    return odd_composites[odd / 16] >> (odd / 2 % 8) & 1;
}

static void fill_sieve(void) {
    for (uint64_t factor = 3; factor * factor < SIEVE_END; factor += 2) {
        if (is_odd_composite(factor)) {
            continue;
        }
        for (uint64_t odd = factor * factor; odd < SIEVE_END; odd += 2 * factor) {
            odd_composites[odd / 16] |= (uint8_t)(1U << (odd / 2 % 8));
        }
    }
}

typedef unsigned __int128 Product;

// a * b / 2^64 modulo an odd number, by Montgomery's method, which needs no division.
static inline uint64_t multiply(uint64_t a, uint64_t b, uint64_t modulus, uint64_t inverse) {
    Product product = (Product)a * b;
    uint64_t high = (uint64_t)(product >> 64);
    uint64_t excess = (uint64_t)((Product)((uint64_t)product * inverse) * modulus >> 64);
    return high - excess + (high < excess ? modulus : 0);
}

// The Miller-Rabin test of an odd number. Its bases go side by side, which the processor overlaps.
static inline __attribute__((always_inline)) bool passes_bases(uint64_t number,
                                                               const uint64_t *bases, int count) {
    uint64_t inverse = 3 * number ^ 2; // modulo 2^64; each step doubles its 5 correct bits
    for (int step = 0; step < 4; step++) {
        inverse *= 2 - number * inverse;
    }
    uint64_t one = -number % number;
    int twos = __builtin_ctzll(number - 1);
    uint64_t exponent = number >> twos;
    uint64_t small_powers[MOST_BASES][4];
    uint64_t powers[MOST_BASES];
    for (int i = 0; i < count; i++) {
        uint64_t *small = small_powers[i];
        small[0] = powers[i] = one;
        small[1] = (uint64_t)((Product)bases[i] * one % number);
        small[2] = multiply(small[1], small[1], number, inverse);
        small[3] = multiply(small[2], small[1], number, inverse);
    }
    // The exponent is taken two bits at a time.
    for (int shift = (63 - __builtin_clzll(exponent)) & ~1; shift >= 0; shift -= 2) {
        for (int i = 0; i < count; i++) {
            uint64_t square = multiply(powers[i], powers[i], number, inverse);
            powers[i] = multiply(multiply(square, square, number, inverse),
                                 small_powers[i][exponent >> shift & 3], number, inverse);
        }
    }
    for (int i = 0; i < count; i++) {
        bool passes = powers[i] == one;
        for (int squared = 0; squared < twos && !passes; squared++) {
            passes = powers[i] == number - one;
            powers[i] = multiply(powers[i], powers[i], number, inverse);
        }
        if (!passes) {
            return false;
        }
    }
    return true;
}

// Nearly every composite fails with the base 2. With the others, the test is known to be exact.
static bool passes_miller_rabin(uint64_t odd) {
    static const uint64_t for_32_bits[] = {7, 61};
    static const uint64_t for_64_bits[] = {325, 9375, 28178, 450775, 9780504, 1795265022};
    return passes_bases(odd, (const uint64_t[]){2}, 1) &&
           (odd >> 32 ? passes_bases(odd, for_64_bits, 6) : passes_bases(odd, for_32_bits, 2));
}

static bool has_small_factor(uint64_t odd) {
    return odd % 3 == 0 || odd % 5 == 0 || odd % 7 == 0 || odd % 11 == 0 || odd % 13 == 0 ||
           odd % 17 == 0 || odd % 19 == 0 || odd % 23 == 0 || odd % 29 == 0 || odd % 31 == 0 ||
           odd % 37 == 0 || odd % 41 == 0 || odd % 43 == 0 || odd % 47 == 0 || odd % 53 == 0;
}

// The solver asks about the same few numbers many times in a row, so answers are remembered.
static bool is_large_prime(uint64_t odd) {
    static _Thread_local uint64_t recent[CACHE_SIZE]; // a prime, or a composite less 1
    uint64_t *entry = &recent[odd % CACHE_SIZE];
    if ((*entry | 1) != odd) {
        if (has_small_factor(odd)) {
            return false;
        }
        *entry = odd - !passes_miller_rabin(odd);
    }
    return *entry == odd;
}

static bool is_prime(int64_t number) {
    if (number < 3 || number % 2 == 0) {
        return number == 2;
    }
    if (number >= SIEVE_END) {
        return is_large_prime((uint64_t)number);
    }
    pthread_once(&sieve_once, fill_sieve);
    return !is_odd_composite((uint64_t)number);
}

static bool first(const Fact *fact, Range range, Direction direction, Wide *value) {
    (void)fact;
    range = range_meet(range, (Range){2, INT64_MAX});
    int step = direction == DESCENDING ? -1 : 1;
    for (Wide at = step < 0 ? range.high : range.low; range_has(range, at); at += step) {
        if (is_prime((int64_t)at)) {
            *value = at;
            return true;
        }
    }
    return false;
}

// Exact where the primes may run out. Around a number of b bits, more than one number in b is
// prime, so a range wider than b * enough has enough.
static Wide count(const Fact *fact, Range range, Wide enough) {
    (void)fact;
    static _Thread_local Range last_range = {1, 0};
    static _Thread_local Wide last_count;
    range = range_meet(range, (Range){2, INT64_MAX});
    if (range_is_empty(range)) {
        return 0;
    }
    Wide width = range.high - range.low + 1;
    int bits = 64 - __builtin_clzll((uint64_t)range.high);
    if (width > WIDEST_COUNT || (width - 2 * LONGEST_GAP) / bits > enough) {
        return width;
    }
    if (range.low != last_range.low || range.high != last_range.high) {
        last_range = range;
        last_count = 0;
        for (Wide at = range.low; at <= range.high; at++) {
            last_count += is_prime((int64_t)at);
        }
    }
    return last_count;
}

// A variable without an upper bound is left without one, so that loading reports it.
static bool narrow(Solver *solver, const Fact *fact) {
    if (solver_range(solver, fact->left).high > INT64_MAX) {
        return solver_narrow(solver, fact->left, range_from(2));
    }
    return solver_narrow_to_values(solver, fact);
}

static bool holds_here(Cursor *cursor, const Fact *fact) {
    return is_prime(cursor_value(cursor, fact->subjects[0]));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    violation->reason = "is not a prime";
    return check_each_pass(cursor, fact, violation);
}

static const ValueSetOps values = VALUE_SET_OPS(first, count, );

static const FactKind kind = FACT_KIND("prime", check, explain_subjects, .holds_here = holds_here,
                                       .narrow = narrow, .values = &values);

static bool parse(Parser *parser) {
    parser->token += 2;
    do {
        const Token *name = parser->token;
        Fact fact = {.kind = &kind};
        if (!parse_subject(parser, &fact)) {
            return false;
        }
        const Variable *variable = parser_subject(parser, &fact, 0);
        if (variable->is_big) {
            fact.kind = &big_prime_kind;
        } else if (variable->kind != VARIABLE_NUMBER || variable->decimals) {
            return parser_fail(parser, name, "use it on a whole number, or on an array of them",
                               "`%s` is not a whole number, so it cannot be a prime", name->text);
        }
        fact.left = variable->expr;
        parser_add(parser, fact);
    } while (parser_accept(parser, ","));
    return parser_expect(parser, ")", "write it like prime(p) or prime(a, b), with names only");
}

static const char *const keywords[] = {"prime", NULL};

const FactSyntax prime_syntax = {.keywords = keywords, .parse = parse};
