// The fact `present(x, add=..., remove=...)`: queries that keep a multiset.
#include "support.h"

#define WORDS "q / repeat q: op=\"+\" x | op=\"-\" x | op=\"?\" x"
#define NUMBERS "q / repeat q: op=1 x | op=2 x"

static void broken_histories_are_pointed_at(void **state) {
    (void)state;
    static const struct {
        const char *options;
        const char *text;
        const char *cause; // null if it is valid
        int line;
    } cases[] = {
        {"", "5\n+ 7\n+ 7\n- 7\n- 7\n? 3\n", NULL, 0},
        {"", "3\n+ 7\n- 7\n- 7\n", "`x` is 7, which is not present at that time", 4},
        {", query=\"?\"", "3\n+ 7\n? 7\n? 3\n", "`x` is 3, which is not present", 4},
        {", unique", "3\n+ 7\n- 7\n+ 7\n", NULL, 0},
        {", unique", "2\n+ 7\n+ 7\n", "present already and so breaks `present(x, add=", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        const char *where = arena_format(
            &arena, "1 <= q, x <= 9; present(x, add=\"+\", remove=\"-\"%s)", cases[i].options);
        Region region = support_region(&arena, WORDS, where, NULL);
        Source source = {"test.in", slice_of(cases[i].text)};
        Error error;
        const Input *input = input_read(&arena, region.grammar, &source, NULL, &error);
        assert_int_equal(input == NULL, cases[i].cause != NULL);
        if (cases[i].cause) {
            assert_contains(error.cause, cases[i].cause);
            assert_int_equal(error.line, cases[i].line);
            assert_int_equal(error.column, 3);
        }
    }
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"present(x)", "expected `,`"},
        {"present(q, add=1, remove=2)", "not a single value in repeated alternatives"},
        {"present(x, add=1, remove=7)", "a value of `op`"},
        {"present(x, add=1, remove=1)", "named twice"},
        {"present(x, add=1, remove=3)", "lacks a variable"},
        {"present(x, remove=2)", "`add=`"},
        {"present(x, add=1)", "`remove=`"},
        {"present(x, add=1, erase=2)", "expected an option"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        const char *yaml = support_yaml(&arena, NUMBERS " | op=3", cases[i][0]);
        assert_false(description_parse(&arena, "p.yaml", slice_of(yaml), &description, &error));
        assert_contains(error.cause, cases[i][1]);
    }
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {WORDS, "1 <= q <= 200; 1 <= x <= 1e9; present(x, add=\"+\", remove=\"-\", query=\"?\")"},
        {NUMBERS, "1 <= q <= 200; 1 <= x <= 3; present(x, add=1, remove=2, unique)"},
        {NUMBERS, "1 <= q, x <= 200; present(x, add=1, remove=2, unique)", "op = 1"},
        {NUMBERS, "1 <= q <= 200; 1 <= x <= 1e9", "present(x, add=1, remove=2)"},
        {"n q / repeat q: op=1 u v | op=2 u v | op=3 u",
         "2 <= n <= 30; 1 <= q <= 200; 1 <= u < v <= n; u >= 1; u <= n; present(u, v, add=1, "
         "remove=2, unique)"},
        {"T / repeat T: [[ q / repeat q: op=1 x | op=2 x | op=3 x ]]",
         "1 <= T, q <= 100; sum(q) <= 300; 0 <= x <= 9; present(x, add={1, 3}, remove=2)"},
        {WORDS,
         "1 <= q <= 99; x in \"ab\"; len(x) <= 4; present(x, add=\"+\", remove=\"-\", unique)"},
        {"q / repeat q: op=1 x | op=2 x | op=3 y | op=4 y",
         "1 <= q, x, y <= 99; present(x, add=1, remove=2); present(y, add=3, remove=4)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], cases[i][2]);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static void histories_vary_at_full_size(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(
        &arena, NUMBERS, "1 <= q <= 400; 1 <= x <= 1e9; present(x, add=1, remove=2)", NULL);
    int64_t least_peak = INT64_MAX;
    int64_t most_peak = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        size_t count = 0;
        const int64_t *numbers = support_numbers(
            &arena, support_generate(&arena, &region, NULL, SIZE_LARGEST, seed), &count);
        assert_int_equal(numbers[0], 400);
        int64_t size = 0;
        int64_t peak = 0;
        for (size_t i = 1; i < count; i += 2) {
            size += numbers[i] == 1 ? 1 : -1;
            peak = MAX(peak, size);
        }
        least_peak = MIN(least_peak, peak);
        most_peak = MAX(most_peak, peak);
    }
    assert_true(least_peak <= 20 && most_peak >= 200);
}

static ShrinkReply has_two_removes(void *context, const Input *candidate) {
    (void)context;
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    const int64_t *numbers = support_numbers(&arena, candidate, &count);
    int removes = 0;
    for (size_t i = 1; i < count; i += 2) {
        removes += numbers[i] == 2;
    }
    return removes >= 2 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void shrinking_keeps_only_the_rows_needed(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(
        &arena, NUMBERS, "1 <= q <= 500; 1 <= x <= 1e9; present(x, add=1, remove=2, unique)", NULL);
    for (uint64_t seed = 0; seed < 6; seed++) {
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, seed);
        size_t count = 0;
        const int64_t *numbers = support_numbers(
            &arena, input_shrink(&arena, &region, input, has_two_removes, NULL), &count);
        assert_int_equal(numbers[0], 4);
        for (size_t i = 1; i < count; i++) {
            assert_in_range(numbers[i], 1, 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_histories_are_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(histories_vary_at_full_size),
        cmocka_unit_test(shrinking_keeps_only_the_rows_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
