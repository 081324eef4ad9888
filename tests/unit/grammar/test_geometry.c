// `convex`, `polygon`, `noncollinear` and `disjoint`. The checks are held against plain ones that
// try every pair or triple, and the generators against the checks.
#include "generators/random.h"
#include "support.h"

#define POINTS "n / repeat n: x y"
#define INTERVALS "n / repeat n: l r"
#define RECTANGLES "n / repeat n: a b c d"
#define DISCS "n / repeat n: x y r"

enum { MOST_ROWS = 9 };

typedef struct {
    int count;
    int at[MOST_ROWS][4];
} Rows;

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

static int cross(const int *a, const int *b, const int *c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static bool on_segment(const int *a, const int *b, const int *p) {
    return cross(a, b, p) == 0 &&
           (a[0] - p[0]) * (b[0] - p[0]) + (a[1] - p[1]) * (b[1] - p[1]) <= 0;
}

// Each of these says whether the rows i and j, which differ, may go together.
static bool convex_pair(const Rows *rows, int i, int j) {
    int next = (i + 1) % rows->count;
    return j == next || cross(rows->at[i], rows->at[next], rows->at[j]) > 0;
}

static bool polygon_pair(const Rows *rows, int i, int j) {
    const int *a = rows->at[i];
    const int *b = rows->at[(i + 1) % rows->count];
    const int *c = rows->at[j];
    const int *d = rows->at[(j + 1) % rows->count];
    return (b == c || !on_segment(a, b, c)) &&
           (cross(a, b, c) * cross(a, b, d) >= 0 || cross(c, d, a) * cross(c, d, b) >= 0);
}

static bool noncollinear_pair(const Rows *rows, int i, int j) {
    for (int k = 0; k < rows->count; k++) {
        if (k != i && k != j && cross(rows->at[i], rows->at[j], rows->at[k]) == 0) {
            return false;
        }
    }
    return true;
}

static bool interval_pair(const Rows *rows, int i, int j) {
    return rows->at[i][1] < rows->at[j][0] || rows->at[j][1] < rows->at[i][0];
}

static bool rectangle_pair(const Rows *rows, int i, int j) {
    return interval_pair(rows, i, j) || rows->at[i][3] < rows->at[j][2] ||
           rows->at[j][3] < rows->at[i][2];
}

static bool disc_pair(const Rows *rows, int i, int j) {
    int across = rows->at[i][0] - rows->at[j][0];
    int up = rows->at[i][1] - rows->at[j][1];
    int reach = rows->at[i][2] + rows->at[j][2];
    return across * across + up * up > reach * reach;
}

typedef struct {
    const char *input;
    const char *names;
    const char *fact;
    bool (*allows)(const Rows *rows, int i, int j);
    int columns;
    int most[4];   // of each column
    bool has_ends; // every second column is a length, to be added to the one before
} Form;

static const Form forms[] = {
    {POINTS, "x, y", "convex(x, y)", convex_pair, 2, {4, 4}, false},
    {POINTS, "x, y", "polygon(x, y)", polygon_pair, 2, {3, 3}, false},
    {POINTS, "x, y", "noncollinear(x, y)", noncollinear_pair, 2, {6, 6}, false},
    {INTERVALS, "l, r", "disjoint(l, r)", interval_pair, 2, {30, 3}, true},
    {RECTANGLES, "a, b, c, d", "disjoint(a, b, c, d)", rectangle_pair, 4, {9, 4, 20, 3}, true},
    {DISCS, "x, y, r", "disjoint(x, y, radius=r)", disc_pair, 3, {14, 30, 4}, false},
};

static Region region_of(Arena *arena, const Form *form, const char *count, const char *low,
                        const char *high) {
    return support_region(
        arena, form->input,
        arena_format(arena, "%s; %s <= %s <= %s; %s", count, low, form->names, high, form->fact),
        NULL);
}

// Random rows, and their text with every value multiplied by `scale`.
static const char *draw_rows(Arena *arena, Random *random, const Form *form, long long scale,
                             Rows *rows) {
    rows->count = (int)random_between(random, 3, MOST_ROWS);
    const char *text = arena_format(arena, "%d\n", rows->count);
    for (int i = 0; i < rows->count; i++) {
        for (int k = 0; k < form->columns; k++) {
            rows->at[i][k] = (int)random_between(random, 0, form->most[k]) +
                             (form->has_ends && k % 2 ? rows->at[i][k - 1] : 0);
            text = arena_format(arena, "%s%lld%c", text, rows->at[i][k] * scale,
                                k + 1 < form->columns ? ' ' : '\n');
        }
    }
    return text;
}

static void checks_agree_with_trying_every_pair(void **state) {
    (void)state;
    Random random = random_new(1, 0);
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = region_of(&arena, form, "3 <= n <= 9", "0", "2^63-1");
        int valid = 0;
        for (int round = 0; round < 6000; round++) {
            SCOPED_ARENA Arena scratch = {0};
            Rows rows;
            const char *text =
                draw_rows(&scratch, &random, form, round % 2 ? 1 : 270000000000000001, &rows);
            bool expected = true;
            for (int pair = 0; pair < rows.count * rows.count; pair++) {
                int i = pair / rows.count;
                expected &= i == pair % rows.count || form->allows(&rows, i, pair % rows.count);
            }
            Error error;
            if ((try_read(&scratch, &region, text, &error) != NULL) != expected) {
                fail_msg("%s should be %d for\n%s", form->fact, expected, text);
            }
            valid += expected;
        }
        assert_in_range(valid, 200, 5800);
    }
}

static void faults_are_pointed_at(void **state) {
    (void)state;
    static const struct {
        size_t form;
        const char *text;
        int line;
        const char *cause;
    } cases[] = {
        {0, "4\n0 0\n1 0\n2 0\n0 2\n", 3, "`x y` is 1 0, which is in line with its neighbours"},
        {0, "5\n0 2\n6 2\n1 6\n3 0\n5 6\n", 4, "which begins a second round"},
        {1, "4\n0 0\n2 2\n2 0\n0 2\n", 4, "meets the edge from corner 1"},
        {1, "4\n0 0\n2 0\n2 2\n0 0\n", 5, "repeats the first corner"},
        {2, "4\n0 0\n5 1\n1 1\n3 3\n", 5, "is in line with points 1 and 3"},
        {3, "3\n5 7\n1 2\n7 9\n", 4, "`l r` is 7 9, which meets interval 1 and so breaks"},
        {4, "3\n0 1 0 1\n5 6 5 6\n1 2 1 2\n", 4, "meets rectangle 1"},
        {5, "3\n0 0 2\n9 9 1\n3 4 3\n", 4, "meets disc 1"},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Region region = region_of(&arena, &forms[cases[i].form], "3 <= n <= 9", "0", "9");
        Error error;
        assert_null(try_read(&arena, &region, cases[i].text, &error));
        assert_contains(error.cause, cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
    }
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"convex(x)", "expected `,`"},
        {"polygon(x, y, r)", "two coordinates"},
        {"noncollinear(n, x)", "only one value"},
        {"disjoint(x, y, r)", "2 or 4 variables"},
        {"disjoint(x, y, size=r)", "does not belong"},
        {"decimals(x) = 1; disjoint(x, y)", "different numbers of decimals"},
        {"n >= 17; convex(x, y)", "contradicts"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where =
            arena_format(&arena, "1 <= n <= 99; 0 <= x, y, r <= 9; %s", cases[i][0]);
        Description description;
        Error error;
        assert_false(description_parse(&arena, "problem.yaml",
                                       slice_of(support_yaml(&arena, DISCS, where)), &description,
                                       &error));
        assert_contains(error.cause, cases[i][1]);
    }
}

static void the_largest_test_fills_the_room(void **state) {
    (void)state;
    static const struct {
        const char *input;
        const char *where;
        int64_t count;
    } cases[] = {
        {POINTS, "0 <= x, y <= 3; convex(x, y)", 8},
        {POINTS, "0 <= x, y <= 9; convex(x, y)", 16},
        {POINTS, "0 <= x <= 1e9; 0 <= y <= 20; convex(x, y)", 42},
        {POINTS, "0 <= x, y <= 5000; convex(x, y)", 999},
        {POINTS, "1 <= x <= 7; 1 <= y <= 9; polygon(x, y)", 63},
        {POINTS, "1 <= x, y <= 999; polygon(x, y); distinct(x); distinct(y)", 999},
        {POINTS, "1 <= x, y <= 101; noncollinear(x, y); polygon(x, y)", 101},
        {INTERVALS, "1 <= l < r <= 100; disjoint(l, r)", 50},
        {INTERVALS, "1 <= l, r <= 100; 4 <= r-l+1 <= 6; disjoint(l, r); decreasing(r)", 25},
        {INTERVALS, "1 <= l < r <= 1e9; disjoint(l, r); sum(r-l+1) = 61", 30},
        {RECTANGLES, "1 <= a < b <= 10; 1 <= c <= d <= 7; disjoint(a, b, c, d)", 35},
        {DISCS, "0 <= x, y <= 9; 1 <= r <= 5; disjoint(x, y, radius=r)", 16},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region =
            support_region(&arena, cases[i].input,
                           arena_format(&arena, "3 <= n <= 999; %s", cases[i].where), NULL);
        for (uint64_t seed = 0; seed < 8; seed++) {
            const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, seed);
            size_t count = 0;
            support_check(&region, input);
            assert_int_equal(support_numbers(&arena, input, &count)[0], cases[i].count);
        }
    }
}

// One failure among so many cases would fail every attempt, so retries cannot hide a fault.
static void every_case_is_built_at_the_first_try(void **state) {
    (void)state;
    static const char *const ranges[][2] = {{"0", "3"}, {"0", "40"}, {"-2^63", "2^63-1"}};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(ranges); i++) {
        SCOPED_ARENA Arena arena = {0};
        Form form = forms[i / COUNT_OF(ranges)];
        form.input = arena_format(&arena, "repeat 1500: [[ %s ]]", form.input);
        const char *const *range = ranges[i % COUNT_OF(ranges)];
        Region region = region_of(&arena, &form, "3 <= n <= 30", range[0], range[1]);
        support_check(&region, support_generate(&arena, &region, NULL, SIZE_RANDOM, i));
    }
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {POINTS, "3 <= n <= 60; -1e9 <= x, y <= 1e9; convex(x, y)", NULL},
        {POINTS, "3 <= n <= 60; -9 <= x, y <= 9; decimals(x, y) <= 2; polygon(x, y)", NULL},
        {POINTS, "3 <= n <= 60; 0 <= x, y <= 500; polygon(x, y)", "convex(x, y)"},
        {"n w / x[n] / y[n]", "1 <= n <= 40; 1 <= w <= 500; 0 <= x, y <= w; noncollinear(x, y)",
         NULL},
        {"n k / repeat n: l r",
         "0 <= n <= 50; 2 <= k <= 1e9; 0 <= l <= r < k; disjoint(l, r); sum(r-l+1) <= k-2", NULL},
        {RECTANGLES, "1 <= n <= 50; 0 <= a < b <= 99; 0 <= c < d <= 99; disjoint(a, b, c, d)",
         NULL},
        {DISCS,
         "1 <= n <= 30; 0 <= x, y <= 99; 0 < r <= 9; decimals(r) = 2; disjoint(x, y, radius=r)",
         NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], cases[i][2]);
        support_check_plan(&region, false);
        support_check_stress(&region, 20);
    }
}

static ShrinkReply has_four_rows(void *context, const Input *input) {
    size_t count = 0;
    return support_numbers(context, input, &count)[0] >= 4 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void shrinking_reaches_a_tiny_figure(void **state) {
    (void)state;
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = region_of(&arena, form, "3 <= n <= 100", "0", "1e9");
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 3);
        size_t count = 0;
        const int64_t *numbers = support_numbers(
            &arena, input_shrink(&arena, &region, input, has_four_rows, &arena), &count);
        assert_int_equal(numbers[0], 4);
        for (size_t i = 1; i < count; i++) {
            assert_in_range(numbers[i], 0, 9);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(checks_agree_with_trying_every_pair),
        cmocka_unit_test(faults_are_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_largest_test_fills_the_room),
        cmocka_unit_test(every_case_is_built_at_the_first_try),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(shrinking_reaches_a_tiny_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
