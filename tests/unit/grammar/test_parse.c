// What descriptions mean, and where their errors point.
#include "support.h"

typedef struct {
    const char *input;
    const char *where;
    const char *at; // what the caret stands before
    const char *cause;
    const char *remedy;
} Mistake;

static const Mistake mistakes[] = {
    {"N", "1 <= n <= 5", "n <= 5", "unknown variable `n`", "did you mean `N`?"},
    {"n / a[n]", "1 <= n, a_i <= 5", "a_i", "unknown variable `a_i`", "did you mean `a`?"},
    {"a[n] / n", "1 <= n, a <= 5", "n]", "unknown variable `n`", "before it is used"},
    {"n n", "1 <= n <= 5", "n", "declared twice", "another name"},
    {"n i", "1 <= n <= 5", "i", "reserved", "another name"},
    {"n, m", "1 <= n, m <= 5", ", m", "expected a name", "between spaces"},
    {"n / a[n][n]", "1 <= n, a <= 5", "[n]", "one index", "repeat n: a[m]"},
    {"n / a[n] / b[a]", "1 <= n, a, b <= 5", "a]", "no single value", "a count"},
    {"n / repeat n", "1 <= n <= 5", "", "expected `:`", "repeat n: u v"},
    {"n / loop n: x", "1 <= n, x <= 5", "loop", "only `repeat`", "repeat n: u v"},
    {"op=1 x | op=1 y", "1 <= x, y <= 5", "1 y", "two alternatives", "tag of its own"},
    {"op=1 x | y", "1 <= x, y <= 5", "y", "same tag", "op=1"},
    {"op=1 x | op=2 y", "1 <= x <= y <= 5", "<= y", "different alternatives", "of its own"},
    {"op=ADD | op=DEL", "op = \"AD\"", "\"AD\"", "a value of `op`", "ADD or DEL"},
    {"n", "5 <= n <= 3", "3", "empty range", "lower bound"},
    {"n m", "1 <= n <= 5; 7 <= m <= n", "n", "contradicts", "bounds"},
    {"n / a[n]", "n = 9; 1 <= a <= 5; distinct(a)", "distinct", "contradicts", "bounds"},
    {"n", "1 <= n", "n", "no upper bound", "1 <= n <= 1e9"},
    {"n", "n <= 5", "n", "no lower bound", "1 <= n <= 1e9"},
    {"s", "s in \"a-z\"", "s", "no upper bound", "len(s)"},
    {"n", "n <= 5; 1 <= n <= 1e19", "1e19", "overflows 64 bits", "9.2e18"},
    {"n k", "1 <= n <= 1e9; 1 <= k <= n^3", "k", "within 64 bits", "add a fact"},
    {"n", "1 <= 2*n <= 10^10^10", "^10^10", "overflows 128 bits", "smaller"},
    {"n", "1 <= 2*n <= 1e999999999999", "1e9", "too many digits", "64 bits"},
    {"x", "0 <= x <= 1e18; decimals(x) <= 6", "1e18", "overflows 64 bits", "decimals"},
    {"n", "1 <= n <= 5/0", "/0", "divides by zero", "divisor"},
    {"n", "1 <= n <= 100,000", "000", "separators", "100000"},
    {"n", "1 <= n <= 1,500", ",500", "a comma", "without commas"},
    {"n", "1 <= n <= 100.000", "100.000", "whole number", "decimals(n)"},
    {"n", "1 <= n <= 2.10^5", "^5", "whole numbers", "2*10^5"},
    {"n m", "1 <= n <= 5, 1 <= m <= 5", ", 1", "a comma", "`;`"},
    {"n m", "1 <= m <= 5; 1 <= n <= m, 1 <= m", ", 1", "a comma", "`;`"},
    {"n", "1 <= n <= 5; n", "", "expected a comparison", "quotes"},
    {"n", "1 <= n <= (5", "", "expected `)`", "close"},
    {"n", "1 <= n <= 5 $", "$", "no meaning", "operators"},
    {"n", "1 <= n <= 5; n < i", "< i", "`i` counts nothing", "p[i] < i"},
    {"n", "1 <= n <= 5; sum(n) <= 5", "sum", "only one value", "array"},
    {"n / a[n]", "1 <= n, a <= 5; distict(a)", "distict", "unknown function", "`distinct`"},
    {"n / a[n] / b[n]", "1 <= n, a, b <= 5; a % b = 0", "= 0", "repeat apart", "a[i]"},
    {"s", "1 <= len(s) <= 5", "s)", "not a string", "s in \"a-z\""},
    {"s", "s in \"a-z\"; 1 <= s <= 5", "s <= 5", "is a string", "len(s)"},
    {"s", "s in \"z-a\"", "\"z-a", "range `z-a` is empty", "first or last"},
    {"s", "s in \"a-z", "\"a-z", "never closed", "close it"},
    {"s n", "s in \"a \"; 1 <= n, len(s) <= 5", "s in", "may hold spaces", "line of its own"},
    {"n / repeat n: u v", "2 <= n <= 5; graph(n, u, v, conected)", "conected", "an option",
     "`connected`"},
    {"n / repeat n: u v", "n = 5; tree(n, u, v)", "tree", "contradicts", "bounds"},
    {"n / repeat n: u v", "1 <= n <= 1e5; tree(n, u, v)", "tree", "contradicts", "bounds"},
    {"n / repeat n-2: u v", "1 <= n <= 199; tree(n, u, v)", "tree", "contradicts", "bounds"},
    {"n / c[n]", "n = 5; tree(n, adj=c)", "c)", "not a list of neighbours", "d c[d]"},
};

static Error refusal(Arena *arena, const char *input, const char *where) {
    Description description;
    Error error;
    if (description_parse(arena, "problem.yaml", slice_of(support_yaml(arena, input, where)),
                          &description, &error)) {
        fail_msg("`%s` with `%.200s` was accepted", input, where);
        abort();
    }
    assert_int_equal(error.fault, FAULT_INPUT);
    return error;
}

static void mistakes_get_a_place_a_cause_and_a_remedy(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        SCOPED_ARENA Arena arena = {0};
        const Mistake *mistake = &mistakes[i];
        Error error = refusal(&arena, mistake->input, mistake->where);
        const char *marked = error.excerpt + error.caret;
        if (error.line == 0 ||
            strncmp(marked, mistake->at, mistake->at[0] ? strlen(mistake->at) : 1) != 0) {
            fail_msg("`%s` points at `%s`: %s", mistake->where, marked, error.cause);
        }
        assert_contains(error.cause, mistake->cause);
        assert_contains(error.remedy, mistake->remedy);
    }
}

static const char *repeated(Arena *arena, const char *start, const char *part, size_t times) {
    SCOPED_BUFFER Buffer text = {0};
    buffer_add_text(&text, start);
    buffer_repeat(&text, part, times);
    return arena_copy(arena, buffer_slice(&text));
}

static void runaway_descriptions_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *part;
        size_t times;
        const char *cause;
    } runaways[] = {
        {"(", 50000, "nested"},    {"-", 50000, "nested"},       {"n^", 20000, "nested"},
        {"sum(", 10000, "nested"}, {"n+", 20000, "too long"},    {"n<=", 20000, "facts"},
        {"n,", 20000, "too long"}, {"(", 100000, "longer than"},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(runaways); i++) {
        const char *where = arena_format(
            &arena, "%sn", repeated(&arena, "1 <= ", runaways[i].part, runaways[i].times));
        Error error = refusal(&arena, "n", where);
        assert_contains(error.cause, runaways[i].cause);
    }
    Error error = refusal(
        &arena, arena_format(&arena, "%sn", repeated(&arena, "", "repeat 1:", 5000)), "n = 1");
    assert_contains(error.cause, "within each other");
}

static Digest digest_for(const char *input, const char *where) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, input, where, NULL);
    return region_digest(&region);
}

static void spellings_of_one_fact_mean_the_same(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "−5 ≤ n ≤ 2·10⁵",
        "-5 ⩽ n ⩽ 2 × 10^5",
        "–5\u00a0<=\u00a0n\u202f<= 2*10**5",
        "-5 \\le n \\le 2 \\cdot 10^{5}",
        "n ≥ -5; 200_000 >= n;",
        "-5<=n\n  n<=2E+5",
        "-2^2-1 <= n <= 0.2e6",
        "-9/2 <= n <= 2^2^2*12500",
    };
    Digest plain = digest_for("n", "-5 <= n <= 200000");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!digest_equal(plain, digest_for("n", spellings[i]))) {
            fail_msg("%s", spellings[i]);
        }
    }
    assert_false(digest_equal(plain, digest_for("n", "-5 <= n <= 200001")));
    assert_true(digest_equal(digest_for("s", "s in \"a-c;-\"; len(s) == 3"),
                             digest_for("t", "t ∈ “-;cba”; |t| = 3")));
    assert_true(digest_equal(digest_for("Q / repeat Q: k", "1 <= Q, k <= 9; k != 3"),
                             digest_for("Q / repeat Q:k", "1 <= Q, k <= 9; k ≠ 3")));
    assert_false(
        digest_equal(digest_for("a b", "1 <= a, b <= 9"), digest_for("a / b", "1 <= a, b <= 9")));
}

static void further_facts_and_shapes_are_checked(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Error error;
    Region region =
        support_region(&arena, "n / repeat n-1: u v", "1 <= n <= 100; tree(n, u, v)", "n <= 10");
    assert_null(facts_parse(&arena, region.grammar, region.within,
                            (Where){&(Phrase){.text = "n = 11"}, 1}, &error));
    assert_contains(error.cause, "`n = 11` contradicts");
    assert_null(shapes_parse(&arena, region.grammar,
                             &(ShapeChoice){{.text = "u"}, {.text = "paht"}}, 1, &error));
    assert_contains(error.remedy, "`path`");
    assert_null(shapes_parse(&arena, region.grammar,
                             &(ShapeChoice){{.text = "n"}, {.text = "star"}}, 1, &error));
    assert_contains(error.cause, "does not suit `n`");
    assert_null(shapes_parse(&arena, region.grammar, &(ShapeChoice){{.text = "w"}, {.text = "min"}},
                             1, &error));
    assert_contains(error.cause, "unknown variable `w`");
}

// Narrowing finds this contradiction only after many rounds, which may be those of a subtask.
static void a_slow_contradiction_is_an_error_at_last(void **state) {
    (void)state;
    for (int most = 100; most < 400; most += 20) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        const char *yaml =
            support_yaml(&arena, "a b", arena_format(&arena, "1 <= a < b < a <= %d", most));
        if (description_parse(&arena, "problem.yaml", slice_of(yaml), &description, &error)) {
            Region region = {description.grammar,
                             .within = support_facts(&arena, description.grammar, "")};
            assert_null(input_generate(&arena, &region, &(Recipe){0}, 1, &error));
        }
        assert_contains(error.cause, "a < b < a");
    }
}

static void what_cannot_be_made_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"n / a[n]", "1 <= n, a <= 1e9", "`a` would take a test past the limit"},
        {"n / repeat n: a[n]", "1 <= n, a <= 1e6", "`a` would take a test past the limit"},
        {"s", "s in \"a\"; len(s) <= 1e18", "`s` would take a test past the limit"},
        {"x", "1 <= x <= 1e9; x*x % 4 = 3", "`x*x % 4 = 3`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Error error;
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        assert_null(input_generate(&arena, &region, &(Recipe){0}, 1, &error));
        assert_contains(error.cause, cases[i][2]);
        assert_true(error.line > 0 && error.remedy[0]);
        size_t count = 0;
        assert_null(
            input_generate(&arena, &region, plan_default(&arena, &region, &count), 1, &error));
        assert_contains(error.cause, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_get_a_place_a_cause_and_a_remedy),
        cmocka_unit_test(runaway_descriptions_are_refused),
        cmocka_unit_test(spellings_of_one_fact_mean_the_same),
        cmocka_unit_test(further_facts_and_shapes_are_checked),
        cmocka_unit_test(a_slow_contradiction_is_an_error_at_last),
        cmocka_unit_test(what_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
