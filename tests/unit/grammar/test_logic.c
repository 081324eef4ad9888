// `or`, `if`, `occurrences`, counts of values, `gcd` and divisibility.
#include "support.h"

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

static bool is_valid(Arena *arena, const Region *region, const char *text) {
    Error error;
    return try_read(arena, region, text, &error) != NULL;
}

static const int64_t *largest(Arena *arena, const Region *region, const char *shape,
                              uint64_t seed) {
    size_t count = 0;
    const Input *input = support_generate(arena, region, shape, SIZE_LARGEST, seed);
    support_check(region, input);
    return support_numbers(arena, input, &count);
}

static void validation_agrees_with_c(void **state) {
    (void)state;
    static const char *const facts[] = {
        "a = 1 or b = 2 and c = 3",
        "(a = 1 or b = 2) and c = 3",
        "if a < b <= c then (a + 1) * 2 = c or c in {1, 3}",
        "if a in {0, 2} or prime(b) then if b > 1 then c != a",
        "gcd(a, b - 2) = c",
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(
            &arena, "a b c", arena_format(&arena, "0 <= a, b, c <= 3; %s", facts[i]), NULL);
        for (int all = 0; all < 64; all++) {
            int a = all % 4;
            int b = all / 4 % 4;
            int c = all / 16;
            int divisor = a || b != 2 ? 3 : 0;
            while (divisor && (a % divisor || (b - 2) % divisor)) {
                divisor--;
            }
            const bool truth[] = {a == 1 || (b == 2 && c == 3), (a == 1 || b == 2) && c == 3,
                                  !(a < b && b <= c) || (a + 1) * 2 == c || c % 2, b <= 1 || c != a,
                                  divisor == c};
            assert_int_equal(is_valid(&arena, &region, arena_format(&arena, "%d %d %d\n", a, b, c)),
                             truth[i]);
        }
    }
}

static void violations_are_pointed_at(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"x = 1 or y = 2", "`x` is 3 and `y` is 1, which breaks `x = 1 or y = 2`"},
        {"if s = \"AB\" then x < 3",
         "`s` is \"AB\" and `x` is 3, which breaks `if s = \"AB\" then x < 3`"},
        {"if x[i-1] = 1 then x[i] = 2",
         "`x` is 3 and `x[i-1]` is 1, which breaks `if x[i-1] = 1 then x[i] = 2`"},
        {"occurrences(x, y) <= 1",
         "`x y` is 3 1, which occurs too often and so breaks `occurrences(x, y) <= 1`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where =
            arena_format(&arena, "1 <= n, x, y, len(s) <= 9; s in \"A-Z\"; %s", cases[i][0]);
        Region region = support_region(&arena, "n / repeat n: s x y", where, NULL);
        Error error;
        assert_null(try_read(&arena, &region, "2\nAB 1 2\nAB 3 1\n", &error));
        assert_string_equal(error.cause, cases[i][1]);
        assert_int_equal(error.line, 3);
    }
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"n = 20 or m = 30", "contradicts"},
        {"if n = 1 m = 2", "expected `then`"},
        {"n = 1 or", "nothing follows"},
        {"n = 1 or distinct(a)", "cannot be joined"},
        {"a = 1 or b = 1", "repeat apart"},
        {"occurrences(n) <= 2", "only one value"},
        {"occurrences(a) != 2", "a least and a most"},
        {"occurrences(a) <= b", "one whole number"},
        {"count(n, 1) = 1", "only one value"},
        {"count(a, b) = 1", "not one value"},
        {"gcd(a) = 1", "expected `,`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where = arena_format(&arena, "1 <= n, m, a, b <= 9; %s", cases[i][0]);
        Description description;
        Error error;
        assert_false(description_parse(&arena, "problem.yaml",
                                       slice_of(support_yaml(&arena, "n m / a[n] / b[m]", where)),
                                       &description, &error));
        assert_contains(error.cause, cases[i][1]);
    }
}

static void variables_may_be_named_like_keywords(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "if or then and",
                                   "0 <= if, or, then, and <= 9; if <= 2or; "
                                   "if if = 1 then then = or or and = 1",
                                   NULL);
    assert_true(is_valid(&arena, &region, "1 2 2 0\n"));
    assert_false(is_valid(&arena, &region, "1 2 3 0\n"));
}

static void each_side_gets_its_share(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / repeat n: a b c d",
                                   "n = 200; 1 <= a, b, c, d <= 1e9; a = c or b = d", NULL);
    int inputs[3] = {0}; // with the second side only, with both, and with the first only
    for (uint64_t seed = 0; seed < 40; seed++) {
        const int64_t *numbers = largest(&arena, &region, NULL, seed) + 1;
        int first = 0;
        for (size_t row = 0; row < 200; row++) {
            first += numbers[4 * row] == numbers[4 * row + 2];
        }
        assert_true(first % 200 == 0 || (first > 60 && first < 140));
        inputs[(first > 0) + (first == 200)]++;
    }
    assert_true(inputs[0] && inputs[1] > 20 && inputs[2]);
}

// Each case gives the layout, the facts, and the first number of the largest input.
static const struct {
    const char *input;
    const char *where;
    int64_t size;
} descriptions[] = {
    {"n / repeat n: a b c d", "1 <= n <= 300; 1 <= a, b, c, d <= 1e9; a = c or b = d", 300},
    {"n / repeat n: x y", "1 <= n <= 50; 0 <= x, y <= 40; x = 0 or y = 0; distinct(x, y)", 50},
    {"q / repeat q: op=1 l r | op=2 l r | op=3 p",
     "1 <= q <= 300; 1 <= l, r, p <= 5; if op = 1 then l < r; if op = 2 then l = r", 300},
    {"n / a[n]", "1 <= n <= 300; 1 <= a <= 1e9; n <= 10 or max(a) <= 2", 300},
    {"n / a[n]", "1 <= n <= 300; 0 <= a <= 1e9; if a[i] > 5 then a[i+1] = 0", 300},
    {"n k / a[n]", "1 <= n <= 300; 0 <= a, k <= 1e9; k = 0 or a = i", 300},
    {"n / a[n]", "1 <= n <= 300; 1 <= a <= 1e9; occurrences(a) = 3", 300},
    {"n / a[n]", "1 <= n <= 300; 1 <= a <= 100; occurrences(a) <= 2", 200},
    {"n k / a[n]", "1 <= k <= n <= 300; 1 <= a <= 1e9; 1 <= occurrences(a) <= k; sorted(a)", 300},
    {"m / repeat m: u v", "1 <= m <= 300; 1 <= u < v <= 300; occurrences(u, v) = 2", 300},
    {"T / repeat T: [[ n / a[n] ]]", "1 <= T <= 9; 2 <= n <= 99; 1 <= a <= n; occurrences(a) >= 2",
     9},
    {"q / repeat q: op=\"+\" x | op=\"?\"", "1 <= q <= 300; 1 <= x <= 9; count(op, \"?\") >= 1",
     300},
    {"q / repeat q: op=1 x | op=2 | op=3",
     "1 <= q <= 300; 1 <= x <= 9; count(op, 2) <= 5; count(op, 3) = 2", 300},
    {"n / repeat n: op=1 | op=2", "1 <= n <= 300; if i = n then op = 2; count(op, 2) <= 3", 300},
    {"n / p[n]", "1 <= n <= 300; 0 <= p < i; occurrences(p) <= 2", 300},
    {"n / a[n]", "1 <= n <= 300; 0 <= a <= 1; count(a, 0) <= 5; count(a, 1) <= 7", 12},
    {"n / a[n]", "1 <= n <= 300; 0 <= a <= 1e9; count(a, 0) = count(a, 7) + 1", 300},
    {"n k / a[n]", "1 <= n <= 300; 0 <= a, k <= 1e9; count(a, k) = 1; sorted(a)", 300},
    {"n / repeat n: a b", "1 <= n <= 300; 1 <= a < b <= 1e18; gcd(a, b) = 1", 300},
    {"n / repeat n: a b", "1 <= n <= 300; 1 <= a, b <= 1e9; gcd(a, b) > 1", 300},
    {"n g / repeat n: a b", "1 <= n <= 300; 1 <= g, a, b <= 1e9; gcd(a, b) = g", 300},
    {"n k / a[n]", "1 <= n <= 301; n % 2 = 0; 1 <= a, k <= 1e9; a % k = 0", 300},
    {"n / repeat n: a k", "1 <= n <= 300; 2 <= k < a <= 1e18; a % k = 0", 300},
    {"n / repeat n: a k", "1 <= n <= 300; 1000 <= a <= 1e9; 50 <= k <= 1e18; a % k = 7", 300},
    {"T / repeat T: [[ n / a[n] ]]", "1 <= T <= 99; 1 <= n <= 9; 1 <= a <= 1e9; sum(a) % 2 = 0",
     99},
    {"n / a[n]", "1 <= n <= 300; 1 <= a <= 1e9; sum(a) % n = 0", 300},
};

static void inputs_are_valid_at_every_size(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(descriptions); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, descriptions[i].input, descriptions[i].where, NULL);
        for (uint64_t seed = 0; seed < 3; seed++) {
            const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, seed);
            support_check(&region, input);
            assert_int_equal(strtoll(support_text(&arena, input), NULL, 10), descriptions[i].size);
        }
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static void strings_take_their_literals(void **state) {
    (void)state;
    static const char *const facts[] = {
        "if s = \"ADD\" then x >= 7",
        "s in {\"ADD\", \"DELETE\"}; if s = \"ADD\" then x >= 7; if s = \"DELETE\" then x = 0",
        "s = \"ADD\" and x = 7 or s != \"ADD\" and len(s) = 3",
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where = arena_format(
            &arena, "1 <= n <= 99; 0 <= x <= 9; s in \"A-Z\"; len(s) <= 8; %s", facts[i]);
        Region region = support_region(&arena, "n / repeat n: s x", where, NULL);
        int planted = 0;
        for (uint64_t seed = 0; seed < 12; seed++) {
            const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, seed);
            planted += strstr(support_text(&arena, input), "\nADD ") != NULL;
        }
        assert_true(planted >= 6);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static void a_later_subtask_breaks_the_alternatives(void **state) {
    (void)state;
    static const char *const facts[] = {"n <= 10 or max(a) <= 2", "a > 1 or a = b",
                                        "if a = b then a < 5", "count(a, 3) = 0"};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region =
            support_region(&arena, "n / repeat n: a b", "1 <= n <= 99; 1 <= a, b <= 1e9", NULL);
        const Facts *earlier = support_facts(&arena, region.grammar, facts[i]);
        region.outside = &earlier;
        region.outside_count = 1;
        assert_int_equal(largest(&arena, &region, NULL, 1)[0], 99);
        support_check_stress(&region, 24);
    }
}

// Fails while some number after the first is over 1000.
static ShrinkReply has_large_value(void *context, const Input *candidate) {
    (void)context;
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    const int64_t *numbers = support_numbers(&arena, candidate, &count);
    for (size_t i = 1; i < count; i++) {
        if (numbers[i] > 1000) {
            return SHRINK_ACCEPT;
        }
    }
    return SHRINK_REJECT;
}

static void shrinking_reaches_a_tiny_input(void **state) {
    (void)state;
    static const struct {
        const char *fact;
        int64_t rows;
    } cases[] = {{"a = b or a = 1", 1},
                 {"gcd(a, b) = 1", 1},
                 {"count(a, 7) = 1", 1},
                 {"occurrences(a) = 2", 2},
                 {"occurrences(a, b) = 2", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where =
            arena_format(&arena, "1 <= n <= 200; 1 <= a, b <= 1e9; %s", cases[i].fact);
        Region region = support_region(&arena, "n / repeat n: a b", where, NULL);
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
        size_t count = 0;
        const int64_t *numbers = support_numbers(
            &arena, input_shrink(&arena, &region, input, has_large_value, NULL), &count);
        assert_int_equal(numbers[0], cases[i].rows);
        for (size_t k = 1; k < count; k++) {
            assert_in_range(numbers[k], 1, 2000);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(validation_agrees_with_c),
        cmocka_unit_test(violations_are_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(variables_may_be_named_like_keywords),
        cmocka_unit_test(each_side_gets_its_share),
        cmocka_unit_test(inputs_are_valid_at_every_size),
        cmocka_unit_test(strings_take_their_literals),
        cmocka_unit_test(a_later_subtask_breaks_the_alternatives),
        cmocka_unit_test(shrinking_reaches_a_tiny_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
