#include "tests/unit/unit.h"

#include "generators/random.h"
#include "trial/compare.h"

static const Checker tokens = {0};
static const Checker lines = {.comparison = COMPARE_LINES};
static const Checker exact = {.comparison = COMPARE_EXACT};
static const Checker blind = {.comparison = COMPARE_LINES, .ignore_case = true};
static const Checker real = {
    .tolerant = true, .absolute_tolerance = 1e-6, .relative_tolerance = 1e-6};

static void each_comparison_rules_as_documented(void **state) {
    (void)state;
    static const struct {
        const Checker *checker;
        const char *answer;
        const char *output;
        const char *message; // null for a match
    } rows[] = {
        {&tokens, "1 2\n3\n", " 1\r\n2   3", NULL},
        {&tokens, "", " \n", NULL},
        {&tokens, "1\n2\n", "1\n", "line 2: expected `2`, found the end of the output"},
        {&tokens, "1\n", "1\n2\n", "line 2: expected the end of the output, found `2`"},
        {&tokens, "12\n", "1", "line 1: expected `12`, found `1`"},
        {&tokens, "1 2", "12", "line 1: expected `1`, found `12`"},
        {&tokens, "1000000000000000000", "1000000000000000001", "expected `1000000000000000000`"},
        {&tokens, "1", "01", "found `01`"},
        {&tokens, "Yes", "YES", "found `YES`"},
        {&lines, "1 2\n3\n", "1  2 \r\n3\n\n\n", NULL},
        {&lines, "1 2\n", "1\n2\n", "line 1: expected `2`, found the end of the line"},
        {&lines, "1\n", "\n1\n", "line 1: expected `1`, found the end of the line"},
        {&lines, "1\n\n2", "1\n2", "line 2: expected the end of the line, found `2`"},
        {&blind, "Yes KH\u00d4NG", "yES kh\u00f4ng", NULL},
        {&blind, "[", "{", "found `{`"},
        {&exact, "1\n", "1\n", NULL},
        {&exact, "1\n", "1", "blanks or the line's end"},
        {&exact, "a\nb c\n", "a\nb  c\n", "line 2: expected `b c`, found `b  c`"},
        {&real, "0 1000000 x", "0.000001 1000001 x", NULL},
        {&real, "0.5", "5e-1", NULL},
        {&real, "0", "0.0000011", "found `0.0000011`"},
        {&real, "1", "nan", "found `nan`"},
        {&real, "1", "0x1", "found `0x1`"},
        {&real, "1", "1e99999", "found `1e99999`"},
        {&real, "inf", "0", "expected `inf`"},
        {&real, "inf", "inf", NULL},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *message = compare_output(&arena, rows[i].checker, slice_of(rows[i].answer),
                                             slice_of(rows[i].output));
        if (rows[i].message) {
            assert_contains(message, rows[i].message);
        } else if (message) {
            fail_msg("row %zu: %s", i, message);
        }
    }
}

// The text with one space between words, and with line ends only if they count.
static const char *canonical(Arena *arena, const char *text, bool by_line) {
    char *start = arena_alloc(arena, strlen(text) + 1, 1);
    char *out = start;
    for (const char *c = text; *c; c++) {
        if (by_line && *c == '\n') {
            *out++ = '\n';
        } else if (!char_is_space(*c)) {
            if (out > start && out[-1] != '\n' && char_is_space(c[-1])) {
                *out++ = ' ';
            }
            *out++ = *c;
        }
    }
    while (out > start && out[-1] == '\n') {
        *--out = '\0';
    }
    return start;
}

static void the_fast_path_agrees_with_a_plain_reading(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(7, 0);
    size_t matches = 0;
    for (int round = 0; round < 50000; round++) {
        char texts[2][8] = {{0}};
        for (size_t i = 0; i < 2; i++) {
            for (size_t k = random_below(&random, 8); k-- > 0;) {
                texts[i][k] = "aab \n\r"[random_below(&random, 6)];
            }
        }
        bool by_line = round % 2;
        bool same =
            strcmp(canonical(&arena, texts[0], by_line), canonical(&arena, texts[1], by_line)) == 0;
        assert_int_equal(!compare_output(&arena, by_line ? &lines : &tokens, slice_of(texts[0]),
                                         slice_of(texts[1])),
                         same);
        matches += same;
        arena_reset(&arena);
    }
    assert_true(matches > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_comparison_rules_as_documented),
        cmocka_unit_test(the_fast_path_agrees_with_a_plain_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
