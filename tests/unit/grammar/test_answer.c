// Promises about the answer: how they are written, and which words keep them.
#include "generators/random.h"
#include "grammar/promise.h"
#include "support.h"

static bool keeps(const char *where, const char *output) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n", "1 <= n <= 9", where);
    return !promise_broken(region.within, promise_subject(slice_of(output)));
}

static void words_and_numbers_are_compared(void **state) {
    (void)state;
    assert_true(keeps("answer = \"YES\"", "\n YES\r\n1 2"));
    assert_false(keeps("answer = \"YES\"", "YESTERDAY"));
    assert_false(keeps("answer != \"-1\"", "-1 5"));
    assert_true(keeps("answer != -1", "IMPOSSIBLE"));
    assert_false(keeps("answer >= 0", "inf"));
    assert_false(keeps("answer >= 0", ""));
    assert_true(keeps("answer <= 10^18", "1000000000000000000"));
    assert_false(keeps("answer <= 10^18", "1000000000000000001"));
    assert_true(keeps("answer = 0.1", "0.100"));
}

static void a_chain_agrees_with_arithmetic(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(1, 0);
    for (int i = 0; i < 200; i++) {
        int low = (int)random_below(&random, 7) - 3;
        int high = (int)random_below(&random, 7) - 3;
        int answer = (int)random_below(&random, 7) - 3;
        const char *where = i % 2 ? arena_format(&arena, "%d <= answer < %d", low, high)
                                  : arena_format(&arena, "%d > answer >= %d", high, low);
        assert_int_equal(keeps(where, arena_format(&arena, "%d\n", answer)),
                         low <= answer && answer < high);
    }
}

static void a_variable_may_have_the_name(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "answer", "1 <= answer <= 9", "answer = 4");
    assert_false(facts_have_promises(region.within));
    assert_string_equal(
        support_text(&arena, support_generate(&arena, &region, NULL, SIZE_LARGEST, 1)), "4\n");
}

static void misuses_are_errors(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n", "1 <= n <= 9", NULL);
    const char *const misuses[] = {"answer",           "answer <= n",        "answer + 1 = 2",
                                   "answer < \"YES\"", "answer = \"A B\"",   "n = 1 or answer = 2",
                                   "answer = answer",  "answer = 1 or n = 2"};
    for (size_t i = 0; i < COUNT_OF(misuses); i++) {
        Error error = {0};
        Phrase phrase = {.text = misuses[i]};
        assert_null(facts_parse(&arena, region.grammar, NULL, (Where){&phrase, 1}, &error));
        assert_true(slice_contains(slice_of(error.cause), "`answer`"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_and_numbers_are_compared),
        cmocka_unit_test(a_chain_agrees_with_arithmetic),
        cmocka_unit_test(a_variable_may_have_the_name),
        cmocka_unit_test(misuses_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
