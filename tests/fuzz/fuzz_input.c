// Feeds the validator a test. The first byte picks a description, and the rest is the file.
// Whatever is accepted must print as a clean test that reads back as itself.
#include "grammar/input.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_ITEMS = 3 };

// The facts, and then the items. The names `cases` and `words` are hidden counts.
static const char *const descriptions[][1 + MOST_ITEMS] = {
    {"0 <= N, Q <= 1e18; -2^63 <= a < 2^63; 1 <= k <= 1e18", "N Q", "a[N]", "repeat Q: k"},
    {"1 <= M <= N <= 1e9; 1 <= s <= 99; distinct(s); 1 <= p <= N", "N M", "s[N]", "repeat M: p"},
    {"1 <= n <= 1e18; tree(n, adj=c)", "n", "repeat n: d c[d]"},
    {"1 <= n <= 1e18; tree(n, u, v)", "n", "repeat n-1: u v"},
    {"1 <= n <= 1e18; tree(n, parent=p); tree(n, parent=q, from=0)", "n", "p[2..n]", "q[n]"},
    {"1 <= n, m <= 1e18; graph(n, u, v, directed, acyclic, simple)", "n m", "repeat m: u v"},
    {"1 <= n, m <= 1e18; graph(n, u, v, connected)", "n m", "repeat m: u v"},
    {"n, m <= 1e18; graph(n, u, v, bipartite, reaches(1, n)); degree(u) <= 2", "n m",
     "repeat m: u v"},
    {"n, m <= 1e18; graph(n, u, v, strong); degree(u, v) >= 2", "n m", "repeat m: u v"},
    {"n <= 99; tree(n, parent=p); depth(p) <= 3; diameter(p) <= 4", "n", "p[n]"},
    {"n, d <= 99; graph(n, adj=c, connected)", "n", "repeat n: d c[d]"},
    {"n <= 99; g in \"01\"; graph(n, matrix=g, acyclic)", "n", "repeat n: g"},
    {"0 <= h, w <= 1e9; g in \".#S\"; len(g) = w; count(g, \"S\") <= 1", "h w", "repeat h: g"},
    {"0 <= q <= 1e9; 0 <= k, a <= 9; sorted(a); s in \" a-z\"; 0 <= len(s) <= k", "q",
     "repeat q: t=A k a[k] | t=B k s | t=C"},
    {"0 <= n <= 1e9; -9e9 <= x < y <= 9e9; decimals(x) <= 9; decimals(y) = 2", "n",
     "repeat n: x y"},
    {"0 <= T <= 1e18; 0 <= n; sum(n) <= 1e18; 0 <= a <= sum(n); a[i-1] != a[i]", "T",
     "repeat T: n a[n]"},
    {"0 <= n, m, x <= 1e18; w in \"ab\"; len(w) <= 3; increasing(w)", "n m",
     "repeat n: repeat m: x", "w[m]"},
    {"0 <= n <= 1e9; h < 24; m < 60; width(h, m) = 2; -9 <= x <= y <= 9", "n (x y)[n]", "\"\"",
     "repeat n: h ~ \":\" ~ m"},
    {"0 <= cases, words <= 1e9; -9 <= a, b <= 9", "repeat cases: a[words] \"->\" b", "0 0"},
    {"0 <= cases, words <= 1e9; 0 <= a, x <= 99", "repeat cases: t=A ~ x | t=B a[words, \",\"]"},
};

static const Grammar *parse(Arena *arena, const char *const *description) {
    Item items[MOST_ITEMS] = {0};
    size_t count = 0;
    for (; count < MOST_ITEMS && description[1 + count]; count++) {
        items[count].line.text = description[1 + count];
    }
    Phrase hidden = {.text = strstr(description[0], "cases") ? "cases, words" : ""};
    Error error;
    return grammar_parse(arena, items, count, (Hidden){&hidden, 1},
                         (Where){&(Phrase){.text = description[0]}, 1}, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    SCOPED_ARENA Arena arena = {0};
    const Grammar *grammar = parse(&arena, descriptions[data[0] % COUNT_OF(descriptions)]);
    if (!grammar) {
        abort();
    }
    Error blemish;
    Error error = {0};
    Source source = {"test.in", {(const char *)data + 1, size - 1}};
    const Input *input = input_read(&arena, grammar, &source, &blemish, &error);
    if (!input) {
        if (error.line == 0 || !error.cause[0]) {
            abort();
        }
        return 0;
    }
    SCOPED_BUFFER Buffer clean = {0};
    SCOPED_BUFFER Buffer again = {0};
    input_print(input, &clean);
    Source printed = {"clean.in", buffer_slice(&clean)};
    input = input_read(&arena, grammar, &printed, &blemish, &error);
    if (!input || blemish.fault != FAULT_NONE) {
        abort();
    }
    input_print(input, &again);
    if (!slice_equal(printed.text, buffer_slice(&again))) {
        abort();
    }
    return 0;
}
