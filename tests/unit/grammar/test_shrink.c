// Shrinking reaches the small input that explains a failure, in few runs.
#include "support.h"

typedef bool Fails(const int64_t *numbers, size_t count, const char *text);

typedef struct {
    Fails *fails;
    size_t runs;
} Oracle;

static ShrinkReply ask(void *context, const Input *candidate) {
    Oracle *oracle = context;
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    const int64_t *numbers = support_numbers(&arena, candidate, &count);
    oracle->runs++;
    return oracle->fails(numbers, count, support_text(&arena, candidate)) ? SHRINK_ACCEPT
                                                                          : SHRINK_REJECT;
}

// Shrinks the largest input, in the first seed that fails, and returns the text.
static const char *shrink(Arena *arena, const Region *region, Fails *fails, size_t most_runs) {
    Oracle oracle = {fails, 0};
    const Input *input = NULL;
    for (uint64_t seed = 1; !input || ask(&oracle, input) != SHRINK_ACCEPT; seed++) {
        require(seed < 50);
        input = support_generate(arena, region, NULL, SIZE_LARGEST, seed);
    }
    input = input_shrink(arena, region, input, ask, &oracle);
    support_check(region, input);
    assert_int_equal(ask(&oracle, input), SHRINK_ACCEPT);
    print_message("# %zu runs\n", oracle.runs);
    assert_in_range(oracle.runs, 1, most_runs);
    return support_text(arena, input);
}

static void expect(const char *input, const char *where, Fails *fails, size_t most_runs,
                   const char *expected) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, input, where, NULL);
    assert_string_equal(shrink(&arena, &region, fails, most_runs), expected);
}

#define FAILS(name)                                                                                \
    static bool name(const int64_t *numbers __attribute__((unused)),                               \
                     size_t count __attribute__((unused)),                                         \
                     const char *text __attribute__((unused)))

FAILS(sum_overflows) {
    int64_t sum = 0;
    for (int64_t i = 0; i < numbers[0]; i++) {
        sum += numbers[2 + i];
    }
    return sum > INT32_MAX;
}

static void a_maximal_array_shrinks_in_a_few_hundred_runs(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "N Q / a[N] / repeat Q: k",
                                   "1 <= N, Q <= 4e5; 0 <= a <= 1e9; 1 <= k <= 1e18", NULL);
    size_t count = 0;
    const int64_t *numbers = support_numbers(
        &arena, support_read(&arena, region.grammar, shrink(&arena, &region, sum_overflows, 400)),
        &count);
    assert_in_range(count, 6, 8);
    assert_int_equal(numbers[count - 1], 1);
}

// A player who is asked about has two earlier players above.
FAILS(asks_for_third_place) {
    for (int64_t query = 0; query < numbers[1]; query++) {
        const int64_t *score = numbers + 1 + numbers[2 + numbers[0] + query];
        int above = 0;
        for (const int64_t *other = numbers + 2; other < score && above < 2; other++) {
            above += *other > *score;
        }
        if (above == 2) {
            return true;
        }
    }
    return false;
}

static void indices_follow_their_elements(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region =
        support_region(&arena, "N M / s[N] / repeat M: p",
                       "1 <= M <= N <= 32676; 1 <= s <= 1e6; distinct(s); 1 <= p <= N", NULL);
    const char *text = shrink(&arena, &region, asks_for_third_place, 300);
    assert_true(strcmp(text, "3 1\n2 3 1\n3\n") == 0 || strcmp(text, "3 1\n3 2 1\n3\n") == 0);
}

FAILS(has_a_vertex_of_degree_three) {
    SCOPED_ARENA Arena arena = {0};
    int *degrees = ARENA_NEW(&arena, int, (size_t)numbers[0] + 1);
    bool found = false;
    for (size_t i = count - 2 * (size_t)(numbers[0] - 1); i < count; i++) {
        found |= ++degrees[numbers[i]] >= 3;
    }
    return found;
}

FAILS(has_a_list_of_three) {
    for (size_t i = 1; i < count; i += 1 + (size_t)numbers[i]) {
        if (numbers[i] >= 3) {
            return true;
        }
    }
    return false;
}

FAILS(has_depth_three) {
    for (size_t vertex = 2; vertex <= count; vertex++) {
        int64_t parent = numbers[vertex - 1];
        if (parent > 1 && numbers[parent - 1] > 1) {
            return true;
        }
    }
    return false;
}

FAILS(has_more_edges_than_a_tree) {
    return numbers[1] >= numbers[0];
}

static void trees_and_graphs_contract(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region edges =
        support_region(&arena, "n / repeat n-1: u v", "1 <= n <= 1e4; tree(n, u, v)", NULL);
    assert_int_equal(strlen(shrink(&arena, &edges, has_a_vertex_of_degree_three, 200)),
                     strlen("4\n1 2\n1 3\n1 4\n"));
    Region lists =
        support_region(&arena, "n / repeat n: d c[d]", "1 <= n <= 1e4; tree(n, adj=c)", NULL);
    assert_int_equal(strlen(shrink(&arena, &lists, has_a_list_of_three, 200)),
                     strlen("4\n1 4\n1 4\n1 4\n3 1 2 3\n"));
    Region graph =
        support_region(&arena, "n m / repeat m: u v",
                       "1 <= n <= 1000; m <= 5000; graph(n, u, v, connected, simple)", NULL);
    assert_memory_equal(shrink(&arena, &graph, has_more_edges_than_a_tree, 200), "3 3\n", 4);
    expect("n / p[2..n]", "1 <= n <= 1e4; tree(n, parent=p)", has_depth_three, 200, "4\n1 2 3\n");
}

FAILS(has_two_free_squares_in_a_row) {
    return strstr(text, "..") != NULL;
}

FAILS(has_a_double_letter) {
    for (; text[1]; text++) {
        if (text[0] == text[1]) {
            return true;
        }
    }
    return false;
}

FAILS(has_a_large_value) {
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] >= 999000) {
            return true;
        }
    }
    return false;
}

FAILS(asks_after_adding) {
    const char *add = strstr(text, "ADD");
    return add && strstr(add, "ASK");
}

FAILS(has_a_descent) {
    for (size_t i = 2; i < count; i++) {
        if (numbers[i - 1] > numbers[i] + 1) {
            return true;
        }
    }
    return false;
}

static void other_constructs_shrink(void **state) {
    (void)state;
    expect("h w / repeat h: g", "1 <= h, w <= 200; g in \".#\"; len(g) = w",
           has_two_free_squares_in_a_row, 100, "1 2\n..\n");
    expect("s", "s in \"a-z\"; len(s) <= 1e5", has_a_double_letter, 100, "aa\n");
    expect("T / repeat T: [[ N / a[N] ]]", "1 <= T <= 1e3; 1 <= N; sum(N) <= 2e4; 1 <= a <= 1e6",
           has_a_large_value, 150, "1\n1\n999000\n");
    expect("n q / repeat q: op=ADD p | op=ASK l r",
           "1 <= n, q <= 1e4; 1 <= p <= n; 1 <= l < r <= n", asks_after_adding, 150,
           "2 2\nADD 1\nASK 1 2\n");
    expect("n / a[n]", "2 <= n <= 1e4; n % 2 = 0; sorted(a); -1e6 <= a <= 1e6", has_a_large_value,
           200, "2\n0 999000\n");
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / p[n]", "1 <= n <= 1e4; permutation(p)", NULL);
    assert_memory_equal(shrink(&arena, &region, has_a_descent, 150), "3\n", 2);
}

FAILS(always) {
    return true;
}

static void shrinking_stays_in_the_region(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / a[n]", "1 <= n <= 1e4; 1 <= a <= 1e6", "a >= 7");
    const Facts *outside = support_facts(&arena, region.grammar, "n < 5");
    region.outside = &outside;
    region.outside_count = 1;
    assert_string_equal(shrink(&arena, &region, always, 50), "5\n7 7 7 7 7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_maximal_array_shrinks_in_a_few_hundred_runs),
        cmocka_unit_test(indices_follow_their_elements),
        cmocka_unit_test(trees_and_graphs_contract),
        cmocka_unit_test(other_constructs_shrink),
        cmocka_unit_test(shrinking_stays_in_the_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
