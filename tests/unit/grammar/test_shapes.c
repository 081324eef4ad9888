// Shapes are what their names say, and their bytes never change.
#include "generators/numbers.h"
#include "support.h"

enum { COUNT = 1000 };

typedef struct {
    int64_t low;
    int64_t high;
    size_t different;
    size_t rises;
    size_t falls;
    size_t small; // under 1000
} Summary;

static Summary summarize(const char *shape, const char *within) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / a[n]", "1 <= n <= 1000; 5 <= a <= 1e9", within);
    size_t count = 0;
    int64_t *values =
        (int64_t *)support_numbers(
            &arena, support_generate(&arena, &region, shape, SIZE_LARGEST, 1), &count) +
        1;
    assert_int_equal(count, COUNT + 1);
    Summary summary = {.different = 1};
    for (size_t i = 1; i < COUNT; i++) {
        summary.rises += values[i - 1] < values[i];
        summary.falls += values[i - 1] > values[i];
        summary.small += values[i] < 1000;
    }
    numbers_sort(values, COUNT);
    for (size_t i = 1; i < COUNT; i++) {
        summary.different += values[i - 1] != values[i];
    }
    summary.low = values[0];
    summary.high = values[COUNT - 1];
    return summary;
}

static void arrays_have_their_shapes(void **state) {
    (void)state;
    assert_in_range(summarize("uniform", NULL).rises, 450, 550);
    assert_in_range(summarize("log", NULL).small, 250, 450);
    assert_int_equal(summarize("min", NULL).high, 5);
    assert_int_equal(summarize("{a: max}", NULL).low, 1000000000);
    Summary extremes = summarize("extremes", NULL);
    assert_true(extremes.low == 5 && extremes.high == 1000000000 && extremes.different == 2);
    assert_int_equal(summarize("equal", NULL).different, 1);
    assert_in_range(summarize("few", NULL).different, 2, 5);
    assert_int_equal(summarize("sorted", NULL).rises, COUNT - 1);
    assert_int_equal(summarize("reversed", NULL).falls, COUNT - 1);
    assert_int_equal(summarize("min", "distinct(a)").high, 5 + COUNT - 1);
    assert_int_equal(summarize("reversed", "distinct(a); a < 1005").falls, COUNT - 1);
}

static void trees_have_their_shapes(void **state) {
    (void)state;
    static const struct {
        const char *shape;
        size_t depth[2];
        size_t children[2];
    } trees[] = {
        {"path", {999, 999}, {1, 1}},      {"star", {1, 1}, {999, 999}},
        {"binary", {9, 9}, {2, 2}},        {"caterpillar", {500, 500}, {2, 2}},
        {"broom", {500, 500}, {500, 500}}, {"deep", {300, 500}, {2, 4}},
        {"random", {8, 25}, {5, 20}},
    };
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region =
            support_region(&arena, "n / p[2..n]", "1 <= n <= 1000; tree(n, parent=p)", NULL);
        size_t count = 0;
        const int64_t *parents = support_numbers(
            &arena, support_generate(&arena, &region, trees[i].shape, SIZE_LARGEST, 1), &count);
        size_t children[COUNT + 1] = {0};
        size_t deepest = 0;
        size_t most = 0;
        for (size_t vertex = 2; vertex <= COUNT; vertex++) {
            size_t depth = 0;
            for (int64_t at = (int64_t)vertex; at > 1; at = parents[at - 1]) {
                depth++;
            }
            deepest = MAX(deepest, depth);
            children[parents[vertex - 1]]++;
            most = MAX(most, children[parents[vertex - 1]]);
        }
        assert_in_range(deepest, trees[i].depth[0], trees[i].depth[1]);
        assert_in_range(most, trees[i].children[0], trees[i].children[1]);
    }
}

static void sizes_are_the_largest_allowed_unless_shaped(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"h w / repeat h: a[w]", "1 <= h, w; h*w <= 1e4; a = 0", NULL, "100 100\n"},
        {"h w / repeat h: a[w]", "1 <= h, w; h*w <= 1e4; a = 0", "{w: max}", "1 10000\n"},
        {"h w / repeat h: a[w]", "1 <= h, w <= 50; a = 0", "{h: min}", "1 50\n"},
        {"h w / repeat h: a[w]", "1 <= h, w <= 50; a = 0", "min", "50 50\n"},
        {"T / repeat T: [[ n / a[n] ]]", "1 <= T <= 99; 1 <= n; sum(n) <= 500; a = 0", "{n: max}",
         "1\n500\n"},
        {"T / repeat T: [[ n / a[n] ]]", "1 <= T <= 99; 1 <= n; sum(n) <= 500; a = 0", NULL,
         "99\n"},
        {"n m / repeat m: u v", "1 <= n, m <= 1000; graph(n, u, v, simple)", "dense", "45 990\n"},
        {"n m / repeat m: u v", "1 <= n <= 99; m <= 999; graph(n, u, v, connected)", "sparse",
         "99 98\n"},
        {"n m / repeat m: u v", "1 <= n <= 99; m <= 999; graph(n, u, v, connected)", "{u: path}",
         "99 999\n"},
        {"s", "s in \"a-z\"; 3 <= len(s) <= 9", "{s: max, len(s): min}", "zzz\n"},
        {"n k", "1 <= k <= n <= 77", "{k: max}", "77 77\n"},
        {"n m / a[m]", "1 <= m <= n <= 77; a = 0", NULL, "77 77\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        char *text =
            support_text(&arena, support_generate(&arena, &region, cases[i][2], SIZE_LARGEST, 1));
        text[MIN(strlen(text), strlen(cases[i][3]))] = '\0';
        assert_string_equal(text, cases[i][3]);
    }
}

static void ranges_are_long_or_short_and_budgets_are_used_up(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "repeat 99: l r", "1 <= l <= r <= 1e6", NULL);
    size_t count = 0;
    const int64_t *wide =
        support_numbers(&arena, support_generate(&arena, &region, "long", SIZE_LARGEST, 1), &count);
    const int64_t *narrow = support_numbers(
        &arena, support_generate(&arena, &region, "{l: short}", SIZE_LARGEST, 1), &count);
    for (size_t i = 0; i < count; i += 2) {
        assert_true(wide[i + 1] - wide[i] >= 999983 && narrow[i + 1] - narrow[i] <= 8);
    }
    region = support_region(&arena, "T / repeat T: n a[n]",
                            "1 <= T <= 99; 1 <= n; sum(n) <= 5000; a = 0", NULL);
    assert_int_equal(input_size(support_generate(&arena, &region, NULL, SIZE_LARGEST, 1)),
                     1 + 99 + 5000);
    region = support_region(&arena, "repeat 99: t=1 k a[k] | t=2", "1 <= k; sum(k) <= 5000; a = 0",
                            NULL);
    assert_true(input_meets(support_generate(&arena, &region, NULL, SIZE_LARGEST, 1),
                            support_facts(&arena, region.grammar, "sum(k) = 5000")));
}

#define VALUES "uniform log min max extremes equal few sorted reversed low high periodic palindrome"
#define TREES "random deep path star caterpillar binary broom"

// A digest of each format in each of the shapes. A change here changes users' tests.
static const char *const golden[][4] = {
    {"n / a[n]", "1 <= n <= 99; -1e18 <= a <= 1e9", VALUES, "72ea09799156d221"},
    {"n / a[n]", "1 <= n <= 99; 1 <= a <= 150; distinct(a)", VALUES, "2e9d4261c230e6d0"},
    {"n / repeat n: s", "1 <= n <= 5; s in \"a-z\"; len(s) <= 50", VALUES, "666238e908eae813"},
    {"h / repeat h: g", "1 <= h <= 9; g in \".#S\"; len(g) = h; count(g, \"S\") = 1", VALUES,
     "4bf5839f84e7c039"},
    {"T / repeat T: n a[n]", "1 <= T <= 9; 1 <= n; sum(n) <= 99; 0 <= a <= 9; decimals(a) <= 2",
     VALUES, "f648090a94ba7290"},
    {"n / repeat 50: t=1 p | t=2 l r", "1 <= n <= 1e5; 1 <= p <= n; 1 <= l <= r <= n",
     VALUES " long short", "3a3a57e439cfde19"},
    {"n / repeat n-1: u v", "1 <= n <= 99; tree(n, u, v)", TREES, "6500651665a2b9cb"},
    {"n / p[2..n]", "1 <= n <= 99; tree(n, parent=p); p[i] < i", TREES, "e67daf34bb54fb99"},
    {"n / repeat n: d c[d]", "1 <= n <= 99; tree(n, adj=c)", TREES, "3783c129291197a0"},
    {"n m / repeat m: u v", "1 <= n <= 50; m <= 99; graph(n, u, v, connected, simple)",
     TREES " sparse dense", "54c8cb37ac330b46"},
};

static void named_shapes_keep_their_bytes(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(golden); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, golden[i][0], golden[i][1], NULL);
        SCOPED_BUFFER Buffer all = {0};
        for (Slice rest = slice_of(golden[i][2]); rest.size;) {
            const char *shape = arena_copy(&arena, slice_cut(&rest, ' '));
            input_print(support_generate(&arena, &region, shape, SIZE_LARGEST, 7), &all);
        }
        assert_string_equal(
            arena_format(&arena, "%.16s", digest_hex(digest_of(buffer_slice(&all))).text),
            golden[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_have_their_shapes),
        cmocka_unit_test(trees_have_their_shapes),
        cmocka_unit_test(sizes_are_the_largest_allowed_unless_shaped),
        cmocka_unit_test(ranges_are_long_or_short_and_budgets_are_used_up),
        cmocka_unit_test(named_shapes_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
