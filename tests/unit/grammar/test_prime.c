// The fact `prime(p)`: parsing, validating, generating, shrinking, and as a subtask.
#include "generators/random.h"
#include "support.h"

#include <gmp.h>

static bool by_trial_division(int64_t number) {
    for (int64_t factor = 2; factor * factor <= number; factor++) {
        if (number % factor == 0) {
            return false;
        }
    }
    return number >= 2;
}

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

static void agrees_with_trial_division(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "p", "-2^63 <= p < 2^63; prime(p)", NULL);
    const int64_t starts[] = {-5, (1 << 24) - 200, (1LL << 32) - 200};
    Error error;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (int64_t number = starts[i]; number < starts[i] + 400; number++) {
            const char *text = arena_format(&arena, "%lld\n", (long long)number);
            assert_int_equal(try_read(&arena, &region, text, &error) != NULL,
                             by_trial_division(number));
        }
    }
    // A strong pseudoprime to the first nine prime bases, and the largest prime of 63 bits.
    assert_null(try_read(&arena, &region, "3825123056546413051\n", &error));
    assert_string_equal(
        support_text(&arena, support_generate(&arena, &region, "max", SIZE_LARGEST, 1)),
        "9223372036854775783\n");
}

static void agrees_with_gmp_at_every_width(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "p", "p < 2^63; prime(p)", NULL);
    Random random = random_new(1, 0);
    Error error;
    for (int i = 0; i < 8000; i++) {
        mp_limb_t odd = random_next(&random) >> (1 + i % 40) | 1;
        mpz_t number;
        const char *text = arena_format(&arena, "%lu\n", odd);
        assert_int_equal(try_read(&arena, &region, text, &error) != NULL,
                         mpz_probab_prime_p(mpz_roinit_n(number, &odd, 1), 24) != 0);
    }
    // Strong pseudoprimes to the bases 2, 3, 5 and 7, and to 2, 7 and 61.
    assert_null(try_read(&arena, &region, "3215031751\n", &error));
    assert_null(try_read(&arena, &region, "4759123141\n", &error));
}

static void a_composite_is_pointed_at(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / a[n]", "1 <= n <= 9; a <= 100; prime(a)", NULL);
    Error error;
    assert_null(try_read(&arena, &region, "3\n2 91 7\n", &error));
    assert_string_equal(error.cause, "`a` is 91, which is not a prime and so breaks `prime(a)`");
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 3);
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"24 <= p <= 28; prime(p)", "`prime(p)` contradicts"},
        {"prime(p)", "no upper bound"},
        {"p in \"a-z\"; len(p) <= 5; prime(p)", "not a whole number"},
        {"0 <= p <= 9; decimals(p) <= 1; prime(p)", "not a whole number"},
        {"0 <= p <= 9; prime(p + 1)", "expected `)`"},
        {"0 <= p <= prime(p)", "must start a fact"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        assert_false(description_parse(&arena, "problem.yaml",
                                       slice_of(support_yaml(&arena, "p", cases[i][0])),
                                       &description, &error));
        assert_contains(error.cause, cases[i][1]);
    }
}

static void the_largest_test_is_as_large_as_the_primes_allow(void **state) {
    (void)state;
    static const struct {
        const char *where;
        int64_t size;
    } cases[] = {
        {"n <= 1e4; a <= 1e4; prime(a); distinct(a)", 1229},
        {"n <= 1e4; a <= 1e4; prime(a); decreasing(a)", 1229},
        {"n <= 1000; a <= 1e4; prime(a); increasing(a)", 1000},
        {"n <= 300; a < 2^63; prime(a); distinct(a)", 300},
        {"n <= 300; 1e18 <= a <= 1e18 + 100; prime(a); distinct(a)", 4},
        {"n <= 1000; a <= 1e9; prime(a); sorted(a); a % 4 = 1", 1000},
        {"n <= 1000; a <= 100; prime(n, a)", 997},
    };
    static const char *const shapes[] = {NULL, "min", "max"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, "n / a[n]", cases[i].where, "n >= 1");
        for (size_t seed = 0; seed < COUNT_OF(shapes); seed++) {
            size_t count = 0;
            const Input *input =
                support_generate(&arena, &region, shapes[seed], SIZE_LARGEST, seed);
            assert_int_equal(support_numbers(&arena, input, &count)[0], cases[i].size);
        }
    }
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"p q", "p < q <= 1e18; prime(p, q)", NULL},
        {"p q", "p*q <= 1e12; prime(p, q)", NULL},
        {"prime", "1 <= prime <= 50; prime != 7; prime(prime)", NULL},
        {"n m / a[n]", "1 <= n <= 50; 0 <= a < m <= 1e9+7", "prime(m)"},
        {"n / a[n]", "1 <= n <= 50; 1 <= a <= 1e6; sum(a) <= 1e6", "prime(a)"},
        {"n / a[n]", "1 <= n <= 50; a in {1, 2, 4, 7, 9, 11}", "prime(a)"},
        {"n / repeat n: x y", "1 <= n <= 50; x, y <= 50; prime(x, y); distinct(x, y)", NULL},
        {"q / repeat q: op=1 p | op=2 x", "1 <= q <= 99; 1 <= p, x <= 1e9; prime(p)", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], cases[i][2]);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static void a_later_subtask_has_no_prime(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "m", "1 <= m <= 100", NULL);
    const Facts *primes = support_facts(&arena, region.grammar, "prime(m)");
    assert_true(input_meets(support_read(&arena, region.grammar, "97\n"), primes));
    assert_false(input_meets(support_read(&arena, region.grammar, "1\n"), primes));
    region.outside = &primes;
    region.outside_count = 1;
    support_check_plan(&region, false);
}

// Fails while there are at least 8 values, and one of them is over 1000.
static ShrinkReply has_large_value(void *context, const Input *candidate) {
    (void)context;
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    const int64_t *numbers = support_numbers(&arena, candidate, &count);
    for (size_t i = 1; numbers[0] >= 8 && i < count; i++) {
        if (numbers[i] > 1000) {
            return SHRINK_ACCEPT;
        }
    }
    return SHRINK_REJECT;
}

static void shrinking_steps_from_prime_to_prime(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region =
        support_region(&arena, "n / a[n]", "n <= 200; a <= 1e18; prime(n, a); increasing(a)", NULL);
    const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
    assert_string_equal(
        support_text(&arena, input_shrink(&arena, &region, input, has_large_value, NULL)),
        "11\n2 3 5 7 11 13 17 19 23 29 1009\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trial_division),
        cmocka_unit_test(agrees_with_gmp_at_every_width),
        cmocka_unit_test(a_composite_is_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_largest_test_is_as_large_as_the_primes_allow),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(a_later_subtask_has_no_prime),
        cmocka_unit_test(shrinking_steps_from_prime_to_prime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
