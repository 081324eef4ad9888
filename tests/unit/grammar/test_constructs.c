// Constructs and their combinations: whatever is generated, sampled or shrunk is valid.
#include "support.h"

typedef struct {
    const char *input;
    const char *where;
    const char *within;
    const char *outside;
} Case;

#define ARRAY "n / a[n]", "1 <= n <= 300; -1000 <= a <= 1000"
#define QUERIES "n q / a[n] / repeat q: l r", "1 <= n, q <= 200; 1 <= a <= 1e9; 1 <= l <= r <= n"
#define CASES "T / repeat T: [[ N / a[N] ]]", "1 <= T <= 100; 1 <= N; sum(N) <= 2000; 1 <= a <= 1e9"
#define MIXED                                                                                      \
    "n q / repeat q: op=1 p x | op=2 l r",                                                         \
        "1 <= n, q <= 200; 1 <= p <= n; 0 <= x <= 1e9; 1 <= l <= r <= n"
#define EDGES "n / repeat n-1: u v", "1 <= n <= 200; tree(n, u, v)"
#define GRAPH "n m / repeat m: u v w", "1 <= n <= 40; 0 <= m <= 2000; 1 <= w <= 9; "
#define WORD "s", "s in \"a-z\"; len(s) <= 300"

static const Case numbers[] = {
    {"a b", "-2^63 <= a, b <= 2^63-1", NULL, NULL},
    {"a b c", "1 <= a < b < c <= 1e18", NULL, NULL},
    {"a b c", "1 <= a, b, c <= 3; distinct(a, b, c)", NULL, NULL},
    {"a b", "1 <= a, b; a*b <= 1e18", NULL, NULL},
    {"a b", "1 <= a, b <= 1e9; a + b = 1e9", NULL, NULL},
    {"a b", "1 <= b <= 100; 1 <= a <= 1e6; a % b = 0", NULL, NULL},
    {"x y", "|x|, |y| <= 1000; x^2 + y^2 <= 1e6; x != 0", NULL, NULL},
    {"n k", "1 <= n <= 1e5; 10 <= k <= n*(n-1)/2", NULL, NULL},
    {"n / a[2^n]", "0 <= n; 2^n <= 500; a in {1, 5, 9}", NULL, NULL},
    {"n / a[2*n]", "1 <= n <= 100; 1 <= a <= 2n; distinct(a)", NULL, NULL},
    {"h w / repeat h: a[w]", "1 <= h, w; h*w <= 2000; 0 <= a <= 1", NULL, NULL},
    {"n / a[n]", "0 <= n <= 50; n % 2 = 0; a % 3 = 1; 0 <= a <= 100", NULL, NULL},
    {"n / a[n] / k", "1 <= n <= 50; 1 <= a <= k <= 1e6", NULL, NULL},
    {"n q / repeat q: l r", "1 <= n <= 50; 0 <= q <= 50; 1 <= l < r <= n", NULL, NULL},
    {"n / repeat n: x y", "1 <= n <= 9999; 1 <= x, y <= 9; distinct(x, y)", NULL, NULL},
    {"n / repeat n: x y", "1 <= n <= 9999; 1 <= x < y <= 12; distinct(x, y)", NULL, NULL},
    {"n / x[n] / y[n]", "1 <= n <= 50; 1 <= x, y <= 8; distinct(x, y); sorted(x)", "n <= 8", NULL},
    {"n / p[n]", "2 <= n <= 200; permutation(p); p[i] != i", NULL, NULL},
    {"n / repeat n: t x", "1 <= n <= 99; 1 <= t, x <= 1e3; t[i] < t[i+1]; x <= t", NULL, NULL},
    {"n m / a[n] / b[m]", "1 <= n, m <= 50; 1 <= a < b <= 1e3", NULL, NULL},
    {"n / a[n] / b[n]", "1 <= n <= 50; 1 <= a, b <= 1e3; a[i] != b[i]; sum(a) = sum(b)", "n >= 4",
     NULL},
    {"n / repeat n: x y", "1 <= n <= 50; -0.5 <= x < y <= 1e4; decimals(x) <= 3; decimals(y) = 1",
     NULL, NULL},
    {"n / x[n]", "1 <= n <= 50; 0 <= x <= 1; decimals(x) <= 9", "decimals(x) <= 1", NULL},
    {"repeat 3: a[3]", "1 <= a <= 3; distinct(a)", NULL, NULL},
    {"n / repeat n: repeat n:a[n]", "1 <= n <= 8; 0 <= a <= n", NULL, NULL},
    {"n m / a[n] / b[m]", "1 <= n, m <= 50; 1 <= a, b <= 99; a != b", NULL, NULL},
    {"n m / a[n] / b[m]", "1 <= n, m; n + m <= 30; 1 <= a[i] <= i; 1 <= b <= 9", NULL, NULL},
    {"L / s", "1 <= L <= 99; s in \"ab\"; len(s) <= L", NULL, NULL},
    {ARRAY, "sorted(a)", NULL},
    {ARRAY, "decreasing(a); a > 900", NULL},
    {ARRAY, "sum(a) = 0", NULL},
    {ARRAY, "sum(a) >= 1e5", NULL},
    {ARRAY, "a[1] = 0; a[n] = 7", NULL},
    {ARRAY, "abs(a[i] - a[i-1]) <= 1", NULL},
    {ARRAY, "a[i] = a[1]", NULL},
    {ARRAY, "a[i] = a[n+1-i]", NULL},
    {ARRAY, "a[i] = i", NULL},
    {ARRAY, "max(a) = 17; min(a) = -3", NULL},
    {ARRAY, "a >= 1; distinct(a); a % 2 = 0", NULL},
    {QUERIES, "r - l < 5", NULL},
    {QUERIES, "l = 1; r = n", NULL},
    {QUERIES, "n = q", NULL},
    {QUERIES, "n + q <= 150", NULL},
    {QUERIES, "sorted(l); sorted(r)", NULL},
    {QUERIES, "sum(r - l + 1) <= 1000", NULL},
    {QUERIES, "distinct(l, r)", NULL},
};

static const Case layouts[] = {
    {CASES, NULL, NULL},
    {CASES, "N <= 10; distinct(a)", NULL},
    {CASES, "sum(N^2) <= 1e4", NULL},
    {CASES, "sum(sum(a)) <= 1e6", NULL},
    {CASES, "sum(N) = 777; N % 2 = 1; T = 1", NULL},
    {"T / repeat T: [[ k N / a[N] ]]", "1 <= T <= 50; 1 <= k <= N; sum(N) <= 999; 1 <= a <= k",
     NULL, NULL},
    {"T / repeat T: [[ n m / repeat n: g ]]",
     "1 <= T <= 20; 1 <= n, m; sum(n*m) <= 3000; g in \".#S\"; len(g) = m; count(g, \"S\") = 1",
     NULL, NULL},
    {"T / repeat T: [[ n / repeat n: d c[d] ]]",
     "1 <= T <= 20; 1 <= n; sum(n) <= 500; tree(n, adj=c)", NULL, NULL},
    {"T / repeat T: [[ n m / repeat m: u v ]]",
     "1 <= T <= 20; 1 <= n; sum(n) <= 300; sum(m) <= 600; graph(n, u, v, connected, simple)", NULL,
     NULL},
    {"T / repeat T: [[ q / repeat q: op=1 x | op=2 ]]",
     "1 <= T <= 9; 1 <= q; sum(q) <= 999; 1 <= x <= 9", NULL, NULL},
    {MIXED, NULL, NULL},
    {MIXED, "op = 1", NULL},
    {MIXED, "sum(x) = 1000", NULL},
    {"q / repeat q: t=1 k a[k] | t=2", "1 <= q <= 99; 1 <= k; sum(k) <= 500; 1 <= a <= 9", NULL,
     NULL},
    {MIXED, "op[1] = 1; op[q] = 2", NULL},
    {MIXED, "sorted(op); distinct(x)", NULL},
    {"q / repeat q: t=ADD k a[k] | t=\"DEL\" k | t=GET s",
     "1 <= q <= 200; 1 <= k <= 5; 1 <= a <= 9; s in \"xy\"; len(s) <= 4", NULL, NULL},
    {"q / repeat q: t=1 l r x | t=2 l r | t=-1", "1 <= q <= 200; 1 <= l <= r <= 99; 1 <= x <= r",
     "t != 2", NULL},
    {"n / w[n] / repeat n: name age",
     "1 <= n <= 99; w, name in \"a-c\"; len(w), len(name) <= 5; distinct(w); sorted(name); 1 <= "
     "age <= 99",
     NULL, NULL},
    {"n / repeat n: line", "1 <= n <= 20; line in \" a-z.\"; 0 <= len(line) <= 30", NULL, NULL},
    {"s / q / repeat q: l r", "s in \"01\"; len(s) <= 200; 1 <= q <= 99; 1 <= l <= r <= len(s)",
     NULL, NULL},
    {"s / a[len(s)]", "s in \"01\"; len(s) <= 200; 1 <= a <= 9", NULL, NULL},
    {"s / t", "s, t in \"a-z\"; len(s) + len(t) <= 301", "len(s) = len(t)", NULL},
    {WORD, "s[1] in \"x\"; s[len(s)] in \"x-z\"", NULL},
    {"n / repeat n: s", "1 <= n <= 99; s in \"0-9\"; len(s) <= 3; s[1] in \"1-9\"; distinct(s)",
     NULL, NULL},
    {"n / repeat n: s", "1 <= n <= 30; s in \"01\"; len(s) = n; s[i] in \"0\"", NULL, NULL},
    {WORD, "s in \"ab\"; count(s, \"a\") = count(s, \"b\")", NULL},
    {WORD, "count(s, \"aeiou\") = 0; count(s, \"z\") >= 10", NULL},
};

static const Case graphs[] = {
    {EDGES, "u < v", NULL},
    {EDGES, "v = u+1", NULL},
    {EDGES, "u = i+1; v = (i+1)/2", NULL},
    {EDGES, "u = n", NULL},
    {EDGES, "u < v; sorted(u)", NULL},
    {"n / p[2..n]", "1 <= n <= 200; tree(n, parent=p)", "sorted(p)", NULL},
    {"n / p[2..n]", "1 <= n <= 200; tree(n, parent=p)", "distinct(p)", NULL},
    {"n / p[n-1]", "1 <= n <= 200; tree(n, parent=p)", NULL, NULL},
    {"n / p[n]", "1 <= n <= 200; tree(n, parent=p)", NULL, NULL},
    {"n / repeat n: p w", "1 <= n <= 200; tree(n, parent=p); p < i; 1 <= w <= 9", NULL, NULL},
    {"n / p[2..n]", "1 <= n <= 200; 1 <= p[i] < i", "tree(n, parent=p); p[i] >= i - 3", NULL},
    {"n / p[2..n]", "1 <= n <= 200; tree(n, parent=p)", "p = 1", NULL},
    {"n / u[n-1] / v[n-1] / c[n]", "2 <= n <= 200; tree(n, u, v, from=0); 1 <= c <= n", NULL, NULL},
    {"n / repeat n: d c[d]", "1 <= n <= 200; tree(n, adj=c)", "d <= 3; sorted(c)", NULL},
    {GRAPH "graph(n, u, v)", NULL, NULL},
    {GRAPH "graph(n, u, v)", "u != v", NULL},
    {GRAPH "graph(n, u, v, simple)", NULL, NULL},
    {GRAPH "graph(n, u, v, simple)", "u < v", NULL},
    {GRAPH "graph(n, u, v, simple)", "tree(n, u, v)", NULL},
    {GRAPH "graph(n, u, v, simple)", "n = 40; m <= 300; u <= 20 < v", NULL},
    {GRAPH "graph(n, u, v, acyclic)", NULL, NULL},
    {GRAPH "graph(n, u, v, connected)", "m = n", NULL},
    {GRAPH "graph(n, u, v, connected, simple)", "m = n; u = i; v = i % n + 1", NULL},
    {GRAPH "graph(n, u, v, directed, simple)", NULL, NULL},
    {GRAPH "graph(n, u, v, directed, simple)", "u < v", NULL},
    {GRAPH "graph(n, u, v, directed, acyclic)", NULL, NULL},
    {GRAPH "graph(n, u, v, directed, acyclic, simple, connected)", NULL, NULL},
    {GRAPH "graph(n, u, v, directed, acyclic, simple, connected)", "u < v", NULL},
    {GRAPH "graph(n, u, v, directed, simple)", "graph(n, u, v, directed, acyclic)", NULL},
    {GRAPH "1 <= u, v <= n; u != v; distinct(u, v)", NULL, NULL},
    {"n m / repeat m: u v",
     "2 <= n <= 1e18; 1 <= m <= 99; graph(n, u, v, simple, directed, acyclic)", NULL, NULL},
};

static const Case exclusions[] = {
    {ARRAY, NULL, "n < 200"},
    {ARRAY, NULL, "a <= 990"},
    {ARRAY, NULL, "a >= 0; n <= 100"},
    {ARRAY, NULL, "sorted(a)"},
    {ARRAY, NULL, "distinct(a)"},
    {ARRAY, "sorted(a)", "a <= 999"},
    {ARRAY, "n <= 100", "n = 1"},
    {QUERIES, NULL, "n, q <= 100"},
    {QUERIES, NULL, "l = r"},
    {QUERIES, NULL, "l < r"},
    {QUERIES, NULL, "n*q <= 1e4"},
    {CASES, NULL, "N <= 100"},
    {CASES, NULL, "sum(N) <= 500"},
    {CASES, NULL, "a <= 999999990"},
    {MIXED, NULL, "op = 1"},
    {MIXED, NULL, "x <= 999999990"},
    {EDGES, NULL, "v = u+1"},
    {"n / repeat n: d c[d]", "1 <= n <= 200; tree(n, adj=c)", NULL, "d <= 2"},
    {"n / p[2..n]", "1 <= n <= 200; tree(n, parent=p)", NULL, "p = 1"},
    {WORD, NULL, "s in \"a-x\""},
    {GRAPH "graph(n, u, v, connected, simple)", NULL, "m = n-1"},
};

static void run_cases(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        SCOPED_ARENA Arena arena = {0};
        const Case *item = &cases[i];
        print_message("# %s: %s; %s; not %s\n", item->input, item->where,
                      item->within ? item->within : "-", item->outside ? item->outside : "-");
        Region region = support_region(&arena, item->input, item->where, item->within);
        const Facts *outside =
            item->outside ? support_facts(&arena, region.grammar, item->outside) : NULL;
        region.outside = &outside;
        region.outside_count = outside != NULL;
        support_check_plan(&region, false);
        support_check_stress(&region, 100);
    }
}

static void numbers_and_arrays(void **state) {
    (void)state;
    run_cases(numbers, COUNT_OF(numbers));
}

static void cases_alternatives_and_strings(void **state) {
    (void)state;
    run_cases(layouts, COUNT_OF(layouts));
}

static void trees_and_graphs(void **state) {
    (void)state;
    run_cases(graphs, COUNT_OF(graphs));
}

static void regions_outside_other_facts(void **state) {
    (void)state;
    run_cases(exclusions, COUNT_OF(exclusions));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_arrays),
        cmocka_unit_test(cases_alternatives_and_strings),
        cmocka_unit_test(trees_and_graphs),
        cmocka_unit_test(regions_outside_other_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
