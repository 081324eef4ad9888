#include "tests/unit/unit.h"

#include "problem/problem_file.h"
#include "problem/units.h"

static void times_and_sizes_are_read_as_written(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t us;
        int64_t bytes;
    } rows[] = {
        {"2", 2 * SECOND, 2 * MIB},
        {"0.5", 500000, MIB / 2},
        {"500ms", 500000, 0},
        {"1.5 s", 1500000, 0},
        {"256MB", 0, 256 * MIB},
        {"1 GiB", 0, GIB},
        {"64kb", 0, 64 * KIB},
        {"0", 0, 0},
        {"-1", 0, 0},
        {"nan", 0, 0},
        {"1e30", 0, 0},
        {"1,5", 0, 0},
        {"", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Phrase phrase = {.text = rows[i].text};
        Error error;
        int64_t us = 0;
        int64_t bytes = 0;
        assert_int_equal(units_parse_time(phrase, LONGEST_TIME_LIMIT, &us, &error),
                         rows[i].us != 0);
        assert_int_equal(units_parse_size(phrase, &bytes, &error), rows[i].bytes != 0);
        assert_int_equal(us, rows[i].us);
        assert_int_equal(bytes, rows[i].bytes);
    }
}

static void figures_are_short_and_exact(void **state) {
    (void)state;
    assert_string_equal(figure_time(420).text, "0.42 ms");
    assert_string_equal(figure_time(100000).text, "100 ms");
    assert_string_equal(figure_time(1500000).text, "1.5 s");
    assert_string_equal(figure_size(256 * MIB).text, "256 MiB");
    assert_string_equal(figure_points(100.0 / 3).text, "33.33");
    assert_string_equal(figure_fixed(INT64_MIN, 0).text, "-9223372036854775808");
    assert_string_equal(figure_fixed(-50, 3).text, "-0.05");
    assert_string_equal(figure_fixed(10000, 2).text, "100");
}

static const Problem *parse(Arena *arena, const char *text) {
    Error error;
    const Problem *problem = problem_parse_description(arena, "p.yaml", slice_of(text), &error);
    if (!problem) {
        fail_msg("%s", error_render(arena, &error));
        abort();
    }
    return problem;
}

static uint64_t counted_in(Arena *arena, const Problem *problem, const char *text) {
    Error error;
    Source source = {"t.in", slice_of(text)};
    const Input *input = input_read(arena, problem->grammar, &source, NULL, &error);
    require(input);
    SubtaskSet members = {0};
    for (size_t i = 0; i < problem->subtask_count; i++) {
        if (!problem->subtasks[i].facts || input_meets(input, problem->subtasks[i].facts)) {
            subtasks_add(&members, i);
        }
    }
    return problem_counted_in(problem, members).words[0];
}

#define SUBTASKS                                                                                   \
    "input: n\nwhere: 1 <= n <= 9\nsubtasks:\n- {points: 1, where: n = 1}\n"                       \
    "- {points: 1, where: n = 2, needs: [1]}\n- {points: 1, where: n = 3, needs: 2}\n"             \
    "- {points: 1, where: n >= 3}\n"

static void membership_follows_facts_and_needs(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const Problem *by_subtask = parse(&arena, SUBTASKS);
    assert_int_equal(counted_in(&arena, by_subtask, "1\n"), 0x7);
    assert_int_equal(counted_in(&arena, by_subtask, "3\n"), 0xc);
}

static void a_fact_split_at_its_commas_is_joined(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const Problem *problem = parse(&arena, "input: N Q\nwhere: 1 <= N, Q <= 9\nsubtasks:\n"
                                           "- points: 1\n  where: [N, Q <= 3]\n- points: 1\n");
    assert_int_equal(counted_in(&arena, problem, "3 3\n"), 0x3);
    assert_int_equal(counted_in(&arena, problem, "4 3\n"), 0x2);
}

static void commands_split_without_a_shell(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Tool tool = {0};
    Error error;
    require(problem_parse_command(&arena, "/", (Phrase){.text = "proc 'a b' \"\" $(x);y"}, &tool,
                                  &error));
    assert_string_equal(tool.arguments[0], "a b");
    assert_string_equal(tool.arguments[1], "");
    assert_string_equal(tool.arguments[2], "$(x);y");
    assert_null(tool.arguments[3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_and_sizes_are_read_as_written),
        cmocka_unit_test(figures_are_short_and_exact),
        cmocka_unit_test(membership_follows_facts_and_needs),
        cmocka_unit_test(a_fact_split_at_its_commas_is_joined),
        cmocka_unit_test(commands_split_without_a_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
