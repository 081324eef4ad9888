#include "cli/dispatch.h"
#include "cli/manual/manual.h"

#include <string.h>

// Prints a description that stands between single quotes in a specification of _arguments.
static void print_description(const char *text) {
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr("\\[]:", *text) ? "\\" : "", *text);
        }
    }
}

static void print_action(Offer offer) {
    if (offer.words[0] && offer.files) {
        printf("{_alternative \"names:name:(%s)\" files:file:_files}", offer.words);
    } else if (offer.words[0]) {
        printf("(%s)", offer.words);
    } else {
        fputs(offer.files ? "_files" : " ", stdout);
    }
}

// `spelling` is the option as it is typed, and `joiner` says how a value may be attached to it.
static void print_option(const Choices *choices, Option option, const char *spelling,
                         const char *joiner) {
    const OptionSpec *spec = option_spec(option);
    printf(" \\\n        '%s%s[", spelling, spec->value ? joiner : "");
    print_description(spec->help);
    putchar(']');
    if (spec->value) {
        printf(":%s:", spec->value);
        print_action(choices->values[option]);
    }
    putchar('\'');
}

static void print_command(const Choices *choices, const Command *command) {
    SCOPED_ARENA Arena arena = {0};
    Option list[OPTION_COUNT];
    size_t count = options_list(command, list);
    printf("%s)\n    _arguments -s -S", command->name);
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = option_spec(list[i]);
        print_option(choices, list[i], arena_format(&arena, "--%s", spec->name), "=");
        if (spec->letter) {
            print_option(choices, list[i], arena_format(&arena, "-%c", spec->letter), "+");
        }
    }
    if (command->most_operands > 0) {
        printf(" \\\n        '*:operand:");
        print_action(choices_of_operands(choices, command));
        putchar('\'');
    }
    puts("\n    ;;");
}

void manual_print_zsh_completion(const Choices *choices) {
    puts("#compdef setjudge setjudge-mpi\n\nlocal -a subcommands=(");
    for (const Command *const *command = cli_commands; *command; command++) {
        printf("    '%s:", (*command)->name);
        print_description((*command)->summary);
        puts("'");
    }
    puts(")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
         "    _describe command subcommands\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const Command *const *command = cli_commands; *command; command++) {
        print_command(choices, *command);
    }
    puts("esac");
}
