// Validating tests: what is accepted, and where errors point.
#include "support.h"

#define SKILLS "N Q / a[N] / repeat Q: k", "1 <= N, Q <= 4e5; 0 <= a <= 1e9; 1 <= k <= 1e18"
#define PICK                                                                                       \
    "N M / s[N] / repeat M: p", "1 <= M <= N <= 1000; 1 <= s <= 1e6; distinct(s); 1 <= p <= N"
#define MAZE "n / repeat n: d c[d]", "1 <= n <= 100; tree(n, adj=c)"
#define CASES                                                                                      \
    "T / repeat T: [[ N / a[N] ]]", "1 <= T <= 9; 0 <= N; sum(N) <= 4; 1 <= a <= 9; increasing(a)"
#define GRID "h w / repeat h: g", "1 <= h, w <= 9; g in \".#S\"; len(g) = w; count(g, \"S\") = 1"
#define MIXED "q / repeat q: op=ADD x | op=ASK l r", "1 <= q, x <= 9; 1 <= l <= r <= 9"
#define GRAPH "n m / repeat m: u v", "1 <= n, m <= 1e18; graph(n, u, v, "
#define POINT "x", "-10 <= x <= 10; decimals(x) <= 2"

typedef struct {
    const char *input;
    const char *where;
    const char *text;
    size_t line;
    size_t column;
    const char *cause;
} Case;

static const Case invalid[] = {
    {SKILLS, "2 1\n5 -1\n7\n", 2, 3, "`a` is -1, which breaks `0 <= a <= 1e9`"},
    {SKILLS, "1 1\n5\n1000000000000000001\n", 3, 1, "`k` is 1000000000000000001, which breaks"},
    {SKILLS, "1 1\n5\n18446744073709551617\n", 3, 1, "not within 64 bits"},
    {SKILLS, "999999999999 1\n5\n7\n", 1, 1, "breaks `1 <= N, Q <= 4e5`"},
    {SKILLS, "3 1\n5 6\n7\n", 2, 4, "the line ends where `a` (3 of 3) should be"},
    {SKILLS, "1 1\n5 6\n7\n", 2, 3, "the line should end after `a[N]`, but `6` follows"},
    {SKILLS, "1 400000\n5\n7\n", 4, 1, "the file ends where `k` (2 of 400000) should be"},
    {SKILLS, "1 1\n5\n7\n8\n", 4, 1, "the input should end here, but `8` follows"},
    {SKILLS, "1 1\n05\n7\n", 2, 1, "leading zero"},
    {SKILLS, "1 1\n5.0\n7\n", 2, 1, "is `5.0`, which is not a whole number"},
    {SKILLS, "", 1, 1, "the file ends where `N` should be"},
    {PICK, "1 2\n5\n1\n1\n", 1, 3, "`M` is 2 and `N` is 1, which breaks `1 <= M <= N <= 1000`"},
    {PICK, "3 1\n5 6 5\n1\n", 2, 5, "`s` is 5, which came before and so breaks `distinct(s)`"},
    {PICK, "2 2\r\n5 6\r\n1\r\n3\r\n", 4, 1, "`p` is 3 and `N` is 2, which breaks `1 <= p <= N`"},
    {MAZE, "3\n2 2 3\n2 1 3\n2 1 2\n", 3, 5, "closes a cycle"},
    {MAZE, "3\n1 2\n2 1 3\n1 1\n", 4, 3, "tree(n, adj=c)"},
    {MAZE, "2\n1 2\n0\n", 2, 3, "does not list this vertex in return"},
    {MAZE, "4\n1 2\n1 1\n1 4\n1 3\n", 4, 1, "cut off"},
    {MAZE, "2\n1 3\n1 1\n", 2, 3, "`c` is 3 and `n` is 2"},
    {MAZE, "2\n-1\n1 1\n", 2, 1, "`d` is -1, which breaks `d >= 0`"},
    {MAZE, "2\n9223372036854775807 1\n1 1\n", 2, 22, "the line ends"},
    {CASES, "2\n3\n1 2 3\n2\n1 2\n", 4, 1, "`sum(N)` is 5, which breaks `sum(N) <= 4`"},
    {CASES, "2\n1\n9\n2\n4 4\n", 5, 3, "out of order"},
    {GRID, "2 2\nS.\n.x\n", 3, 2, "`g` has the character `x`"},
    {GRID, "2 2\nS.\n...\n", 3, 1, "`len(g)` is 3 and `w` is 2"},
    {GRID, "2 2\nS.\n.S\n", 3, 1, "`count(g, \"S\")` is 2"},
    {MIXED, "2\nADD 1\nDEL 1\n", 3, 1, "is `DEL`, which is not ADD or ASK"},
    {MIXED, "2\nADD 1\nASK 5 4\n", 3, 7, "`r` is 4 and `l` is 5"},
    {GRAPH "simple)", "3 2\n1 2\n2 1\n", 3, 1, "`u v` is 2 1, which repeats an edge"},
    {GRAPH "simple)", "3 1\n2 2\n", 2, 3, "graph(n, u, v, simple)"},
    {GRAPH "connected)", "4 3\n1 2\n2 1\n3 4\n", 4, 1, "not connected"},
    {GRAPH "connected)", "1000000000000 1\n1 2\n", 1, 15, "graph(n, u, v, connected)"},
    {GRAPH "directed, acyclic)", "1000000000000 2\n7 999999999999\n999999999999 7\n", 2, 1,
     "lies on a cycle"},
    {"n / a[n] / b[n]", "1 <= n, a, b <= 9; a != b", "2\n1 5\n9 1\n", 3, 3,
     "`b` is 1, which came before"},
    {"k s", "1 <= k <= 9; s in \"0-9\"; len(s) <= 9; s[k] in \"1-9\"", "2 000\n", 1, 4,
     "`s` has the character `0`, which breaks `s[k] in"},
    {POINT, "1.234\n", 1, 1, "`decimals(x) <= 2`"},
    {POINT, "1,5\n", 1, 1, "is `1,5`"},
    {POINT, "-10.01\n", 1, 1, "`x` is -10.01, which breaks"},
    {"n m / repeat n: repeat m:x", "0 <= n, m, x <= 1e18", "1000000000000000000 0\n", 2, 1,
     "larger than the rest of the file"},
    {"n / a[n] / b[n]", "1 <= n, a, b <= 9; a < b", "2\n1 5\n9 4\n", 3, 3,
     "`b` is 4 and `a` reaches 5"},
};

static const Case blemished[] = {
    {SKILLS, "2 1\r\n5 6\r\n7\r\n", 1, 4, "CRLF"},
    {SKILLS, "2 1\r5 6\r7\r", 1, 4, "CR"},
    {SKILLS, "\ufeff2 1\n5 6\n7\n", 1, 1, "BOM"},
    {SKILLS, "2 1\n5 6 \n7\n", 2, 4, "ends with blanks"},
    {SKILLS, "2 1\n5  6\n7\n", 2, 3, "stray blank"},
    {SKILLS, "2\t1\n 5 6\n7\n", 1, 2, "stray blank"},
    {SKILLS, "2 1\n\n5 6\n7\n", 2, 1, "empty line"},
    {SKILLS, "2 1\n5 6\n7", 3, 2, "newline"},
    {SKILLS, "2 1\n5 6\n7\n\n \n", 4, 1, "blank lines"},
};

static void check_error(const Case *item, const Error *error) {
    if (error->line != item->line || error->column != item->column ||
        !strstr(error->cause, item->cause)) {
        fail_msg("%s gave %zu:%zu: %s", item->text, error->line, error->column, error->cause);
    }
}

static void invalid_tests_get_line_column_value_and_fact(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        SCOPED_ARENA Arena arena = {0};
        Error error = {0};
        Region region = support_region(&arena, invalid[i].input, invalid[i].where, NULL);
        const Input *input = input_read(
            &arena, region.grammar, &(Source){"test.in", slice_of(invalid[i].text)}, NULL, &error);
        check_error(&invalid[i], &error);
        assert_null(input);
    }
}

static void blemishes_are_noted_and_change_nothing(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, SKILLS, NULL);
    Error blemish;
    Error error;
    for (size_t i = 0; i < COUNT_OF(blemished); i++) {
        const Input *input =
            input_read(&arena, region.grammar, &(Source){"test.in", slice_of(blemished[i].text)},
                       &blemish, &error);
        require(input && blemish.fault != FAULT_NONE);
        check_error(&blemished[i], &blemish);
        assert_string_equal(support_text(&arena, input), "2 1\n5 6\n7\n");
    }
    static const char wide[] = "\xff\xfe"
                               "1\0 \0"
                               "1\0\n\0"
                               "5\0\n\0"
                               "7\0\n\0";
    const Input *input = input_read(
        &arena, region.grammar, &(Source){"test.in", {wide, sizeof wide - 1}}, &blemish, &error);
    require(input);
    assert_contains(blemish.cause, "UTF-16");
    assert_string_equal(support_text(&arena, input), "1 1\n5\n7\n");
}

// Long rows take the fast path, and the last few values of a file the careful one.
static void a_fault_is_found_wherever_it_is(void **state) {
    (void)state;
    static const char *const faults[] = {"1000", "-1", "007", "1x",
                                         "99999999999999999999999999999999999"};
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "a[100] / repeat 100: x y", "0 <= a, x, y <= 999", NULL);
    for (size_t place = 0; place < 300; place++) {
        SCOPED_BUFFER Buffer text = {0};
        for (size_t i = 0; i < 300; i++) {
            buffer_format(&text, "%s%c", i == place ? faults[i % COUNT_OF(faults)] : "123",
                          i >= 99 && i % 2 ? '\n' : ' ');
        }
        Error error;
        assert_null(input_read(&arena, region.grammar, &(Source){"test.in", buffer_slice(&text)},
                               NULL, &error));
        assert_int_equal(error.line, place < 100 ? 1 : 2 + (place - 100) / 2);
        assert_int_equal(error.column, 1 + 4 * (place < 100 ? place : place % 2));
    }
}

static void membership_follows_the_facts(void **state) {
    (void)state;
    static const struct {
        const char *facts;
        bool met;
    } cases[] = {
        {"N, Q <= 3", true},
        {"N, Q <= 2", false},
        {"a <= 9", true},
        {"a < 9", false},
        {"sorted(a)", false},
        {"distinct(a)", true},
        {"distinct(k)", false},
        {"a[2] = 9", true},
        {"a[i] < a[i+1]", false},
        {"sum(a) = 15", true},
        {"k > sum(a)", true},
        {"a < k", true},
        {"a*k*k <= 9e36", true},
        {"a*k*k < 9e36", false},
        {"k % 10 = 0", true},
        {"-N/2 = -2", true},
        {"a in {2, 4, 9}", true},
        {"a in {2, 4}", false},
        {"max(a) - min(a) = 7", true},
        {"a >= i", true},
        {"a > i+1", false},
        {"a != k", true},
        {"k != a", true},
        {"a != N", true},
    };
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, SKILLS, NULL);
    const Input *input = support_read(&arena, region.grammar,
                                      "3 2\n2 9 4\n1000000000000000000\n1000000000000000000\n");
    assert_int_equal(input_size(input), 7);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (input_meets(input, support_facts(&arena, region.grammar, cases[i].facts)) !=
            cases[i].met) {
            fail_msg("%s", cases[i].facts);
        }
    }
}

static void facts_hold_within_each_case_and_alternative(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const Grammar *cases = support_region(&arena, CASES, NULL).grammar;
    const Input *input = support_read(&arena, cases, "3\n2\n5 6\n0\n\n2\n1 5\n");
    assert_true(input_meets(input, support_facts(&arena, cases, "distinct(a); sum(a) <= 11")));
    assert_false(input_meets(input, support_facts(&arena, cases, "distinct(N)")));
    const Grammar *mixed = support_region(&arena, MIXED, NULL).grammar;
    input = support_read(&arena, mixed, "3\nASK 2 3\nADD 9\nASK 4 4\n");
    assert_true(input_meets(
        input, support_facts(&arena, mixed, "x = 9; l >= 2; increasing(l); sum(r) = 7")));
    assert_false(input_meets(input, support_facts(&arena, mixed, "op = \"ASK\"")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_tests_get_line_column_value_and_fact),
        cmocka_unit_test(blemishes_are_noted_and_change_nothing),
        cmocka_unit_test(a_fault_is_found_wherever_it_is),
        cmocka_unit_test(membership_follows_the_facts),
        cmocka_unit_test(facts_hold_within_each_case_and_alternative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
