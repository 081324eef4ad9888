// The graph options `transitive` and `unicyclic`.
#include "support.h"

#define EDGES "n m / repeat m: u v"

static const char *fault_of(Arena *arena, const char *option, const char *text) {
    Region region = support_region(
        arena, EDGES, arena_format(arena, "n <= 9; 0 <= m <= 9; graph(n, u, v, %s)", option), NULL);
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    Error error;
    return input_read(arena, region.grammar, source, NULL, &error)
               ? "none"
               : arena_string(arena, error.cause);
}

static void components_are_checked(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"transitive", "6 4\n1 2\n4 5\n3 1\n2 3\n", "none"},
        {"transitive", "6 3\n4 5\n1 2\n2 3\n", "`u v` is 1 2, which is in a component that is not"},
        {"transitive", "3 3\n1 2\n2 3\n2 1\n", "repeats an edge"},
        {"unicyclic", "4 4\n1 2\n2 1\n3 3\n4 3\n", "none"},
        {"unicyclic", "4 4\n3 4\n1 2\n2 1\n1 2\n", "more than one cycle"},
        {"unicyclic", "4 3\n1 2\n2 3\n3 1\n", "`m` is 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        assert_contains(fault_of(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    }
}

static ShrinkReply has_three_edges(void *context, const Input *input) {
    size_t count = 0;
    return support_numbers(context, input, &count)[1] >= 3 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void graphs_are_built_at_every_size_and_shrink(void **state) {
    (void)state;
    static const struct {
        const char *where;
        int64_t most_edges;
    } cases[] = {
        {"n <= 200; 0 <= m <= 250; graph(n, u, v, transitive)", 250},
        {"n <= 8; 0 <= m <= 12; graph(n, u, v, transitive, from=0); u < v", 12},
        {"n <= 9; 0 <= m <= 99; graph(n, u, v, transitive, connected)", 36},
        {"2 <= n <= 99; m <= 99; graph(n, u, v, unicyclic); u != v", 99},
        {"n <= 99; m <= 99; graph(n, u, v, unicyclic, simple, connected)", 99},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, EDGES, cases[i].where, NULL);
        support_check_plan(&region, false);
        support_check_stress(&region, 20);
        const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
        size_t count = 0;
        assert_int_equal(support_numbers(&arena, input, &count)[1], cases[i].most_edges);
        input = input_shrink(&arena, &region, input, has_three_edges, &arena);
        assert_in_range(support_numbers(&arena, input, &count)[1], 3, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_are_checked),
        cmocka_unit_test(graphs_are_built_at_every_size_and_shrink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
