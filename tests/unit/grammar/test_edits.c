// Edits for searching give valid inputs within the region, and reach the inputs nearby.
#include "base/file.h"
#include "base/path.h"
#include "config.h"
#include "grammar/edits.h"
#include "support.h"

enum { WALK_STEPS = 40 };

static const Literals literals = {(const int64_t[]){613, -1}, 2,
                                  (const char *const[]){"abba", "a b", "é\t"}, 3};

static void check_numbers(Arena *arena, const Region *region, const Input *input, uint64_t seed) {
    size_t count = input_number_count(input);
    if (!count) {
        return;
    }
    int64_t low = 0;
    int64_t high = 0;
    size_t k = seed % count;
    int64_t value = input_number_at(input, k, &low, &high);
    assert_true(low <= value && value <= high);
    const Input *same = input_with_number(arena, region, input, k, value);
    require(same);
    assert_string_equal(support_text(arena, same), support_text(arena, input));
    int64_t bound = seed % 2 ? low : high;
    const Input *moved = input_with_number(arena, region, input, k, bound);
    if (moved) {
        support_check(region, moved);
        assert_int_equal(input_number_at(moved, k, &low, &high), bound);
    }
}

// Edits one input again and again, and returns how many edits gave a result.
static size_t walk(Arena *arena, const Region *region) {
    Error error;
    const Input *input = input_sample(arena, region, 6, 1, &error);
    const Input *other = input_sample(arena, region, 6, 2, &error);
    require(input && other);
    size_t made = 0;
    for (uint64_t seed = 0; seed < WALK_STEPS && input_size(input) < 2000; seed++) {
        const Input *next =
            input_mutate(arena, region, input, seed % 2 ? other : NULL, &literals, seed);
        if (next) {
            support_check(region, next);
            assert_string_not_equal(support_text(arena, next), support_text(arena, input));
            check_numbers(arena, region, next, seed);
            input = next;
            made++;
        }
    }
    return made;
}

static void walk_formats(const char *folder) {
    SCOPED_ARENA Arena arena = {0};
    Error error;
    Listing listing;
    require(folder_list(&arena, folder, &listing, &error));
    size_t made = 0;
    size_t asked = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (!strstr(name, ".yaml")) {
            continue;
        }
        SCOPED_ARENA Arena scratch = {0};
        const Source *source =
            file_read_source(&scratch, path_join(&scratch, folder, name), MIB, &error);
        require(source);
        print_message("# %s\n", name);
        Description description = support_parse_scaled(&scratch, source->text.data);
        for (size_t subtask = 0; subtask < description.subtask_count; subtask++) {
            Region region = description_region(&description, subtask);
            made += walk(&scratch, &region);
            asked += WALK_STEPS;
        }
    }
    print_message("# %zu of %zu edits gave an input\n", made, asked);
    assert_true(made > asked * 3 / 4);
}

static void every_edit_of_the_corpus_is_valid(void **state) {
    (void)state;
    walk_formats(SOURCE_ROOT "/tests/corpus");
    walk_formats(SOURCE_ROOT "/tests/corpus/contests");
}

static void expect_reached(const char *layout, const char *where, const char *start,
                           const char *wanted) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, layout, where, NULL);
    const Input *input = support_read(&arena, region.grammar, start);
    for (uint64_t seed = 0; seed < 5000; seed++) {
        const Input *next = input_mutate(&arena, &region, input, NULL, &literals, seed);
        if (next && strcmp(support_text(&arena, next), wanted) == 0) {
            return;
        }
    }
    fail_msg("no edit gave %s", wanted);
}

static void one_edit_reaches_each_kind_of_neighbour(void **state) {
    (void)state;
    const char *const arrays[] = {"3\n10 1000000000 70\n", "3\n10 41 70\n", "3\n10 69 70\n",
                                  "4\n10 40 40 70\n",      "2\n10 70\n",    "3\n70 40 10\n"};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        expect_reached("n / a[n]", "1 <= n <= 9; 1 <= a <= 1e9", "3\n10 40 70\n", arrays[i]);
    }
    const char *const strings[] = {"3\naab\n", "1\nb\n", "2\nba\n", "2\nbb\n"};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        expect_reached("n / s", "1 <= n <= 9; len(s) = n; s in \"ab\"", "2\nab\n", strings[i]);
    }
    expect_reached("a", "1 <= a <= 1e9", "5\n", "614\n");
    expect_reached("s", "1 <= len(s) <= 9; s in \"a-z\"", "xy\n", "abba\n");
    expect_reached("s", "1 <= len(s) <= 9; s in \"a-z\"", "xy\n", "xabbay\n");
    expect_reached("n / s", "1 <= n <= 9; len(s) = n; s in \"a-z\"", "5\nxxxxx\n", "5\nxabba\n");
    expect_reached("n / repeat n-1: u v", "2 <= n <= 9; tree(n, u, v)", "2\n1 2\n",
                   "3\n1 2\n1 3\n");
}

static void a_number_is_bounded_by_the_others(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region =
        support_region(&arena, "n k / a[n]", "1 <= n <= 9; 1 <= k <= 99; 0 <= a < k", NULL);
    const Input *input = support_read(&arena, region.grammar, "2 50\n7 8\n");
    int64_t low = 0;
    int64_t high = 0;
    assert_int_equal(input_number_count(input), 3);
    assert_int_equal(input_number_at(input, 2, &low, &high), 8);
    assert_true(low == 0 && high == 49);
    assert_string_equal(support_text(&arena, input_with_number(&arena, &region, input, 0, 9)),
                        "2 9\n7 8\n");
    assert_null(input_with_number(&arena, &region, input, 0, 8));
    assert_null(input_with_number(&arena, &region, input, 3, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_edit_reaches_each_kind_of_neighbour),
        cmocka_unit_test(a_number_is_bounded_by_the_others),
        cmocka_unit_test(every_edit_of_the_corpus_is_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
