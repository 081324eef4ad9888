// Runs the examples of docs/grammar.md and docs/grammar/: each description, with the test that
// follows it.
#include "base/file.h"
#include "base/text.h"
#include "config.h"
#include "generators/shape.h"
#include "support.h"

static const char *read_page(Arena *arena, const char *name) {
    Error error;
    const char *path = arena_format(arena, "%s/docs/%s", SOURCE_ROOT, name);
    const Source *source = file_read_source(arena, path, MIB, &error);
    require(source);
    return source->text.data;
}

static const char *read_reference(Arena *arena) {
    Error error;
    Listing pages;
    require(folder_list(arena, SOURCE_ROOT "/docs/grammar", &pages, &error));
    const char *text = read_page(arena, "grammar.md");
    for (size_t i = 0; i < pages.count; i++) {
        const char *name = arena_format(arena, "grammar/%s", pages.entries[i].name);
        text = arena_format(arena, "%s%s", text, read_page(arena, name));
    }
    return text;
}

// The next fenced block of a language, or null.
static const char *next_block(Arena *arena, const char **rest, const char *opening) {
    const char *start = strstr(*rest, opening);
    if (!start) {
        return NULL;
    }
    start += strlen(opening);
    *rest = strstr(start, "```\n");
    require(*rest);
    return arena_copy(arena, (Slice){start, (size_t)(*rest - start)});
}

static void every_example_validates_generates_and_shrinks(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const char *rest = read_reference(&arena);
    size_t count = 0;
    for (const char *yaml; (yaml = next_block(&arena, &rest, "```yaml\n")) != NULL; count++) {
        print_message("# example %zu\n", count + 1);
        Description description = support_parse(&arena, yaml);
        const char *sample = next_block(&arena, &rest, "```text\n");
        require(sample);
        assert_string_equal(support_text(&arena, support_read(&arena, description.grammar, sample)),
                            sample);
        description = support_parse_scaled(&arena, yaml);
        for (size_t subtask = 0; subtask < description.subtask_count; subtask++) {
            Region region = description_region(&description, subtask);
            support_check_plan(&region, true);
            support_check_stress(&region, 32);
        }
    }
    assert_true(count >= 6);
}

static void every_shape_is_described(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const char *text = read_reference(&arena);
    for (const char *const *name = shape_names(); *name; name++) {
        if (!strstr(text, arena_format(&arena, "`%s`", *name))) {
            fail_msg("%s", *name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_validates_generates_and_shrinks),
        cmocka_unit_test(every_shape_is_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
