// Whole numbers past 64 bits.
#include "support.h"

#include <gmp.h>

static void values_are_checked_exactly(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"0 <= a, b < 2^64", "18446744073709551615 0\n", NULL},
        {"0 <= a, b < 2^64", "0 18446744073709551616\n",
         "`b` is 18446744073709551616, which breaks `0 <= a, b < 2^64`"},
        {"0 <= a, b < 2^64", "1 -1\n", "`b` is -1"},
        {"0 <= a, b < 2^64", "1 007\n", "leading zero"},
        {"-1e30 <= a, b <= 1e30", "1 -0\n", "not a whole number"},
        {"0 <= a, b < 2^64", "1 12x\n", "`b` is `12x`"},
        {"0 <= a, b <= 2^63", "9223372036854775808 0\n", NULL},
        {"1 <= a <= b <= 10^1000", "9 10\n", NULL},
        {"1 <= a <= b <= 10^1000", "10 9\n", "`a` is 10 and `b` is 9"},
        {"-2.5e50 <= a < b <= 1e50", "-10 -9\n", NULL},
        {"-2.5e50 <= a <= 0; 0 <= b <= 1",
         "-250000000000000000000000000000000000000000000000001 0\n",
         "-25000000000...000000000001 (51 digits)"},
        {"1 <= a <= 9; 2*a < b <= 1e30", "5 10\n", "`b` is 10 and `a` is 5"},
        {"1 <= a, b <= 1e30; len(a) = 3", "12 1\n", "`len(a)` is 2"},
        {"1 <= a, b <= 1e30; prime(a, b)", "2 18446744073709551629\n", NULL},
        {"1 <= a, b <= 1e30; prime(a, b)", "2 18446744073709551617\n", "not a prime"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, "a b", cases[i][0], NULL);
        Source source = {"test.in", slice_of(cases[i][1])};
        Error error;
        const Input *input = input_read(&arena, region.grammar, &source, NULL, &error);
        assert_int_equal(input == NULL, cases[i][2] != NULL);
        if (cases[i][2]) {
            assert_contains(error.cause, cases[i][2]);
        }
    }
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a b", "1 <= a, b <= 1e30; a + b <= 100", "used in arithmetic"},
        {"n / a[n]", "1 <= n <= 5; 1 <= a <= 1e30; sum(a) <= 1e30", "used in arithmetic"},
        {"n / a[n]", "1 <= n <= 1e30; 1 <= a <= 5", "cannot be a count"},
        {"a", "1 <= a <= 1e30; count(a, \"0\") = 3", "is about text"},
        {"a", "a <= 1e30", "no lower bound"},
        {"a", "1e31 <= a <= 1e30", "leaves no value"},
        {"a", "1 <= a <= 10^1000000 + 1", "past 10^1000000"},
        {"a", "1 <= a <= 1e400; prime(a)", "too many digits for the prime"},
        {"a", "2^64 <= a <= 2^64 + 12; prime(a)", "leaves no value"},
        {"a", "1 <= a <= 1e30; a >= 2.5", "cannot be compared"},
        {"a n / x[n]", "1 <= n, x <= 5; x <= a <= 1e30", "one value beside it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        const char *yaml = support_yaml(&arena, cases[i][0], cases[i][1]);
        assert_false(description_parse(&arena, "p.yaml", slice_of(yaml), &description, &error));
        assert_contains(error.cause, cases[i][2]);
    }
}

static void the_ends_are_exact(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"0 <= a < b < 2^64", "max", "18446744073709551614 18446744073709551615\n"},
        {"-10^20 < a < b < 2^64", "min", "-99999999999999999999 -99999999999999999998\n"},
        {"a < b < 2^64; prime(a, b)", "max", "18446744073709551533 18446744073709551557\n"},
        {"1 <= a <= b <= 1e50; len(b) <= 3", "max", "999 999\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, "a b", cases[i][0], NULL);
        const Input *input = support_generate(&arena, &region, cases[i][1], SIZE_LARGEST, 1);
        assert_string_equal(support_text(&arena, input), cases[i][2]);
    }
}

// GMP reads the values here, so that this does not rest on the grammar's own comparison.
static void sorted_values_rise_and_spread_evenly(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "repeat 1000: a", "-2^100 <= a <= 2^100", NULL);
    char *text = support_text(&arena, support_generate(&arena, &region, "sorted", SIZE_LARGEST, 1));
    mpz_t previous;
    mpz_t value;
    mpz_init(value);
    mpz_init_set_str(previous, "-1267650600228229401496703205376", 10);
    int negative = 0;
    for (char *word; (word = strsep(&text, "\n")) && *word; mpz_swap(previous, value)) {
        assert_int_equal(mpz_set_str(value, word, 10), 0);
        assert_true(mpz_cmp(previous, value) < 0);
        negative += mpz_sgn(value) < 0;
    }
    assert_in_range(negative, 430, 570);
    mpz_clears(previous, value, NULL);
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a b", "1 <= a <= b <= 10^1000"},
        {"a b", "1 <= a <= b <= 10^1000", "b <= 10^18"},
        {"a b", "1 <= a <= b <= 10^1000", "b <= 100"},
        {"a b", "1 <= a <= b <= 10^1000", "a = b; len(b) <= 7"},
        {"a b c", "-10^40 <= a < c < b <= 10^30; a != 0"},
        {"a k", "1 <= k <= a <= 10^30; k <= 1e9"},
        {"a k", "1 <= k <= a <= 10^30; k <= 1e9", "a <= 10"},
        {"n / a", "1 <= n <= 50; 1 <= a < 10^50; len(a) = n"},
        {"n m / a[n]", "1 <= n <= 50; 0 <= a[i] < m <= 2^64"},
        {"n / a[n]", "1 <= n <= 50; 0 <= a < 2^64; increasing(a)"},
        {"n / a[n]", "1 <= n <= 200; 0 <= a < 2^64; distinct(a)", "a <= 100"},
        {"n / a[n]", "1 <= n <= 9; a < 2^128; prime(a)"},
        {"T / repeat T: a", "1 <= T <= 50; 1 <= a <= 10^200; sum(len(a)) <= 500"},
        {"q / repeat q: op=1 l | op=2 l r", "1 <= q <= 99; 1 <= l, r <= 1e30; l <= r", "r <= 9"},
        {"q / repeat q: op=1 x | op=2 x",
         "1 <= q <= 99; 0 <= x < 2^64; present(x, add=1, remove=2, unique)"},
        {"a b", "1 <= a, b <= 1e30; a = 1 or a <= b"},
        {"repeat 30: a b", "1 <= a, b <= 1e30; a = b or b = 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], cases[i][2]);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static void a_later_subtask_keeps_out_of_an_earlier_one(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "a b", "1 <= a <= b <= 10^100", "b <= 10^18");
    const Facts *small = support_facts(&arena, region.grammar, "b <= 100");
    assert_true(input_meets(support_read(&arena, region.grammar, "1 100\n"), small));
    assert_false(input_meets(support_read(&arena, region.grammar, "1 101\n"), small));
    region.outside = &small;
    region.outside_count = 1;
    support_check_plan(&region, false);
}

static ShrinkReply overflows(void *context, const Input *candidate) {
    (void)context;
    SCOPED_ARENA Arena arena = {0};
    mpz_t b;
    mpz_init_set_str(b, strchr(support_text(&arena, candidate), ' '), 10);
    bool wide = mpz_sizeinbase(b, 2) > 64;
    mpz_clear(b);
    return wide ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void shrinking_finds_the_least_value_that_fails(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "a b", "7 <= a <= b <= 10^1000", NULL);
    const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
    assert_string_equal(support_text(&arena, input_shrink(&arena, &region, input, overflows, NULL)),
                        "7 18446744073709551616\n");
}

static void tiny_stress_tests_fall_on_both_sides_of_64_bits(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "a b", "1 <= a <= b <= 10^1000", NULL);
    int wide = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Error error;
        const Input *input = input_sample(&arena, &region, 3, seed, &error);
        require(input);
        wide += overflows(NULL, input) == SHRINK_ACCEPT;
    }
    assert_in_range(wide, 20, 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_checked_exactly),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_ends_are_exact),
        cmocka_unit_test(sorted_values_rise_and_spread_evenly),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(a_later_subtask_keeps_out_of_an_earlier_one),
        cmocka_unit_test(tiny_stress_tests_fall_on_both_sides_of_64_bits),
        cmocka_unit_test(shrinking_finds_the_least_value_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
