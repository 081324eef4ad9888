// Each format in tests/corpus generates, validates, reaches its bounds and shrinks. Those of
// whole contests are many and large, so they are run at small sizes only.
#include "base/file.h"
#include "base/path.h"
#include "config.h"
#include "grammar/model/model.h"
#include "support.h"

enum { LEAST_FORMATS = 32, CONTEST_SIZE = 40, CONTEST_SAMPLES = 16 };

static const char CLASSICS[] = SOURCE_ROOT "/tests/corpus";
static const char CONTESTS[] = SOURCE_ROOT "/tests/corpus/contests";

typedef void Trial(Arena *arena, const char *yaml);

static void for_each_format(const char *folder, Trial *trial) {
    SCOPED_ARENA Arena arena = {0};
    Error error;
    Listing listing;
    require(folder_list(&arena, folder, &listing, &error));
    assert_true(listing.count >= LEAST_FORMATS);
    for (size_t i = 0; i < listing.count; i++) {
        if (!strstr(listing.entries[i].name, ".yaml")) {
            continue;
        }
        SCOPED_ARENA Arena scratch = {0};
        const Source *source = file_read_source(
            &scratch, path_join(&scratch, folder, listing.entries[i].name), MIB, &error);
        require(source && source->text.data[0] == '#');
        print_message("# %s\n", listing.entries[i].name);
        trial(&scratch, source->text.data);
    }
}

static void try_plans(Arena *arena, const char *yaml) {
    Description description = support_parse_scaled(arena, yaml);
    for (size_t subtask = 0; subtask < description.subtask_count; subtask++) {
        Region region = description_region(&description, subtask);
        support_check_plan(&region, false);
    }
}

static void try_full_size(Arena *arena, const char *yaml) {
    Description description = support_parse(arena, yaml);
    Region region = description_region(&description, description.subtask_count - 1);
    support_check_plan(&region, true);
}

static void try_stress(Arena *arena, const char *yaml) {
    Description description = support_parse(arena, yaml);
    for (size_t subtask = 0; subtask < description.subtask_count; subtask++) {
        Region region = description_region(&description, subtask);
        support_check_stress(&region, 64);
    }
}

static void try_small_sizes(Arena *arena, const char *yaml) {
    Description description = support_parse(arena, yaml);
    for (size_t subtask = 0; subtask < description.subtask_count; subtask++) {
        Region region = description_region(&description, subtask);
        size_t count = 0;
        const Recipe *recipes = plan_default(arena, &region, &count);
        for (size_t i = 0; i < count; i++) {
            Error error;
            Recipe recipe = recipes[i];
            Shapes shapes = recipe.shapes ? *recipe.shapes : (Shapes){0};
            shapes.size_cap = CONTEST_SIZE;
            recipe.shapes = &shapes;
            const Input *input = input_generate(arena, &region, &recipe, i, &error);
            if (!input) {
                fail_msg("%s: %s", recipe.name, error.cause);
            }
            support_check(&region, input);
        }
        support_check_stress(&region, CONTEST_SAMPLES);
    }
}

static ShrinkReply accept_all(void *context, const Input *candidate) {
    (void)candidate;
    ++*(size_t *)context;
    return SHRINK_ACCEPT;
}

static void try_shrinking(Arena *arena, const char *yaml) {
    Region region = {.grammar = support_parse_scaled(arena, yaml).grammar};
    const Input *input = support_generate(arena, &region, NULL, SIZE_RANDOM, 1);
    size_t runs = 0;
    const Input *shrunk = input_shrink(arena, &region, input, accept_all, &runs);
    if (input_size(shrunk) > 10 || runs > 300) {
        fail_msg("%zu runs gave %.200s", runs, support_text(arena, shrunk));
    }
}

static void every_default_plan_is_valid_and_reaches_the_bounds(void **state) {
    (void)state;
    for_each_format(CLASSICS, try_plans);
}

static void the_bounds_are_reached_at_full_size(void **state) {
    (void)state;
    for_each_format(CLASSICS, try_full_size);
}

static void samples_and_shrinking_steps_are_valid(void **state) {
    (void)state;
    for_each_format(CLASSICS, try_stress);
}

static void an_input_that_always_fails_shrinks_to_a_few_values(void **state) {
    (void)state;
    for_each_format(CLASSICS, try_shrinking);
}

static void every_format_of_a_contest_generates_and_shrinks(void **state) {
    (void)state;
    for_each_format(CONTESTS, try_small_sizes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_of_a_contest_generates_and_shrinks),
        cmocka_unit_test(every_default_plan_is_valid_and_reaches_the_bounds),
        cmocka_unit_test(the_bounds_are_reached_at_full_size),
        cmocka_unit_test(samples_and_shrinking_steps_are_valid),
        cmocka_unit_test(an_input_that_always_fails_shrinks_to_a_few_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
