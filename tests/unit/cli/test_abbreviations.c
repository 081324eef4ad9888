// Every prefix that the first release took for an option still means that option.
#include "tests/unit/unit.h"

#include "base/file.h"
#include "cli/dispatch.h"
#include "config.h"

#include <getopt.h>

static const Command *command_named(Slice name) {
    const Command *const *command = cli_commands;
    while (*command && !slice_equal(name, slice_of((*command)->name))) {
        command++;
    }
    require(*command);
    return *command;
}

static size_t count_fitting(Slice flags, const char *prefix) {
    size_t count = 0;
    while (flags.size) {
        count += slice_starts_with(slice_cut(&flags, ' '), prefix);
    }
    return count;
}

// With --help, the parser does not count the operands.
static Arguments parse(Arena *arena, const Command *command, const char *word, const char *value) {
    const char *words[] = {command->name, word, value, "--help"};
    char **argv = ARENA_NEW(arena, char *, COUNT_OF(words) + 1);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        argv[i] = arena_string(arena, words[i]);
    }
    Arguments arguments = {0};
    Error error;
    optind = 0;
    if (!options_parse(command, COUNT_OF(words), argv, &arguments, &error)) {
        fail_msg("%s %s: %s", command->name, word, error.cause);
    }
    return arguments;
}

static void assert_same_meaning(Arena *arena, const Command *command, const char *prefix,
                                const char *flag) {
    Arguments short_form = parse(arena, command, prefix, "cpp");
    Arguments long_form = parse(arena, command, flag, "cpp");
    for (Option option = OPTION_END; option < OPTION_COUNT; option++) {
        if (!short_form.values[option] != !long_form.values[option]) {
            fail_msg("%s %s no longer means %s", command->name, prefix, flag);
        }
    }
}

static void released_prefixes_keep_their_meaning(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Error error;
    const Source *record =
        file_read_source(&arena, SOURCE_ROOT "/tests/release/flags.txt", MIB, &error);
    require(record);
    size_t tried = 0;
    for (Slice lines = record->text; lines.size;) {
        Slice flags = slice_cut(&lines, '\n');
        const Command *command = command_named(slice_cut(&flags, ' '));
        for (Slice rest = flags; rest.size;) {
            Slice flag = slice_cut(&rest, ' ');
            for (size_t size = strlen("--x"); size < flag.size; size++) {
                const char *prefix = arena_copy(&arena, slice_part(flag, 0, size));
                if (count_fitting(flags, prefix) == 1) {
                    assert_same_meaning(&arena, command, prefix, arena_copy(&arena, flag));
                    tried++;
                }
            }
        }
    }
    assert_true(tried > 500);
}

static void lang_goes_by_its_value(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    const Command *judge = command_named(slice_of("judge"));
    Arguments arguments = parse(&arena, judge, "--lang=vi", "--lang=pypy");
    assert_string_equal(arguments.values[OPTION_LANG], "vi");
    assert_string_equal(arguments.values[OPTION_LANGUAGE], "pypy");
    assert_null(parse(&arena, judge, "--lan", "vi").values[OPTION_LANG]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_prefixes_keep_their_meaning),
        cmocka_unit_test(lang_goes_by_its_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
