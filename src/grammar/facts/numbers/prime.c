// `prime(p)`, `prime(a, b)`: every value of these variables is a prime.
#include "grammar/parse/parse_subjects.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

#include <gmp.h>
#include <pthread.h>

enum {
    SIEVE_END = 1 << 24,    // numbers under this are looked up, and larger ones are tested
    WIDEST_COUNT = 1 << 25, // the widest range whose primes are counted one by one
    LONGEST_GAP = 1600,     // between primes of 64 bits
    CACHE_SIZE = 61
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

// GMP runs the Baillie-PSW test, which is exact for 64 bits, and adds Miller-Rabin rounds only
// when asked for more than 24. The solver asks about the same few primes for every row, so the
// latest ones are remembered.
static bool is_large_prime(uint64_t number) {
    static _Thread_local uint64_t recent[CACHE_SIZE];
    if (recent[number % CACHE_SIZE] == number) {
        return true;
    }
    mp_limb_t limb = number;
    mpz_t big;
    if (!mpz_probab_prime_p(mpz_roinit_n(big, &limb, 1), 24)) {
        return false;
    }
    recent[number % CACHE_SIZE] = number;
    return true;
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
        if (variable->kind != VARIABLE_NUMBER || variable->decimals) {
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
