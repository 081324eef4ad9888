// Formulas give what the manual says, and a drawn recipe prints as an entry that gives its input.
#include "base/file.h"
#include "base/path.h"
#include "config.h"
#include "grammar/recipes.h"
#include "support.h"

#include <stdlib.h>

static const char *generated(Arena *arena, const char *input, const char *where,
                             const char *shape) {
    Region region = support_region(arena, input, where, NULL);
    return support_text(arena, support_generate(arena, &region, shape, SIZE_LARGEST, 1));
}

static void formulas_give_their_values(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"index", "1 2 3 4 5 6 7 8"},
        {"index zigzag low step 7", "1 50 8 43 15 36 22 29"},
        {"index fold high", "97 98 99 100 100 99 98 97"},
        {"index divide 2 spread", "1 1 34 34 67 67 100 100"},
        {"index reverse modulo 3 around 50", "50 49 51 50 49 51 50 49"},
        {"index step 40", "1 41 81 1 41 81 1 41"},
        {"index width 2", "1 1 1 1 2 2 2 2"},
        {"values 5 9 plus 1", "6 10 6 10 6 10 6 10"},
        {"values -9223372036854775808 500 plus -1", "1 100 1 100 1 100 1 100"},
        {"max then index", "100 100 100 100 1 2 3 4"},
        {"index alternating min", "1 1 2 1 3 1 4 1"},
        {"max low width 3", "3 3 3 3 3 3 3 3"},
        {"like n plus -1", "7 7 7 7 7 7 7 7"},
        {"zigzag", "1 100 15 85 29 71 43 57"},
        {"organ-pipe", "1 29 57 85 100 71 43 15"},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(generated(&arena, "n / a[n]", "1 <= n <= 8; 1 <= a <= 100",
                                      arena_format(&arena, "{a: %s}", cases[i][0])),
                            arena_format(&arena, "8\n%s\n", cases[i][1]));
    }
}

static void formulas_give_their_text(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"thue-morse letters \"ab\"", "abbabaabbaaba"},
        {"fibonacci low width 2", "abaababaabaab"},
        {"text \"xy\" then max", "xyxyxyxzzzzzz"},
        {"index fold", "abcdefgfedcba"},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(generated(&arena, "s", "s in \"a-z\"; 1 <= len(s) <= 13",
                                      arena_format(&arena, "{s: '%s'}", cases[i][0])),
                            arena_format(&arena, "%s\n", cases[i][1]));
    }
}

static void formulas_give_way_to_facts(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    assert_string_equal(generated(&arena, "n / a[n] / b[n]",
                                  "1 <= n <= 6; 1 <= a, b <= n; distinct(a); b <= 4",
                                  "{a: index fold, b: like a reverse}"),
                        "6\n1 3 5 6 4 2\n2 4 4 4 3 1\n");
}

static void families_of_edges_have_their_own_weights(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n m / repeat m: u v w",
                                   "1 <= n <= 100; 0 <= m <= 200; 1 <= w <= 9; "
                                   "graph(n, u, v, simple, connected)",
                                   NULL);
    size_t count = 0;
    const int64_t *numbers = support_numbers(
        &arena,
        support_generate(&arena, &region, "{u: grid unshuffled, w: min across values 5 across max}",
                         SIZE_LARGEST, 1),
        &count);
    size_t edges_of_weight[10] = {0};
    for (size_t i = 2; i < count; i += 3) {
        int64_t weight = numbers[i + 2];
        edges_of_weight[weight]++;
        assert_true(weight == 9 || numbers[i + 1] - numbers[i] == (weight == 1 ? 1 : 10));
    }
    assert_int_equal(edges_of_weight[1], 90);
    assert_int_equal(edges_of_weight[5], 90);
    assert_int_equal(edges_of_weight[9], 20);
}

static void a_cap_bounds_each_size(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / a[n]", "1 <= n <= 1e5; 1 <= a <= 9", NULL);
    for (size_t cap = 1; cap < 2000; cap *= 3) {
        Error error;
        const Input *input = input_generate(&arena, &region, &(Recipe){.size_cap = cap}, 1, &error);
        require(input);
        size_t count = 0;
        assert_in_range(support_numbers(&arena, input, &count)[0], cap - cap / 100, cap);
    }
}

static void bad_formulas_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{a: indx}", "unknown shape `indx`"},
        {"{a: index step}", "expected a whole number"},
        {"{a: index divide 0}", "expected a whole number"},
        {"{a: index low high}", "unexpected `high`"},
        {"{a: index fold fold fold fold}", "at most 3 maps"},
        {"{a: min then min then min then min}", "at most 3 segments"},
        {"{a: min then max alternating min}", "do not go together"},
        {"{a: like z}", "needs a variable"},
        {"{n: like a}", "does not suit `n`"},
        {"{a: 'text \"ab\"'}", "does not suit `a`"},
        {"{a: 'text \"ab'}", "double quotes"},
        {"{a: index unshuffled}", "does not suit `a`"},
        {"index fold", "only a named shape"},
    };
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, "n / a[n]", "1 <= n <= 8; 1 <= a <= 100", NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        const Node *node = yaml_parse(&arena, "shape", slice_of(cases[i][0]), &error);
        require(node);
        assert_null(description_shapes(&arena, region.grammar, node, &error));
        assert_contains(error.cause, cases[i][1]);
    }
}

// False if the generator gives up on the recipe.
static bool check_round_trip(const Region *region, Recipe recipe, uint64_t seed) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer entry = {0};
    Error error;
    recipe_print(region->grammar, &recipe, seed, &entry);
    const Node *keys = yaml_parse(&arena, "entry", buffer_slice(&entry), &error);
    const Node *shape = keys ? node_get(keys, "shape") : NULL;
    Recipe read = {.shapes =
                       shape ? description_shapes(&arena, region->grammar, shape, &error) : NULL};
    if (!keys || (shape && !read.shapes)) {
        fail_msg("%s%s", buffer_string(&entry), error_render(&arena, &error));
    }
    read.size_cap = strtoull(node_get(keys, "size")->phrase.text, NULL, 10);
    const Input *input = input_generate(&arena, region, &recipe, seed, &error);
    if (!input) {
        print_message("# gave up on %s", buffer_string(&entry));
        return false;
    }
    support_check(region, input);
    const Input *again = input_generate(
        &arena, region, &read, strtoull(node_get(keys, "seed")->phrase.text, NULL, 10), &error);
    require(again);
    assert_string_equal(support_text(&arena, input), support_text(&arena, again));
    return true;
}

enum { DRAWS = 12 };

// Returns how many of the recipes gave an input.
static size_t check_format(const char *path, uint64_t first_seed) {
    static const int64_t numbers[] = {0, 3, 17, 1000, 1000000007, INT64_MAX, INT64_MIN};
    static const char *const words[] = {"ab", "#", "it's", "\"\\", "a: {b}, ", "\n", ""};
    static const Literals literals = {numbers, COUNT_OF(numbers), words, COUNT_OF(words)};
    static const size_t caps[] = {1, 3, 6, 12, 5, 150};
    SCOPED_ARENA Arena arena = {0};
    Error error;
    const Source *source = file_read_source(&arena, path, MIB, &error);
    require(source);
    print_message("# %s\n", path_name(path));
    Description description = support_parse(&arena, source->text.data);
    size_t made = 0;
    for (uint64_t seed = first_seed; seed < first_seed + DRAWS; seed++) {
        Region region = description_region(&description, seed % description.subtask_count);
        const Recipe *drawn = recipe_draw(&arena, &region, &literals, seed);
        for (uint64_t step = 0; step < seed % 4; step++) {
            drawn = recipe_mutate(&arena, &region, drawn, &literals, 4 * seed + step);
        }
        Recipe recipe = *drawn;
        recipe.size_cap = caps[seed % COUNT_OF(caps)];
        made += check_round_trip(&region, recipe, ~seed);
    }
    return made;
}

static void printed_recipes_give_the_same_input(void **state) {
    (void)state;
    static const char *const folders[] = {SOURCE_ROOT "/tests/corpus",
                                          SOURCE_ROOT "/tests/corpus/contests"};
    SCOPED_ARENA Arena arena = {0};
    size_t drawn = 0;
    size_t made = 0;
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        Error error;
        Listing listing;
        require(folder_list(&arena, folders[f], &listing, &error));
        for (size_t i = 0; i < listing.count; i++) {
            if (strstr(listing.entries[i].name, ".yaml")) {
                made += check_format(path_join(&arena, folders[f], listing.entries[i].name), drawn);
                drawn += DRAWS;
            }
        }
    }
    print_message("# %zu of %zu recipes gave an input\n", made, drawn);
    assert_true(made > drawn / 100 * 97);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_give_their_values),
        cmocka_unit_test(formulas_give_their_text),
        cmocka_unit_test(formulas_give_way_to_facts),
        cmocka_unit_test(families_of_edges_have_their_own_weights),
        cmocka_unit_test(a_cap_bounds_each_size),
        cmocka_unit_test(bad_formulas_are_explained),
        cmocka_unit_test(printed_recipes_give_the_same_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
