// Prefix sums, numbers of different values, counts in rows and columns, one vertex's degree, and
// graphs whose vertices are names.
#include "support.h"

#define ARRAY "n / a[n]"
#define ROWS "n c / repeat n: a b"
#define BANK "n / repeat n: op=\"+\" a | op=\"-\" b"
#define GRID "h w / repeat h: g"
#define SQUARES "1 <= h, w <= 30; len(g) = w; "
#define EDGES "n m / repeat m: u v"
#define TREE "n / repeat n-1: u v"
#define NAMED "n m / s[n] / repeat m: a b"
#define NAMES "1 <= n <= 60; 0 <= m <= 90; s in \"a-z\"; len(s) <= 5; distinct(s); a, b in s; "

static const char *fault_of(Arena *arena, const char *input, const char *where, const char *text) {
    Description description;
    Error error;
    if (!description_parse(arena, "problem.yaml", slice_of(support_yaml(arena, input, where)),
                           &description, &error)) {
        return arena_format(arena, "refused: %s", error.cause);
    }
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, description.grammar, source, NULL, &error)
               ? "none"
               : arena_format(arena, "%zu: %s", (size_t)error.line, error.cause);
}

static void faults_are_found_and_explained(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {ARRAY, "n <= 9; 0 <= prefix_sum(a) <= 5", "3\n5 -5 2\n", "none"},
        {ARRAY, "n <= 9; 0 <= prefix_sum(a) <= 5", "3\n2 -3 2\n", "2: the sum up to term 2 is -1,"},
        {ARRAY, "n <= 9; 0 <= prefix_sum(a) < 5", "3\n2 3 -1\n", "the sum up to term 2 is 5,"},
        {ARRAY, "0 <= n <= 9; 1 <= prefix_sum(a) <= 5", "0\n\n", "none"},
        {ROWS, "n, c <= 9; 0 <= a, b, c <= 9; prefix_sum(a - b) >= -c", "2 1\n0 1\n1 2\n",
         "3: the sum up to term 2 is -2,"},
        {BANK, "n <= 9; 1 <= a, b <= 9; prefix_sum(a - b) >= 0", "3\n+ 4\n- 5\n+ 9\n",
         "3: the sum up to term 2 is -1,"},
        {ARRAY, "n <= 9; 0 <= a <= 9; different(a) <= 2", "3\n4 7 4\n", "none"},
        {ARRAY, "n <= 9; 0 <= a <= 9; different(a) <= 2", "4\n4 7 5 6\n", "`different(a)` is 4,"},
        {ARRAY, "0 <= n <= 9; 0 <= a <= 9; different(a) > 1", "2\n4 4\n", "`different(a)` is 1,"},
        {GRID, SQUARES "g in \".#\"; count(row(g), \"#\") = 1", "2 2\n#.\n#.\n", "none"},
        {GRID, SQUARES "g in \".#\"; count(row(g), \"#\") = 1", "2 2\n#.\n##\n",
         "3: the count in row 2 of `g` is 2,"},
        {GRID, SQUARES "g in \".#\"; 1 <= count(column(g), \"#\")", "2 2\n#.\n#.\n",
         "2: the count in column 2 of `g` is 0,"},
        {"h / repeat h: g", "h, len(g) <= 9; g in \".#\"; count(column(g), \"#\") <= 1",
         "2\n#.\n.\n", "3: `len(g)` is 1, which differs from the first row's"},
        {TREE, "n <= 9; tree(n, u, v); degree(u, v, at=1) = 1", "3\n2 1\n2 3\n", "none"},
        {TREE, "n <= 9; tree(n, u, v); degree(u, v, at=1) = 1", "4\n2 1\n1 3\n3 4\n",
         "3: vertex 1 has degree 2,"},
        {EDGES, "n, m <= 9; graph(n, u, v, directed); 1 <= degree(v, at=n)", "3 1\n3 1\n",
         "vertex 3 has in-degree 0,"},
        {NAMED, NAMES "tree(s, a, b)", "3 2\nx y zz\nzz x\ny x\n", "none"},
        {NAMED, NAMES "tree(s, a, b)", "3 2\nx y zz\nzz x\nx zz\n",
         "4: `a b` is \"x\" \"zz\", which closes a cycle"},
        {NAMED, NAMES "tree(s, a, b)", "3 2\nx y zz\nzz x\nx q\n", "is not listed"},
        {NAMED, NAMES "graph(s, a, b); degree(a, b) <= 1", "3 2\nx y zz\nzz y\ny x\n",
         "vertex 2 has degree 2"},

        {ARRAY, "n <= 9; 0 <= a <= 9; 0 <= n + prefix_sum(a)", "", "must stand alone"},
        {ARRAY, "n <= 9; 0 <= a <= 9; prefix_sum(a) <= a", "", "one whole number"},
        {ARRAY, "n <= 9; 0 <= a <= 9; prefix_sum(a) != 0", "", "a least and a most"},
        {ARRAY, "n <= 9; 0 <= a <= 9; prefix_sum(n) <= 5", "", "has only one value"},
        {ARRAY, "n <= 9; 0 <= a <= 9; decimals(a) <= 1; prefix_sum(a) <= 5", "", "cannot add up"},
        {ARRAY, "n <= 9; 0 <= a <= 9; different(a) = 1 or n = 1", "", "refused"},
        {GRID, SQUARES "g in \"ab\"; different(g) = 1", "", "cannot count the values"},
        {GRID, SQUARES "g in \"ab\"; count(row(h), \"a\") = 1", "", "is not a string"},
        {EDGES, "n, m <= 9; 1 <= u, v <= n; degree(u, at=1) <= 1", "", "needs a graph"},
        {EDGES, "n, m <= 9; graph(n, u, v); degree(u, at=v) <= 1", "", "not one whole number"},
        {NAMED, "n, m <= 9; 1 <= s <= 99; a, b in s; tree(s, a, b)", "", "nor a list"},
        {NAMED, NAMES "graph(s, a, b, transitive)", "", "need vertices that are numbered"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        assert_contains(fault_of(&arena, cases[i][0], cases[i][1], cases[i][2]), cases[i][3]);
    }
}

static ShrinkReply accept_all(void *context, const Input *input) {
    (void)context;
    (void)input;
    return SHRINK_ACCEPT;
}

typedef struct {
    const char *input;
    const char *where;
    const char *within; // a subtask, or null
    int64_t largest;    // the first number of a test at full size
    size_t shrunk;      // the most values that such a test may shrink to
} Format;

static void try_formats(const Format *formats, size_t count) {
    for (const Format *format = formats; format < formats + count; format++) {
        SCOPED_ARENA Arena arena = {0};
        print_message("# %s\n", format->within ? format->within : format->where);
        Region region = support_region(&arena, format->input, format->where, format->within);
        support_check_plan(&region, false);
        support_check_stress(&region, 24);
        const Input *input = NULL;
        for (uint64_t seed = 0; seed < 4; seed++) {
            input = support_generate(&arena, &region, NULL, SIZE_LARGEST, seed);
            assert_int_equal(strtoll(support_text(&arena, input), NULL, 10), format->largest);
        }
        assert_in_range(input_size(input_shrink(&arena, &region, input, accept_all, NULL)), 1,
                        format->shrunk);
    }
}

static void prefix_sums_are_built_at_full_size_and_shrink(void **state) {
    (void)state;
    static const Format formats[] = {
        {ARRAY, "1 <= n <= 500; -1e9 <= a <= 1e9; prefix_sum(a) >= 0", NULL, 500, 2},
        {ARRAY, "1 <= n <= 500; 0 <= prefix_sum(a) <= 100", NULL, 500, 2},
        {ARRAY, "1 <= n <= 500; 1 <= a <= 9; prefix_sum(a) <= 100", NULL, 100, 2},
        {ARRAY, "1 <= n <= 300; a in {-1, 1}; prefix_sum(a) >= 0", "prefix_sum(a) <= 2", 300, 2},
        {ARRAY, "1 <= n <= 300; -9 <= a <= 9; a != 0; 0 <= prefix_sum(a) <= 9", NULL, 300, 2},
        {ARRAY, "1 <= n <= 300; -9 <= a <= 9; prefix_sum(a) >= 0; sum(a) = 0", NULL, 300, 2},
        {ARRAY, "1 <= n <= 300; -999 <= a <= 999; distinct(a); prefix_sum(a) <= 0", NULL, 300, 2},
        {ARRAY, "1 <= n <= 300; -i <= a <= i; -300 <= a <= 300; prefix_sum(a) >= 0", NULL, 300, 2},
        {ROWS, "1 <= n, c <= 300; 0 <= a, b <= c; 0 <= prefix_sum(a - b) <= c", NULL, 300, 4},
        {BANK, "1 <= n <= 300; 1 <= a, b <= 99; prefix_sum(a - b) >= 0", NULL, 300, 4},
        {"t / repeat t: [[ n s / a[n] ]]",
         "1 <= t, n <= 20; 0 <= s <= 50; -20 <= a <= 20; -s <= prefix_sum(a) <= 50 - s", NULL, 20,
         4},
    };
    try_formats(formats, COUNT_OF(formats));
}

static void different_values_are_built_at_full_size_and_shrink(void **state) {
    (void)state;
    static const Format formats[] = {
        {ARRAY, "1 <= n <= 500; 1 <= a <= 1e9", "different(a) <= 2", 500, 2},
        {ARRAY, "1 <= n <= 500; 1 <= a <= 1e4; prime(a); sorted(a); different(a) = 5", NULL, 500,
         6},
        {"n k / a[n]", "1 <= n, k <= 500; 1 <= a <= k; different(a) = k", NULL, 500, 3},
        {"n k / a[n]", "1 <= n, k <= 500; 1 <= a <= 1e9; different(a) = k", NULL, 500, 3},
        {"n k / a[n]", "1 <= n, k <= 500; 1 <= a <= k; different(a) >= 3", NULL, 500, 5},
        {BANK, "1 <= n <= 300; 1 <= a, b <= 99; different(b) <= 3", NULL, 300, 4},
    };
    try_formats(formats, COUNT_OF(formats));
}

static void rows_and_columns_are_built_at_full_size_and_shrink(void **state) {
    (void)state;
    static const Format formats[] = {
        {GRID, SQUARES "g in \".#\"", "2 <= count(row(g), \"#\") <= 3", 30, 4},
        {GRID, SQUARES "g in \".#\"; count(row(g), \"#\") = 1", "count(column(g), \"#\") = 1", 30,
         3},
        {GRID, SQUARES "g in \".#\"; count(row(g), \"#\") = 4; count(column(g), \"#\") = 2", NULL,
         15, 452},
        {GRID, SQUARES "g in \"01\"; count(column(g), \"0\") >= 1; count(column(g), \"1\") >= 1",
         NULL, 30, 4},
        {GRID,
         SQUARES "g in \".AB\"; count(row(g), \"A\") = 1; count(row(g), \"B\") = 1; "
                 "count(column(g), \"A\") <= 1; count(column(g), \"B\") <= 1",
         NULL, 30, 4},
        {"h w k / repeat h: g",
         SQUARES "0 <= k <= 900; g in \".#\"; count(g, \"#\") = k; count(column(g), \"#\") <= 2",
         NULL, 30, 4},
        {GRID,
         SQUARES "g in \".#SG\"; count(g, \"S\") = 1; count(g, \"G\") = 1; "
                 "reaches(g, \"S\", \"G\", wall=\"#\"); count(row(g), \"#\") <= 3",
         NULL, 30, 6},
    };
    try_formats(formats, COUNT_OF(formats));
}

static void the_degree_of_a_vertex_is_built_at_full_size_and_shrinks(void **state) {
    (void)state;
    static const Format formats[] = {
        {TREE, "1 <= n <= 200; tree(n, u, v)", "degree(u, v, at=1) = 1", 200, 3},
        {TREE, "1 <= n <= 200; tree(n, u, v); degree(u, v, at=n) = 3", NULL, 200, 7},
        {TREE, "1 <= n <= 200; tree(n, u, v); u < v; degree(u, v, at=1) = n-1", NULL, 200, 3},
        {"n / p[2..n]", "1 <= n <= 200; tree(n, parent=p); degree(p, at=1) = 2", NULL, 200, 3},
        {"n / repeat n: d c[d]", "1 <= n <= 99; tree(n, adj=c); degree(c, at=2) = 3", NULL, 99, 11},
        {"n / repeat n: d c[d]", "1 <= n <= 40; sum(d) <= 99; graph(n, adj=c, directed, simple)",
         "degree(c, at=1) = 0", 40, 2},
        {"n / repeat n: d (c w)[d]",
         "1 <= n <= 99; d <= 20; sum(d) <= 150; 1 <= w <= 20; sum(w) <= 20; graph(n, adj=c, "
         "directed, simple)",
         "degree(c, at=1) = 0", 99, 2},
        {"n / repeat n: g", "1 <= n <= 30; g in \"01\"; graph(n, matrix=g, simple)",
         "degree(g, at=1) <= 2", 30, 2},
        {EDGES, "n <= 60; m <= 200; graph(n, u, v, connected, simple); degree(u, v, at=1) <= 2",
         NULL, 60, 2},
        {EDGES, "n <= 60; m <= 200; graph(n, u, v, simple); degree(u, v, at=n) = n-1", NULL, 60, 2},
        {EDGES, "n <= 99; m <= 200; graph(n, u, v, strong); degree(v, at=1) = 1", NULL, 99, 6},
        {EDGES " / s t",
         "2 <= n <= 60; m <= 200; s != t; graph(n, u, v, directed, simple, reaches(s, t)); "
         "degree(v, at=s) = 0; degree(u, at=t) = 0",
         NULL, 60, 6},
        {EDGES, "n <= 60; m <= 200; graph(n, u, v, directed, acyclic); degree(v, at=1) >= 2", NULL,
         60, 6},
    };
    try_formats(formats, COUNT_OF(formats));
}

static void graphs_of_names_are_built_at_full_size_and_shrink(void **state) {
    (void)state;
    static const Format formats[] = {
        {NAMED, NAMES "a != b", "tree(s, a, b)", 60, 3},
        {NAMED, NAMES "graph(s, a, b, connected, simple)", "degree(a, b) <= 2", 60, 3},
        {NAMED, NAMES "tree(s, a, b)", "depth(a, b) <= 3; degree(a, b, at=1) >= 2", 60, 12},
        {NAMED, NAMES "graph(s, a, b, directed, simple, reaches(1, n))", NULL, 60, 3},
        {NAMED, NAMES "graph(s, a, b, directed)", "graph(s, a, b, directed, acyclic)", 60, 3},
        {"n / repeat n: s w / repeat n-1: a b",
         "1 <= n <= 200; 1 <= s, w <= 1e9; distinct(s); a, b in s; tree(s, a, b)", NULL, 200, 3},
        {"t / repeat t: [[ " NAMED " ]]", "1 <= t <= 5; " NAMES "graph(s, a, b, strong, simple)",
         NULL, 5, 4},
    };
    try_formats(formats, COUNT_OF(formats));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_are_found_and_explained),
        cmocka_unit_test(prefix_sums_are_built_at_full_size_and_shrink),
        cmocka_unit_test(different_values_are_built_at_full_size_and_shrink),
        cmocka_unit_test(rows_and_columns_are_built_at_full_size_and_shrink),
        cmocka_unit_test(the_degree_of_a_vertex_is_built_at_full_size_and_shrinks),
        cmocka_unit_test(graphs_of_names_are_built_at_full_size_and_shrink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
