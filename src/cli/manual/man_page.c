#include "cli/dispatch.h"
#include "cli/manual/manual.h"
#include "config.h"

#include <string.h>

static const char closing_sections[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.BR LC_ALL \", \" LC_MESSAGES \", \" LANG \", \" LANGUAGE\n"
    "The default for \\fB\\-\\-lang\\fR. The locale need not be installed.\n"
    ".TP\n.B SETJUDGE_ISOLATION\nThe default for \\fB\\-\\-isolation\\fR.\n"
    ".TP\n.B SETJUDGE_CACHE_SIZE\nThe cap on the cache's size.\n"
    ".TP\n.B NO_COLOR\nNo colour on a terminal.\n"
    ".SH FILES\n"
    ".TP\n.I $XDG_CACHE_HOME/setjudge\n"
    "Compiled programs, tests and results; by default in \\fI\\(ti/.cache\\fR.\n"
    ".TP\n.I $XDG_CONFIG_HOME/setjudge/languages.yaml\n"
    "Your own languages and compiler flags; by default in \\fI\\(ti/.config\\fR.\n"
    ".SH SEE ALSO\nThe guides and the reference in \\fI" DOCS_FOLDER "\\fR.\n";

// Prints text so that troff shows it as it is, with what is between backticks in bold.
static void print_text(Slice text) {
    bool bold = false;
    fputs("\\&", stdout);
    for (size_t i = 0; i < text.size; i++) {
        static const char special[] = "\\-'~^";
        static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ti", "\\(ha"};
        const char *found = strchr(special, text.data[i]);
        if (text.data[i] == '`') {
            bold = !bold;
            fputs(bold ? "\\fB" : "\\fR", stdout);
        } else if (found) {
            fputs(escapes[found - special], stdout);
        } else {
            putchar(text.data[i]);
        }
    }
    puts(bold ? "\\fR" : "");
}

// A help text: an empty line starts a paragraph, and an indented line is kept as it is.
static void print_paragraphs(const char *text) {
    for (Slice rest = slice_of(text); rest.size;) {
        Slice line = slice_cut(&rest, '\n');
        if (line.size == 0) {
            puts(".PP");
        } else if (line.data[0] == ' ') {
            puts(".nf");
            print_text(line);
            puts(".fi");
        } else {
            print_text(line);
        }
    }
}

static void print_option(Arena *arena, Option option) {
    const OptionSpec *spec = option_spec(option);
    const char *letter = spec->letter ? arena_format(arena, "`-%c`, ", spec->letter) : "";
    puts(".TP");
    print_text(slice_of(arena_format(arena, "%s`--%s`%s%s", letter, spec->name,
                                     spec->value ? " " : "", spec->value ? spec->value : "")));
    print_text(slice_of(spec->help));
}

static void print_command(Arena *arena, const Command *command, bool used[OPTION_COUNT]) {
    puts(".SS");
    print_text(slice_of(arena_format(arena, "%s %s", command->name, command->operands)));
    print_paragraphs(arena_format(arena, "%s.\n%s", command->summary, command->details));
    SCOPED_BUFFER Buffer names = {0};
    Option list[OPTION_COUNT];
    size_t count = options_list(command, list);
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = option_spec(list[i]);
        buffer_format(&names, "%s`--%s`", i ? ", " : "Options: ", spec->name);
        used[list[i]] = true;
    }
    puts(".PP");
    print_text(buffer_slice(&names));
}

// The commands that take an option, for one whose name means different things in different ones.
static void print_takers(Option option) {
    SCOPED_BUFFER Buffer names = {0};
    for (const Command *const *command = cli_commands; *command; command++) {
        for (const Option *taken = (*command)->options; *taken != OPTION_END; taken++) {
            if (*taken == option) {
                buffer_format(&names, "%s`%s`", names.size ? ", " : "in ", (*command)->name);
            }
        }
    }
    print_text(buffer_slice(&names));
}

static bool has_namesake(Option option) {
    for (Option other = OPTION_END + 1; other < OPTION_COUNT; other++) {
        if (other != option && strcmp(option_name(other), option_name(option)) == 0) {
            return true;
        }
    }
    return false;
}

void manual_print_man_page(void) {
    SCOPED_ARENA Arena arena = {0};
    puts(".TH SETJUDGE 1 \"\" \"setjudge " VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\nsetjudge \\- generate tests for contest problems, and judge solutions\n"
         ".SH SYNOPSIS\n.B setjudge\nCOMMAND [ARGUMENT...]\n.br\n"
         ".B mpirun setjudge\\-mpi\nCOMMAND [ARGUMENT...]\n.SH DESCRIPTION");
    print_paragraphs(arena_format(&arena, "%s\n\n%s", cli_summary, cli_details));
    puts(".SH COMMANDS");
    bool used[OPTION_COUNT] = {0};
    for (const Command *const *command = cli_commands; *command; command++) {
        print_command(&arena, *command, used);
    }
    puts(".SH OPTIONS");
    for (Option option = OPTION_END + 1; option < OPTION_COUNT; option++) {
        if (used[option]) {
            print_option(&arena, option);
        }
        if (used[option] && has_namesake(option)) {
            print_takers(option);
        }
    }
    fputs(closing_sections, stdout);
}
