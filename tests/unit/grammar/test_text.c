// Facts about strings and grids: patterns, brackets, characters, squares, paths and listed values.
#include "support.h"

#include "generators/random.h"

#include <regex.h>
#include <string.h>

#define GRID "h w / repeat h: g"
#define GRID_FACTS "1 <= h, w <= 20; len(g) = w; "
#define NAMES "n q / s[n] / repeat q: a b"

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

static const char *largest(Arena *arena, const char *input, const char *where, const char *shape,
                           uint64_t seed) {
    Region region = support_region(arena, input, where, NULL);
    return support_text(arena, support_generate(arena, &region, shape, SIZE_LARGEST, seed));
}

static const char *random_pattern(Arena *arena, Random *random, int depth) {
    static const char *const atoms[] = {"a", "b", "c", "[ab]", "[^a]", "."};
    static const char *const repeats[] = {"?", "*", "+", "{2}", "{1,3}", "{2,}"};
    if (depth == 0) {
        return atoms[random_below(random, COUNT_OF(atoms))];
    }
    const char *first = random_pattern(arena, random, depth - 1);
    if (random_below(random, 3) == 0) {
        return arena_format(arena, "(%s)%s", first,
                            repeats[random_below(random, COUNT_OF(repeats))]);
    }
    const char *second = random_pattern(arena, random, depth - 1);
    return arena_format(arena, random_below(random, 3) ? "%s%s" : "(%s|%s)", first, second);
}

static void patterns_agree_with_the_c_library(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        SCOPED_ARENA Arena arena = {0};
        Random random = random_new(seed, 0);
        const char *pattern = random_pattern(&arena, &random, 3);
        regex_t expected;
        assert_int_equal(
            regcomp(&expected, arena_format(&arena, "^(%s)\n$", pattern), REG_EXTENDED | REG_NOSUB),
            0);
        Region region = support_region(
            &arena, "s",
            arena_format(&arena, "s matches \"%s\"; s in \"abc\"; len(s) <= 40", pattern), NULL);
        for (int round = 0; round < 60; round++) {
            char text[10] = {0};
            size_t size = 1 + random_below(&random, 7);
            for (size_t at = 0; at < size; at++) {
                text[at] = (char)('a' + random_below(&random, 3));
            }
            text[size] = '\n';
            Error error;
            assert_int_equal(try_read(&arena, &region, text, &error) != NULL,
                             regexec(&expected, text, 0, NULL, 0) == 0);
        }
        const char *made =
            support_text(&arena, support_generate(&arena, &region, NULL, SIZE_LARGEST, seed));
        assert_int_equal(regexec(&expected, made, 0, NULL, 0), 0);
        regfree(&expected);
    }
}

static void faults_are_pointed_at(void **state) {
    (void)state;
    static const struct {
        const char *input, *where, *text, *cause;
        int line, column;
    } cases[] = {
        {"s", "s matches \"[A-G]b?[0-9]{1,2}\"", "Ab1x\n", "`x` at position 4", 1, 4},
        {"s", "s in {\"ADD\", \"DEL\"}", "AD\n", "`s` is \"AD\"", 1, 1},
        {"s", "s in \"a-z\"; len(s) <= 3; s != \"no\"", "no\n", "`s` is \"no\"", 1, 1},
        {"s", "s in \"()[]\"; len(s) <= 8; brackets(s)", "([)]\n", "another kind", 1, 3},
        {"s", "len(s) <= 8; brackets(s)", "(()(\n", "never closed", 1, 4},
        {"s", "s in \"a-z\"; len(s) <= 8; s[i] != s[i-1]", "abbc\n", "`s[3]` is the character `b`",
         1, 3},
        {"a b", "a, b in \"a-z\"; len(a), len(b) <= 8; a != b", "x x\n", "`a b` is \"x\" \"x\"", 1,
         1},
        {GRID, GRID_FACTS "g in \".x\"; g[h][w] != \"x\"", "2 2\n..\n.x\n", "`g[2][2]` is", 3, 2},
        {GRID, GRID_FACTS "g in \".x\"; count(border(g), \".\") = 1", "3 3\nx.x\nx..\nxxx\n",
         "is 2", 2, 1},
        {GRID, GRID_FACTS "g in \".xSG\"; reaches(g, \"S\", \"G\", wall=\"x\")", "2 2\nGx\nxS\n",
         "no path", 3, 2},
        {NAMES, "a, b in s; n, q <= 5; s in \"a-z\"; len(s) <= 3", "2 1\nx y\nx z\n", "not listed",
         3, 3},
        {NAMES, "n, q <= 5; 1 <= s <= 9; a, b in s; distinct({a, b})", "2 2\n4 7\n4 7\n7 4\n",
         "came before", 4, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i].input, cases[i].where, NULL);
        Error error;
        assert_null(try_read(&arena, &region, cases[i].text, &error));
        assert_contains(error.cause, cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
    }
}

static void mistakes_are_explained(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"s", "s matches \"[a-z\"", "never closed"},
        {"s", "s matches \"a**\"", "nothing here to repeat"},
        {"s", "s matches \"a{3,2}\"", "not a number of repetitions"},
        {"s", "s matches \"a\\b\"", "this escape"},
        {"s", "s matches \"[ab]*a[ab]{40}\"", "too large"},
        {"s", "s matches \"((){9999}){9999}\"", "too large"},
        {"s", "s matches \"a+\"", "no upper bound"},
        {"s", "s matches \"(ab)+\"; len(s) = 5", "contradicts"},
        {"s", "s matches \"a+\"; s matches \"a*b\"; len(s) <= 5", "contradicts"},
        {"s", "s in \"ab\"; len(s) <= 8; s[i] != s[i-1]; count(s, \"a\") = 5", "contradicts"},
        {"s", "brackets(s); len(s) = 5", "contradicts"},
        {"s", "s in \"ab\"; s[1][1] = \"a\"", "not a grid"},
        {GRID, "g in \"ab\"; g[1][1] = \"ab\"", "not one character"},
        {GRID, "g in \"ab\"; reaches(g, \"a\", \"b\", wall=\"a\")", "two roles"},
        {"x n / a[n]", "x in a", "not a list that comes before"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        assert_false(description_parse(&arena, "problem.yaml",
                                       slice_of(support_yaml(&arena, cases[i][0], cases[i][1])),
                                       &description, &error));
        assert_contains(error.cause, cases[i][2]);
    }
}

static void the_largest_test_is_as_large_as_the_facts_allow(void **state) {
    (void)state;
    static const struct {
        const char *input, *where;
        size_t bytes;
    } cases[] = {
        {"s", "s matches \"(abc)+d\"; len(s) <= 5000", 4999 + 1},
        {"s", "s matches \"[a-z]+( [a-z]+)*\"; len(s) <= 5000; count(s, \" \") = 7", 5001},
        {"s", "s in \"a-z\"; len(s) <= 5000; s[i] != s[i-1]", 5001},
        {"s", "s in \"abc\"; len(s) <= 5000; s[i] != s[i-1]; count(s, \"a\") = 2500", 5001},
        {"s", "s in \"a-z\"; len(s) <= 5000; s[i] < s[i+1]", 27},
        {"s", "s in \"()[]\"; len(s) <= 5001; brackets(s)", 5001},
        {"n / s[n]", "n <= 1000; s matches \"[A-J][0-9]\"; distinct(s)", 4 + 300},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        assert_int_equal(strlen(largest(&arena, cases[i].input, cases[i].where, NULL, i)),
                         cases[i].bytes);
    }
}

static void shapes_show(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    assert_string_equal(largest(&arena, "s", "brackets(s); len(s) <= 6", "min", 1), "((()))\n");
    assert_string_equal(largest(&arena, "s", "brackets(s); len(s) <= 6", "max", 1), "()()()\n");
    assert_string_equal(largest(&arena, "s", "s matches \"[b-y][0-9]{2}\"", "min", 1), "b00\n");
    const char *words = largest(&arena, "s[40]", "s in {\"GO\", \"STOP\"}", NULL, 1);
    assert_contains(words, "GO");
    assert_contains(words, "STOP");
    const char *snake = largest(&arena, "repeat 5: g",
                                "g in \".xSG\"; len(g) = 5; count(g, \"S\") = 1; count(g, \"G\") = "
                                "1; reaches(g, \"S\", \"G\", wall=\"x\")",
                                "periodic", 1);
    assert_true(strcmp(snake, "G....\nxxxx.\n.....\n.xxxx\n....S\n") == 0 ||
                strcmp(snake, "Gx...\n.x.x.\n.x.x.\n.x.x.\n...xS\n") == 0);
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"n / s[n]", "1 <= n <= 50; s matches \"[A-G]b?[0-9]{1,2}\"; distinct(s)", NULL},
        {"T / repeat T: n s", "1 <= T <= 9; n <= 50; len(s) = n; s matches \"(ab|c{3})+\"", NULL},
        {"s", "s in \"a-z\"; len(s) <= 50", "s matches \"a.*z\""},
        {"s", "s matches \"0|[1-9][0-9]*\"; len(s) <= 50; count(s, \"7\") <= 1", NULL},
        {"q / repeat q: s x", "1 <= q, x <= 50; s in {\"ADD\", \"QUERY\", \"+\"}", "s != \"+\""},
        {"T / repeat T: n s", "1 <= T <= 9; n <= 50; len(s) = n; s in \"(){}\"; brackets(s)", NULL},
        {"n / s[n]", "1 <= n <= 30; s matches \"a+b\" or s matches \"[0-9]+\"; len(s) <= 9", NULL},
        {"q / repeat q: s x",
         "1 <= q, x <= 50; s in {\"ADD\", \"DEL\", \"TOP10\"}; if s = \"DEL\" then x = 1", NULL},
        {"s", "s in \"ab\"; len(s) <= 30; s[i] != s[i-1] or len(s) = 2", NULL},
        {"s", "s in \"()a\"; len(s) <= 50; brackets(s)", NULL},
        {"s", "s in \"()\"; len(s) <= 50", "brackets(s)"},
        {"s", "s in \"abc\"; len(s) <= 50; s[i] != s[i-1]; s[i] != s[i-2]; s[1] = \"b\"", NULL},
        {"n / s", "s in \"a-z\"; n <= 50; len(s) = n; s[i] = s[n+1-i]", NULL},
        {"s / t", "s, t in \"ab\"; len(s), len(t) <= 50; s[i] != t[i]", NULL},
        {"q / repeat q: a b", "1 <= q <= 50; a, b in \"ab\"; len(a), len(b) <= 2; a != b", NULL},
        {"q / repeat q: a b", "1 <= q <= 50; a in \"a-z\"; len(a) <= 9; a = b", NULL},
        {GRID, GRID_FACTS "g in \".xS\"; count(g, \"S\") <= 1; g[1][1] = \".\"; g[h][w] != \"x\"",
         NULL},
        {GRID " / q / repeat q: r c",
         GRID_FACTS "g in \".x\"; 1 <= q <= 30; 1 <= r <= h; 1 <= c <= w; g[r][c] = \".\"", NULL},
        {GRID,
         GRID_FACTS "h, w >= 3; g in \".xP\"; 1 <= count(g, \"P\") <= 5; count(border(g), \".\") = "
                    "1; count(border(g), \"P\") = 0",
         NULL},
        {GRID,
         GRID_FACTS "g in \".xSG\"; count(g, \"S\") = 1; count(g, \"G\") = 1; reaches(g, \"S\", "
                    "\"G\", wall=\"x\")",
         NULL},
        {GRID, GRID_FACTS "g in \".xSG\"; reaches(g, \"S\", \"G\", wall=\"x\")",
         "count(g, \"x\") <= 9"},
        {NAMES,
         "2 <= n <= 9; 0 <= q <= n*(n-1)/2; s in \"a-z\"; len(s) <= 5; distinct(s); a, b in s; a "
         "!= b; distinct({a, b})",
         NULL},
        {NAMES, "2 <= n <= 9; 1 <= q <= n; 1 <= s <= 1e9; distinct(s); a in s; b in s; a < b",
         NULL},
        {"n / a[n] / q / repeat q: op=1 x | op=2 y", "1 <= n, q <= 30; 1 <= a, y <= 1e9; x in a",
         "y in a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], cases[i][2]);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
    }
}

static ShrinkReply always_fails(void *context, const Input *candidate) {
    (void)context;
    (void)candidate;
    return SHRINK_ACCEPT;
}

static void shrinking_reaches_the_smallest_input(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"s", "s matches \"[b-z]+@[0-9]{2,9}\"; len(s) <= 200", "b@00\n"},
        {"s", "s in \"()[]\"; len(s) <= 200; brackets(s)", "()\n"},
        {"a b", "a in \"a-z\"; len(a) <= 200; a = b", "a a\n"},
        {NAMES, "1 <= n, q <= 50; s in \"a-z\"; len(s) <= 9; distinct(s); a, b in s",
         "1 1\na\na a\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i][0], cases[i][1], NULL);
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
        assert_string_equal(
            support_text(&arena, input_shrink(&arena, &region, input, always_fails, NULL)),
            cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_agree_with_the_c_library),
        cmocka_unit_test(faults_are_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_largest_test_is_as_large_as_the_facts_allow),
        cmocka_unit_test(shapes_show),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(shrinking_reaches_the_smallest_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
