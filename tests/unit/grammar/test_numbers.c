// Scanning and printing against the C library, ranges against brute force, and the random source.
#include "base/number.h"
#include "generators/numbers.h"
#include "grammar/model/expr.h"
#include "tests/unit/unit.h"

#include <inttypes.h>
#include <stdio.h>

static void check_number(int64_t value) {
    char expected[2 * NUMBER_ROOM] = {0};
    char fast[NUMBER_ROOM + 1] = {0};
    char plain[NUMBER_ROOM + 1] = {0};
    int length = snprintf(expected, sizeof expected, "%" PRId64, value);
    *number_print(fast, value) = '\0';
    *number_print_plain(plain, value) = '\0';
    assert_string_equal(fast, expected);
    assert_string_equal(plain, expected);
    int64_t scanned = 0;
    require(number_scan(expected, &scanned) == expected + length && scanned == value);
    require(number_scan_plain(expected, expected + length, &scanned) == expected + length &&
            scanned == value);
}

static void numbers_print_and_scan_as_in_the_c_library(void **state) {
    (void)state;
    check_number(INT64_MIN);
    check_number(INT64_MAX);
    for (int exponent = 0; exponent <= 18; exponent++) {
        for (int64_t near = -2; near <= 2; near++) {
            check_number(number_power_of_ten(exponent) + near);
            check_number(near - number_power_of_ten(exponent));
        }
    }
    Random random = random_new(1, 0);
    for (int64_t i = 0; i < 100000; i++) {
        check_number(i % 10000 * 10001);
        check_number(numbers_draw(&random, SHAPE_LOG, INT64_MIN, INT64_MAX));
    }
}

static void both_scanners_agree_on_any_bytes(void **state) {
    (void)state;
    static const char others[] = "-+ \n./:\x80\xb9\xff";
    Random random = random_new(2, 0);
    for (int round = 0; round < 300000; round++) {
        char text[NUMBER_ROOM];
        size_t rarity = 2 + random_below(&random, 30);
        for (size_t i = 0; i < sizeof text; i++) {
            bool digit = random_below(&random, rarity);
            text[i] = (char)(digit ? '0' + (char)random_below(&random, 10)
                                   : others[random_below(&random, sizeof others)]);
        }
        int64_t fast = 0;
        int64_t plain = 0;
        const char *end = number_scan_plain(text, text + sizeof text, &plain);
        require(number_scan(text, &fast) == end && (!end || fast == plain));
    }
}

static void malformed_numbers_are_refused(void **state) {
    (void)state;
    static const char texts[][NUMBER_ROOM] = {"",
                                              "-",
                                              "+1",
                                              "-0",
                                              "00",
                                              "01",
                                              "--1",
                                              "9223372036854775808",
                                              "-9223372036854775809",
                                              "18446744073709551617"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int64_t value = 0;
        assert_null(number_scan(texts[i], &value));
    }
}

static void decimals_print_exactly(void **state) {
    (void)state;
    char text[NUMBER_ROOM];
    *number_print_scaled(text, -50, 3, false) = '\0';
    assert_string_equal(text, "-0.050");
    *number_print_scaled(text, -50, 3, true) = '\0';
    assert_string_equal(text, "-0.05");
    *number_print_scaled(text, 7000, 3, true) = '\0';
    assert_string_equal(text, "7");
    *number_print_scaled(text, INT64_MIN, 18, true) = '\0';
    assert_string_equal(text, "-9.223372036854775808");
}

static Range small_range(Random *random) {
    int64_t low = random_between(random, -7, 7);
    return (Range){low, low + random_between(random, 0, 5)};
}

static void a_range_holds_every_result(void **state) {
    (void)state;
    Random random = random_new(3, 0);
    for (int round = 0; round < 20000; round++) {
        ExprKind kind = (ExprKind)random_between(&random, EXPR_ADD, EXPR_ABS);
        Range left = small_range(&random);
        Range right = small_range(&random);
        Range product = small_range(&random);
        for (Wide a = left.low; a <= left.high; a++) {
            for (Wide b = right.low; b <= right.high; b++) {
                require(range_has(expr_apply_to_ranges(kind, left, right), expr_apply(kind, a, b)));
                require(!range_has(product, a * b) ||
                        range_has(range_other_factor(product, right), a));
            }
        }
    }
}

// The published first outputs of SplitMix64 from the state 0.
static void the_random_source_is_splitmix64(void **state) {
    (void)state;
    Random random = {0};
    assert_int_equal(random_next(&random), 0xe220a8397b1dcdafULL);
    assert_int_equal(random_next(&random), 0x6e789e6aa1b965f4ULL);
}

static void arrays_sort_and_fit_a_total(void **state) {
    (void)state;
    Random random = random_new(4, 0);
    int64_t values[300];
    for (int round = 0; round < 3000; round++) {
        int64_t a = numbers_draw(&random, SHAPE_LOG, INT64_MIN, INT64_MAX);
        int64_t b = numbers_draw(&random, SHAPE_LOG, INT64_MIN, INT64_MAX);
        Numbers numbers = {values, 1 + random_below(&random, COUNT_OF(values)), MIN(a, b),
                           MAX(a, b)};
        numbers_fill(&random, (Shape)random_between(&random, SHAPE_UNIFORM, SHAPE_PALINDROME),
                     numbers);
        Wide total = (Wide)random_between(&random, numbers.low, numbers.high) * (Wide)numbers.count;
        numbers_fit_total(&random, numbers, total);
        numbers_sort(values, numbers.count);
        require(numbers_total(values, numbers.count) == total);
        require(values[0] >= numbers.low && values[numbers.count - 1] <= numbers.high);
        for (size_t i = 1; i < numbers.count; i++) {
            require(values[i - 1] <= values[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_print_and_scan_as_in_the_c_library),
        cmocka_unit_test(both_scanners_agree_on_any_bytes),
        cmocka_unit_test(malformed_numbers_are_refused),
        cmocka_unit_test(decimals_print_exactly),
        cmocka_unit_test(a_range_holds_every_result),
        cmocka_unit_test(the_random_source_is_splitmix64),
        cmocka_unit_test(arrays_sort_and_fit_a_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
