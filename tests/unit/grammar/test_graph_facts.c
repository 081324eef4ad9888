// Degrees, depths, paths, the options `bipartite` and `strong`, matrices and lists of neighbours.
#include "generators/random.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define EDGES "n m / repeat m: u v"
#define TREE "n / repeat n-1: u v"
#define PARENTS "n / p[2..n]"
#define LISTS "n / repeat n: d c[d]"
#define NUMBERS "n / repeat n: g[n]"
#define LETTERS "n / repeat n: g"

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

enum { FEW = 5 };

// What a small directed graph is like, by brute force.
typedef struct {
    bool strong, bipartite, reaches, degree, out_degree, in_degree;
} Truth;

static Truth truth_of(bool edges[FEW][FEW], int n) {
    Truth truth = {true, false, false, true, true, true};
    bool paths[FEW][FEW];
    memcpy(paths, edges, sizeof paths);
    for (int i = 0; i < n * n * n; i++) {
        int via = i / n / n;
        paths[i / n % n][i % n] |= paths[i / n % n][via] && paths[via][i % n];
    }
    for (int a = 0; a < n; a++) {
        int out = 0;
        int in = 0;
        for (int b = 0; b < n; b++) {
            out += edges[a][b];
            in += edges[b][a];
            truth.strong &= a == b || paths[a][b];
        }
        truth.degree &= out + in <= 3;
        truth.out_degree &= out >= 1;
        truth.in_degree &= in == 1;
    }
    for (int sides = 0; sides < 1 << n; sides++) {
        bool fits = true;
        for (int i = 0; i < n * n; i++) {
            fits &= !edges[i / n][i % n] || (sides >> i / n & 1) != (sides >> i % n & 1);
        }
        truth.bipartite |= fits;
    }
    truth.reaches = n == 1 || paths[0][n - 1];
    return truth;
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region =
        support_region(&arena, EDGES, "n <= 5; m <= 25; graph(n, u, v, directed)", NULL);
    static const char *const wheres[] = {"graph(n, u, v, strong)", "graph(n, u, v, bipartite)",
                                         "reaches(1, n)",          "degree(u, v) < 4",
                                         "1 <= degree(u)",         "degree(v) = 1"};
    const Facts *facts[COUNT_OF(wheres)];
    for (size_t i = 0; i < COUNT_OF(wheres); i++) {
        facts[i] = support_facts(&arena, region.grammar, wheres[i]);
    }
    Random random = random_new(1, 0);
    for (int round = 0; round < 2000; round++) {
        int n = (int)random_between(&random, 1, FEW);
        bool edges[FEW][FEW] = {0};
        const char *rows = "";
        int m = 0;
        for (int i = 0; i < n * n; i++) {
            if (random_below(&random, 8) <= (size_t)round % 4) {
                edges[i / n][i % n] = true;
                rows = arena_format(&arena, "%s%d %d\n", rows, i / n + 1, i % n + 1);
                m++;
            }
        }
        const Input *input =
            support_read(&arena, region.grammar, arena_format(&arena, "%d %d\n%s", n, m, rows));
        Truth truth = truth_of(edges, n);
        const bool expected[] = {truth.strong, truth.bipartite,  truth.reaches,
                                 truth.degree, truth.out_degree, truth.in_degree};
        for (size_t i = 0; i < COUNT_OF(wheres); i++) {
            assert_int_equal(input_meets(input, facts[i]), expected[i]);
        }
    }
}

static void faults_are_pointed_at(void **state) {
    (void)state;
    static const struct {
        const char *input, *where, *text, *cause;
        int line, column;
    } cases[] = {
        {TREE, "tree(n, u, v); degree(u, v) <= 2", "4\n1 2\n3 2\n2 4\n",
         "vertex 2 has degree 3, which breaks `degree(u, v) <= 2`", 4, 1},
        {TREE, "degree(u, v) <= 2; tree(n, u, v)", "4\n1 2\n3 2\n2 4\n", "vertex 2 has degree 3", 4,
         1},
        {PARENTS, "tree(n, parent=p); degree(p) <= 2", "4\n1 1 1\n", "vertex 1 has out-degree 3", 2,
         5},
        {PARENTS, "tree(n, parent=p); depth(p) <= 2", "4\n1 2 3\n", "the depth is 3", 2, 5},
        {TREE, "tree(n, u, v); diameter(u, v) <= 2", "4\n1 2\n1 3\n3 4\n",
         "the diameter is 3, from vertex 4 to 2", 2, 1},
        {EDGES, "m <= 9; graph(n, u, v, bipartite)", "3 3\n1 2\n2 3\n1 3\n", "odd length", 4, 1},
        {EDGES, "m <= 9; graph(n, u, v, strong)", "3 3\n1 2\n2 3\n2 1\n", "no way back", 3, 1},
        {EDGES, "m <= 9; graph(n, u, v, directed); reaches(1, n)", "2 1\n2 1\n",
         "no path leads from vertex 1 to 2", 2, 1},
        {LISTS, "graph(n, adj=c, simple)", "3\n1 2\n2 1 3\n0\n", "in return", 3, 5},
        {NUMBERS, "graph(n, matrix=g)", "2\n0 1\n0 0\n", "mirror image", 3, 1},
        {LETTERS, "g in \"01\"; graph(n, matrix=g, simple)", "2\n00\n01\n", "is a loop", 3, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(
            &arena, cases[i].input, arena_format(&arena, "1 <= n <= 9; %s", cases[i].where), NULL);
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
        {EDGES, "graph(n, u, v); degree(u, v)", "expected a comparison"},
        {EDGES, "graph(n, u, v); degree(u, v) <= u", "not one whole number"},
        {EDGES, "degree(u, v) >= 1; graph(n, u, v)", "needs to know the vertices"},
        {EDGES, "graph(n, u, v); depth(u, v) <= 3", "needs a tree"},
        {EDGES, "graph(n, u, v, strong, acyclic)", "cannot be both"},
        {EDGES, "reaches(1, n); graph(n, u, v)", "needs a graph"},
        {EDGES, "graph(n, u, v, reaches(1))", "expected `,`"},
        {EDGES, "graph(n, matrix=u)", "not a matrix"},
        {EDGES, "graph(n, adj=u)", "not a list of neighbours"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        const char *where = arena_format(&arena, "n, m <= 9; %s", cases[i][1]);
        assert_false(description_parse(&arena, "problem.yaml",
                                       slice_of(support_yaml(&arena, cases[i][0], where)),
                                       &description, &error));
        assert_contains(error.cause, cases[i][2]);
    }
}

// Each with the first two numbers of its largest test; 0 where the second is not a size.
static const struct {
    const char *input, *where;
    int64_t n, m;
} descriptions[] = {
    {TREE, "n <= 300; tree(n, u, v); degree(u, v) <= 2", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); degree(u, v) <= 3; u < v", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); degree(u) <= 1; u < v", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); distinct(u); distinct(v)", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); diameter(u, v) <= 5", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); diameter(u, v) = 20; degree(u, v) <= 3", 300, 0},
    {TREE, "n <= 300; tree(n, u, v); 3 <= depth(u, v) <= 4", 300, 0},
    {PARENTS, "n <= 300; tree(n, parent=p); p[i] < i; degree(p) <= 2; depth(p) <= 9", 300, 0},
    {"n / p[n]", "n <= 300; tree(n, parent=p); depth(p) <= 2", 300, 0},
    {LISTS, "n <= 300; tree(n, adj=c); diameter(c) <= 4", 300, 0},
    {EDGES, "n <= 301; m <= 999; graph(n, u, v, simple, connected); degree(u, v) = 3", 300, 450},
    {EDGES, "n <= 300; m <= 450; graph(n, u, v, simple); degree(u, v) >= 3", 300, 450},
    {EDGES, "n <= 20; m <= 999; graph(n, u, v, simple); degree(u, v) <= 17", 20, 170},
    {EDGES, "n <= 300; m <= 999; graph(n, u, v, directed); degree(u) = 1", 300, 300},
    {EDGES, "n <= 99; m <= 999; graph(n, u, v, directed, simple); u < v; degree(u) <= 2", 99, 195},
    {EDGES, "n <= 1e9; m <= 200; graph(n, u, v, bipartite, reaches(1, n)); degree(u, v) <= 2",
     1000000000, 200},
    {EDGES, "n <= 31; m <= 999; graph(n, u, v, bipartite, simple, connected)", 31, 240},
    {EDGES, "n <= 300; m <= 400; graph(n, u, v, strong, simple)", 300, 400},
    {EDGES, "n <= 301; m <= 302; graph(n, u, v, strong, bipartite)", 301, 302},
    {EDGES, "n <= 99; m <= 999; graph(n, u, v, strong); degree(u) <= 2; degree(v) <= 2", 99, 198},
    {EDGES, "n <= 300; m <= 200; graph(n, u, v, directed); u < v; reaches(1, n)", 300, 200},
    {EDGES " / s t", "n, m <= 300; graph(n, u, v, directed, acyclic, from=0, reaches(s, t))", 300,
     300},
    {EDGES, "n <= 40; m <= 999; graph(n, u, v, simple, connected); abs(u-v) <= 3", 40, 114},
    {EDGES, "n <= 40; m <= 999; graph(n, u, v, simple, directed); u < v <= u+2", 40, 77},
    {EDGES, "n <= 99; m <= 120; graph(n, u, v, connected); abs(u-v) <= 5; degree(u, v) <= 4", 99,
     120},
    {"T / repeat T: [[ n m / repeat m: u v ]]",
     "1 <= T <= 9; n <= 30; m <= 50; graph(n, u, v, strong); degree(u, v) <= 5", 9, 30},
    {LISTS, "n <= 40; graph(n, adj=c, simple, connected); increasing(c)", 40, 0},
    {LISTS, "n <= 99; 1 <= d <= 3; graph(n, adj=c, strong)", 99, 0},
    {LISTS, "n <= 99; sum(d) <= 300; graph(n, adj=c, directed, acyclic, simple)", 99, 0},
    {"n m / repeat n: d c[d]", "n, m <= 99; sum(d) = 2*m; graph(n, adj=c, simple, bipartite)", 99,
     99},
    {"T / repeat T: [[ n / repeat n: d c[d] ]]",
     "1 <= T <= 9; n <= 20; graph(n, adj=c, simple, reaches(1, n))", 9, 20},
    {NUMBERS, "n <= 30; graph(n, matrix=g)", 30, 0},
    {NUMBERS, "n <= 30; graph(n, matrix=g, simple, connected, bipartite); degree(g) <= 4", 30, 0},
    {LETTERS, "n <= 15; g in \"01\"; graph(n, matrix=g, strong)", 15, 0},
    {"T / repeat T: [[ n / repeat n: g ]]",
     "1 <= T <= 9; n <= 12; g in \"01\"; graph(n, matrix=g, directed, acyclic); reaches(1, n)", 9,
     12},
};

static void the_largest_test_has_the_full_size(void **state) {
    (void)state;
    static const char *const shapes[] = {NULL, "path", "star", "binary"};
    for (size_t i = 0; i < COUNT_OF(descriptions); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, descriptions[i].input, descriptions[i].where, NULL);
        for (size_t seed = 0; seed < COUNT_OF(shapes); seed++) {
            const Input *input =
                support_generate(&arena, &region, shapes[seed], SIZE_LARGEST, seed);
            long long sizes[2] = {0};
            char *rest = support_text(&arena, input);
            for (size_t k = 0; k < (descriptions[i].m ? 2 : 1); k++) {
                sizes[k] = strtoll(rest, &rest, 10);
            }
            if (sizes[0] != descriptions[i].n || sizes[1] != descriptions[i].m) {
                fail_msg("%s gives %lld %lld", descriptions[i].where, sizes[0], sizes[1]);
            }
        }
    }
}

static void plans_and_samples_are_valid(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(descriptions); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, descriptions[i].input, descriptions[i].where, NULL);
        support_check_plan(&region, false);
        support_check_stress(&region, 8);
    }
}

static void a_later_subtask_has_no_path(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, TREE, "2 <= n <= 200; tree(n, u, v)", NULL);
    const Facts *paths = support_facts(&arena, region.grammar, "degree(u, v) <= 2");
    region.outside = &paths;
    region.outside_count = 1;
    support_check_plan(&region, false);
    assert_false(input_meets(support_generate(&arena, &region, NULL, SIZE_LARGEST, 1), paths));
}

static int64_t distance_to_last(const int64_t *numbers) {
    int64_t distances[201] = {[1] = 1};
    for (int64_t round = 1; !distances[numbers[0]]; round++) {
        for (int64_t i = 1; i <= numbers[1]; i++) {
            if (distances[numbers[2 * i]] == round && !distances[numbers[2 * i + 1]]) {
                distances[numbers[2 * i + 1]] = round + 1;
            }
        }
    }
    return distances[numbers[0]] - 1;
}

static void planted_paths_are_long_and_short(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(
        &arena, EDGES, "n <= 200; m <= 300; graph(n, u, v, directed, reaches(1, n))", NULL);
    size_t count = 0;
    const Input *path = support_generate(&arena, &region, "path", SIZE_LARGEST, 1);
    const Input *star = support_generate(&arena, &region, "star", SIZE_LARGEST, 1);
    assert_true(distance_to_last(support_numbers(&arena, path, &count)) > 50);
    assert_int_equal(distance_to_last(support_numbers(&arena, star, &count)), 1);
}

static ShrinkReply has_four_vertices(void *context, const Input *candidate) {
    (void)context;
    SCOPED_ARENA Arena arena = {0};
    return strtol(support_text(&arena, candidate), NULL, 10) >= 4 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void shrinking_leaves_few_vertices_and_edges(void **state) {
    (void)state;
    static const struct {
        const char *input, *where;
        size_t most_bytes;
    } cases[] = {
        {TREE, "n <= 99; tree(n, u, v); degree(u, v) <= 2", 14},
        {EDGES, "n, m <= 99; graph(n, u, v, strong, simple)", 28},
        {EDGES, "n, m <= 99; graph(n, u, v, bipartite, connected)", 16},
        {EDGES, "n, m <= 99; graph(n, u, v, directed, reaches(1, n))", 16},
        {LISTS, "n <= 30; graph(n, adj=c, simple, connected)", 22},
        {NUMBERS, "n <= 30; graph(n, matrix=g, simple, connected)", 34},
        {LETTERS, "n <= 30; g in \"01\"; graph(n, matrix=g, strong)", 22},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i].input, cases[i].where, NULL);
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
        const char *text =
            support_text(&arena, input_shrink(&arena, &region, input, has_four_vertices, NULL));
        if (strlen(text) > cases[i].most_bytes) {
            fail_msg("%s leaves %s", cases[i].where, text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(faults_are_pointed_at),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_largest_test_has_the_full_size),
        cmocka_unit_test(plans_and_samples_are_valid),
        cmocka_unit_test(a_later_subtask_has_no_path),
        cmocka_unit_test(planted_paths_are_long_and_short),
        cmocka_unit_test(shrinking_leaves_few_vertices_and_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
