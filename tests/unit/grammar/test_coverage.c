// Which bounds are expected, what the default plan holds, and how samples vary.
#include "grammar/coverage.h"
#include "support.h"

// Such as "n 1..5", with a `?` after an end that is not wanted.
static const char *describe(Arena *arena, const Region *region) {
    size_t count = 0;
    const Measure *measures = coverage_measures(coverage_new(arena, region), &count);
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        const Measure *measure = &measures[i];
        buffer_format(&text, "%s%s %lld%s..%lld%s", i ? ", " : "", measure->name,
                      (long long)measure->allowed.low, measure->wants_low ? "" : "?",
                      (long long)measure->allowed.high, measure->wants_high ? "" : "?");
    }
    return arena_copy(arena, buffer_slice(&text));
}

static void measures_have_the_bounds_that_can_be_reached(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"N M / s[N]", "1 <= M <= N <= 99; 1 <= s <= 50; distinct(s)", NULL,
         "N 1..50, M 1..50, s 1..50"},
        {"N M / s[N]", "1 <= M <= N <= 99; 1 <= s <= 500", "N < 20", "N 20..99, M 1..99, s 1..500"},
        {"N Q", "1 <= N, Q <= 99", "N, Q <= 9", "N 1..99, Q 1..99"},
        {"h w", "2 <= h, w; h*w <= 100", NULL, "h 2..50, w 2..50, h*w 4?..100"},
        {"T / repeat T: s", "1 <= T <= 9; s in \"a\"; sum(len(s)) <= 70", NULL,
         "T 1..9, len(s) 1..70, sum(len(s)) 1?..70"},
        {"n / repeat n-1: u v", "1 <= n <= 9; n % 2 = 0; tree(n, u, v)", NULL,
         "n 2..8, u 1?..8?, v 1?..8?"},
        {"x", "0 < x < 1; decimals(x) <= 2", NULL, "x 1..99"},
        {"n / a[n]", "1 <= n <= 9; 1 <= a <= 5", "sorted(a)", "n 1?..9, a 1..5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        const Facts *outside =
            cases[i][2] ? support_facts(&arena, region.grammar, cases[i][2]) : NULL;
        region.outside = &outside;
        region.outside_count = outside != NULL;
        assert_string_equal(describe(&arena, &region), cases[i][3]);
        support_check_plan(&region, false);
    }
}

static void the_gauge_reads_each_measure(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "T / repeat T: h w a[h]",
                                   "1 <= T <= 9; 0 <= h, w, a <= 9; h*w <= 50; sum(h) <= 20", NULL);
    const BoundsCoverage *coverage = coverage_new(&arena, &region);
    Span seen[6];
    coverage_read(coverage, support_read(&arena, region.grammar, "2\n2 9 4 7\n1 3 5\n"), seen);
    const Span expected[] = {{2, 2}, {1, 2}, {3, 9}, {4, 7}, {3, 18}, {3, 3}};
    assert_memory_equal(seen, expected, sizeof expected);
    coverage_read(coverage, support_read(&arena, region.grammar, "1\n0 1\n"), seen);
    assert_true(seen[3].low > seen[3].high);
}

static void the_plan_suits_the_structures(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"n / a[n]", "1 <= n, a <= 99",
         "max-extremes max-equal max-few max-sorted max-reversed max-log"},
        {"n / p[2..n]", "1 <= n <= 99; tree(n, parent=p)",
         "max-path max-star max-caterpillar max-binary max-broom"},
        {"n m / repeat m: u v", "1 <= n, m <= 99; graph(n, u, v)", "max-sparse max-dense"},
        {"repeat 9: l r", "1 <= l <= r <= 99", "max-long max-short"},
        {"s", "s in \"a-z\"; len(s) <= 99", "max-periodic"},
        {"T / repeat T: n a[n]", "1 <= T, n, a <= 99; sum(n) <= 99", "many-cases max"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        size_t count = 0;
        const Recipe *recipes = plan_default(&arena, &region, &count);
        assert_string_equal(recipes[0].name, "min");
        for (Slice rest = slice_of(cases[i][2]); rest.size;) {
            Slice name = slice_cut(&rest, ' ');
            size_t at = 0;
            while (at < count && !slice_equal(name, slice_of(recipes[at].name))) {
                at++;
            }
            assert_true(at < count);
        }
    }
}

static void a_region_within_an_earlier_one_is_an_error(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Error error;
    Region region = support_region(&arena, "n", "1 <= n <= 99", "n <= 10");
    const Facts *outside = support_facts(&arena, region.grammar, "n <= 20");
    region.outside = &outside;
    region.outside_count = 1;
    size_t count = 0;
    assert_null(input_generate(&arena, &region, plan_default(&arena, &region, &count), 1, &error));
    assert_contains(error.cause, "earlier subtask");
}

static void tiny_samples_have_values_of_every_scale_in_every_combination(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n k / a[n]", "1 <= n <= 4e5; 1 <= k, a <= 1e18", NULL);
    int met[3][3] = {{0}};
    for (uint64_t seed = 0; seed < 500; seed++) {
        Error error;
        size_t count = 0;
        const int64_t *numbers =
            support_numbers(&arena, input_sample(&arena, &region, 4, seed, &error), &count);
        assert_in_range(numbers[0], 1, 4);
        met[(numbers[1] > 20) + (numbers[1] > 850000000000000000)]
           [(numbers[2] > 20) + (numbers[2] > 850000000000000000)]++;
    }
    for (int i = 0; i < 9; i++) {
        assert_true(met[i / 3][i % 3] >= 10);
    }
}

static void large_samples_keep_nested_sizes_within_the_cap(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "T / repeat T: [[ h w / repeat h: g ]]",
                                   "1 <= T, h, w <= 1e5; g in \".\"; len(g) = w", NULL);
    size_t largest = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Error error;
        const Input *input = input_sample(&arena, &region, 2000, seed, &error);
        require(input);
        largest = MAX(largest, input_size(input));
    }
    assert_in_range(largest, 1000, 4 * 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_have_the_bounds_that_can_be_reached),
        cmocka_unit_test(the_gauge_reads_each_measure),
        cmocka_unit_test(the_plan_suits_the_structures),
        cmocka_unit_test(a_region_within_an_earlier_one_is_an_error),
        cmocka_unit_test(tiny_samples_have_values_of_every_scale_in_every_combination),
        cmocka_unit_test(large_samples_keep_nested_sizes_within_the_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
