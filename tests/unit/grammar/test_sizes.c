// Maximal tests have their full size, or are reported.
#include "generators/random.h"
#include "grammar/shortfall.h"
#include "support.h"

#include <string.h>

static bool is_maximal(const Recipe *recipe) {
    return strncmp(recipe->name, "max", 3) == 0;
}

static const Input *generate(Arena *arena, const Region *region, const Recipe *recipe,
                             uint64_t seed) {
    Error error;
    const Input *input = input_generate(arena, region, recipe, seed, &error);
    if (!input) {
        fail_msg("%s: %s", recipe->name, error.cause);
    }
    support_check(region, input);
    return input;
}

static int64_t number_at(Arena *arena, const Input *input, size_t index) {
    size_t count = 0;
    return support_numbers(arena, input, &count)[index];
}

// In each of these, the first number of every maximal test is `size`, and nothing is reported.
static void maximal_tests_reach_their_size(void **state) {
    (void)state;
    static const struct {
        const char *input;
        const char *where;
        int64_t size;
    } cases[] = {
        {"n / repeat n: l r", "1 <= n <= 90; 1 <= l <= r <= 1e9; r[i-1] < l[i]", 90},
        {"n / repeat n: l r", "1 <= n <= 90; 1 <= l < r <= 100; r[i+1] < l[i]", 50},
        {"n / repeat n: d t", "1 <= n <= 90; 1 <= t, d <= 1e6; t[i-1] + d[i-1] <= t[i]", 90},
        {"n / a[n]", "1 <= n <= 90; 1 <= a <= 1e18; a[i] >= 2*a[i-1]", 60},
        {"n / a[n]", "1 <= n <= 80; 1 <= a <= 1e18; a[i] >= a[i-1] + a[i-2]", 80},
        {"n / a[n]", "1 <= n <= 90; 1 <= a <= 1e9; abs(a[i] - a[i-1]) <= 1", 90},
        {"n / a[n]", "1 <= n <= 90; 1 <= a <= 1e4; a[i] - a[i-1] >= 7; a % 2 = 0", 90},
        {"n / repeat n: l r", "1 <= n <= 90; 1 <= l < r <= 2*n; distinct(l); distinct(r)", 90},
        {"n / p[n]", "1 <= n <= 90; permutation(p); p[i] <= i + 3", 90},
        {"n / p[n]", "1 <= n <= 90; permutation(p); abs(p[i] - i) <= 3", 90},
        {"n m / a[n] / b[m]",
         "1 <= n, m <= 90; 1 <= a, b <= n+m; increasing(a); increasing(b); a != b", 90},
        {"n / a[n] / b[n]", "1 <= n <= 200; 1 <= a, b <= 8; a != b", 200},
        {"n / repeat n: x y z",
         "1 <= n <= 999; 1 <= x, y <= 12; 1 <= z <= 9; distinct(x, y); distinct(y, z)", 108},
        {"n / repeat n: x s",
         "1 <= n <= 90; 1 <= x <= 30; s in \"abc\"; len(s) = 1; distinct(x, s)", 90},
        {"n / repeat n: s x",
         "1 <= n <= 90; 1 <= x <= 10; s in \"abc\"; len(s) = 2; distinct(x, s)", 90},
        {"n / repeat n: s t", "1 <= n <= 81; s, t in \"abc\"; len(s), len(t) = 2; distinct(s, t)",
         81},
        {"n q / repeat q: u v", "1 <= n <= 2e5; 1 <= q <= 90; 0 <= u, v < n", 200000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i].input, cases[i].where, NULL);
        size_t count = 0;
        const Recipe *recipes = plan_default(&arena, &region, &count);
        for (size_t k = 0; k < count; k++) {
            const Input *input = generate(&arena, &region, &recipes[k], k);
            int64_t size = number_at(&arena, input, 0);
            Shortfall shortfall;
            if (input_shortfall(&arena, input, &region, &recipes[k], &shortfall) ||
                (is_maximal(&recipes[k]) && size != cases[i].size)) {
                fail_msg("%s, %s: the size is %lld", cases[i].where, recipes[k].name,
                         (long long)size);
            }
        }
        support_check_stress(&region, 8);
    }
}

static void a_chain_spreads_over_its_range(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / repeat n: l r",
                                   "1 <= n <= 400; 1 <= l <= r <= 1e9; r[i-1] < l[i]", NULL);
    size_t count = 0;
    const int64_t *numbers =
        support_numbers(&arena, support_generate(&arena, &region, NULL, SIZE_LARGEST, 1), &count);
    assert_int_equal(count, 801);
    assert_in_range(numbers[401], 400000000, 600000000);
    int64_t covered = 0;
    for (size_t i = 1; i < count; i += 2) {
        covered += numbers[i + 1] - numbers[i];
    }
    assert_in_range(covered, 400000000, 600000000);
}

static void a_value_drawn_first_leaves_the_size_room(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "k n / a[n]",
                                   "1 <= k <= 1e9; 1 <= n <= 70; 1 <= a <= k; distinct(a)", NULL);
    const Input *input = support_generate(&arena, &region, "min", SIZE_LARGEST, 1);
    assert_int_equal(number_at(&arena, input, 1), 70);
}

static void only_a_size_with_room_is_reported(void **state) {
    (void)state;
    // The layout, the facts, a test, and what is reported of it.
    static const char *const cases[][4] = {
        {"n / a[n]", "1 <= n <= 5; 0 <= a <= 1", "2\n0 1\n", "n 2 5"},
        {"s", "s in \"a-z\"; 1 <= len(s) <= 9", "abc\n", "len(s) 3 9"},
        {"n / u", "1 <= n <= 5; 1 <= u <= n", "2\n1\n", ""},
        {"n / u[2]", "1 <= n <= 5; 1 <= u <= n", "2\n1 1\n", "n 2 5"},
        {"n / a[n]", "1 <= n <= 5; 0 <= a <= 1; distinct(a)", "2\n0 1\n", ""},
        {"n / a[n]", "1 <= n <= 9; 1 <= a <= 7; a[i] >= 2*a[i-1]", "3\n1 2 4\n", ""},
        {"n / a[n]", "1 <= n <= 9; 1 <= a <= 7; a[i] >= 2*a[i-1]", "2\n1 2\n", "n 2 3"},
        {"n m / a[n] / b[m]", "1 <= n, m; n*m <= 5; 0 <= a, b <= 0", "2 2\n0 0\n0 0\n", ""},
        {"n m / a[n] / b[m]", "1 <= n, m; n*m <= 6; 0 <= a, b <= 0", "2 2\n0 0\n0 0\n", "n 2 3"},
        {"repeat 2: n a[n]", "1 <= n <= 4; sum(n) <= 4; 0 <= a <= 0", "2 0 0\n2 0 0\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        const Input *input = support_read(&arena, region.grammar, cases[i][2]);
        Shortfall found;
        const char *report = "";
        if (input_shortfall(&arena, input, &region, &(Recipe){.size = SIZE_LARGEST}, &found)) {
            report = arena_format(&arena, "%s %lld %lld", found.size, (long long)found.reached,
                                  (long long)found.asked);
        }
        assert_string_equal(report, cases[i][3]);
        assert_false(
            input_shortfall(&arena, input, &region, &(Recipe){.size = SIZE_RANDOM}, &found));
    }
}

// The rows x = 4i, y = 4i+1, z = 4i+2 meet all of these facts, so the bound of n can be reached.
static const char *random_where(Arena *arena, Random *random, int size) {
    static const char *const facts[] = {"x <= y",
                                        "y < z",
                                        "z[i-1] < x[i]",
                                        "y[i-1] + 2 <= x[i]",
                                        "x[i-2] + 5 <= z[i]",
                                        "distinct(x)",
                                        "distinct(z)",
                                        "distinct(x, y)",
                                        "distinct(y, z)",
                                        "increasing(y)",
                                        "sorted(x)",
                                        "abs(z[i] - z[i-1]) <= 4",
                                        "z - x <= 6",
                                        "x % 2 = 0",
                                        "y[i] <= 4*i + 1",
                                        "x[i] != x[i-1]"};
    const char *where = arena_format(arena, "1 <= n <= %d; 1 <= x, y, z <= %d", size,
                                     (4 * size + 2) << (8 * random_below(random, 3)));
    for (size_t left = 1 + random_below(random, 4); left > 0; left--) {
        where = arena_format(arena, "%s; %s", where, facts[random_below(random, COUNT_OF(facts))]);
    }
    return where;
}

static void each_maximal_test_is_full_or_reported(void **state) {
    (void)state;
    Random random = random_new(12, 0);
    size_t maximal = 0;
    size_t full = 0;
    for (uint64_t round = 0; round < 60; round++) {
        SCOPED_ARENA Arena arena = {0};
        int size = (int)random_between(&random, 10, 50);
        const char *where = random_where(&arena, &random, size);
        Region region = support_region(&arena, "n / repeat n: x y z", where, NULL);
        size_t count = 0;
        const Recipe *recipes = plan_default(&arena, &region, &count);
        for (size_t k = 0; k < count; k++) {
            if (!is_maximal(&recipes[k])) {
                continue;
            }
            const Input *input = generate(&arena, &region, &recipes[k], round);
            int64_t reached = number_at(&arena, input, 0);
            Shortfall found;
            bool reported = input_shortfall(&arena, input, &region, &recipes[k], &found);
            if (reported != (reached < size) ||
                (reported && (found.reached != reached || found.asked != size))) {
                fail_msg("%s, %s: n is %lld", where, recipes[k].name, (long long)reached);
            }
            maximal++;
            full += !reported;
        }
    }
    assert_true(maximal > 0 && full * 100 >= maximal * 95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maximal_tests_reach_their_size),
        cmocka_unit_test(a_chain_spreads_over_its_range),
        cmocka_unit_test(a_value_drawn_first_leaves_the_size_room),
        cmocka_unit_test(only_a_size_with_room_is_reported),
        cmocka_unit_test(each_maximal_test_is_full_or_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
