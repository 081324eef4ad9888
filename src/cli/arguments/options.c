#include "cli/arguments/options.h"

#include "base/reader_language.h"
#include "base/text.h"
#include "base/translate.h"
#include "cli/arguments/abbreviations.h"

#include <getopt.h>
#include <string.h>

// getopt_long gives an option's letter; one without a letter gets a code from FIRST_LONG_CODE up.
enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 24 };

static const OptionSpec specs[] = {
    [OPTION_HELP] = {"help", NULL, N_("show this help"), 'h'},
    [OPTION_JSON] = {"json", NULL, N_("print one JSON object in place of the report"), 0},
    [OPTION_LANG] = {"lang", "vi|en", N_("the language of the report (default: the locale's)"), 0},
    [OPTION_JOBS] = {"jobs", "N", N_("workers (default: one per physical core)"), 'j'},
    [OPTION_ISOLATION] = {"isolation", "MODE", N_("auto (default), namespaces or landlock"), 0},
    [OPTION_NO_SANDBOX] = {"no-sandbox", NULL, N_("run programs without any isolation"), 0},
    [OPTION_TIME_LIMIT] = {"time-limit", "TIME", N_("in place of the problem's: 2s, 500ms"), 0},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "SIZE", N_("in place of the problem's: 512MiB"), 0},
    [OPTION_IO] = {"io", "either", N_("accept the standard streams where files are named"), 0},
    [OPTION_SEED] = {"seed", "N", N_("of everything generated (default: 1)"), 0},
    [OPTION_RERUN] = {"rerun", NULL, N_("ignore stored results"), 0},
    [OPTION_HTML] = {"html", "FILE", N_("also write the report as one web page"), 0},
    [OPTION_SANITIZE] = {"sanitize", NULL, N_("build C and C++ solutions with ASan and UBSan"), 0},
    [OPTION_NO_FAST] = {"no-fast", NULL, N_("start a fresh process for every run"), 0},
    [OPTION_ROUND] = {"round", "N", N_("play only this round, to repeat a failure"), 0},
    [OPTION_SLOW] = {"slow", NULL, N_("look for the input on which it is slowest"), 0},
    [OPTION_LANGUAGE] = {"language", "NAME",
                         N_("of the solutions, such as pypy (default: by extension)"), 0},
    [OPTION_ALL] = {"all", NULL, N_("also run the tests that can no longer change a score"), 0},
    [OPTION_VERBOSE] = {"verbose", NULL, N_("list every run"), 'v'},
    [OPTION_TESTS] = {"tests", "DIR", N_("a folder or archive of tests, in place of the problem's"),
                      0},
    [OPTION_UPDATE_DIGESTS] = {"update-digests", NULL,
                               N_("record the tests in the file named by `digests`"), 0},
    [OPTION_OUT] = {"out", "PATH", N_("where to write; missing folders are created"), 'o'},
    [OPTION_STRICT] = {"strict", NULL, N_("refuse CRLF, a BOM, stray blanks or no last newline"),
                       0},
    [OPTION_AGAINST] = {"against", "FILE", N_("the solution to trust (default: naive, then main)"),
                        0},
    [OPTION_RUNS] = {"runs", "N", N_("how many rounds"), 0},
    [OPTION_FOR] = {"for", "TIME", N_("how long to search (default: 10s; 30s with --slow)"), 0},
    [OPTION_HARDEN_FOR] = {"for", "TIME", N_("how long to search (default: 60s)"), 0},
    [OPTION_BENCH_RUNS] = {"runs", "N", N_("how many times to repeat a test (default: 10)"), 0},
    [OPTION_BENCH_FOR] = {"for", "TIME", N_("how long --worst searches (default: 10s)"), 0},
    [OPTION_ROUNDS] = {"rounds", "N", N_("how many inputs to try, in place of a time"), 0},
    [OPTION_DRY_RUN] = {"dry-run", NULL, N_("report what would be added, and change nothing"), 0},
    [OPTION_FROM] = {"from", "FILE", N_("shrink this failing input instead of searching"), 0},
    [OPTION_GENERATOR] = {"gen", "COMMAND", N_("take inputs from a program: 'gen.py 5 $seed'"), 0},
    [OPTION_SUBTASK] = {"subtask", "N", N_("stay within one subtask"), 0},
    [OPTION_KEEP] = {"keep", NULL, N_("add the input found to the problem's tests"), 0},
    [OPTION_GROWTH] = {"growth", NULL, N_("time a ladder of sizes, and fit the exponent"), 0},
    [OPTION_WORST] = {"worst", NULL, N_("as --growth, and also on each solution's slowest recipe"),
                      0},
    [OPTION_SCALING] = {"scaling", NULL, N_("measure throughput from one worker to all"), 0},
    [OPTION_SPEED] = {"speed", "F", N_("estimate for a machine F times as fast: 0.5 doubles times"),
                      0},
    [OPTION_SAVE] = {"save", "FILE", N_("keep the timings, for a later --compare"), 0},
    [OPTION_COMPARE] = {"compare", "FILE", N_("set the timings against those that --save kept"), 0},
    [OPTION_CSV] = {"csv", "FILE", N_("also write the scoreboard as CSV"), 0},
    [OPTION_XLSX] = {"xlsx", "FILE", N_("also write the scoreboard for Excel"), 0},
    [OPTION_TO] = {"to", "FORMAT", N_("themis, dmoj, kattis or cms"), 0},
    [OPTION_FORCE] = {"force", NULL, N_("replace what is there already"), 0},
    [OPTION_CODE_PAGE] = {"code-page", "NAME", N_("of the file names in a zip, such as CP1258"), 0},
};

_Static_assert(COUNT_OF(specs) == OPTION_COUNT, "every option needs its line");

const OptionSpec *option_spec(Option option) {
    return &specs[option];
}

const char *option_name(Option option) {
    return specs[option].name;
}

size_t options_list(const Command *command, Option list[OPTION_COUNT]) {
    size_t count = 0;
    for (; command->options[count] != OPTION_END; count++) {
        list[count] = command->options[count];
    }
    list[count++] = OPTION_LANG;
    list[count++] = OPTION_JSON;
    list[count++] = OPTION_HELP;
    return count;
}

static bool bad_option(const Command *command, const char *word, bool lacks_value, Error *error) {
    if (lacks_value) {
        error_set(error, FAULT_INPUT, _("%s needs a value"), word);
        return error_remedy(error, _("see `setjudge %s --help`"), command->name);
    }
    Option list[OPTION_COUNT];
    const char *names[OPTION_COUNT + 1] = {0};
    for (size_t i = options_list(command, list); i-- > 0;) {
        names[i] = specs[list[i]].name;
    }
    const char *nearest = text_nearest(word + strspn(word, "-"), names);
    error_set(error, FAULT_INPUT, _("`%s` has no option %s"), command->name, word);
    if (nearest) {
        return error_remedy(error, _("did you mean --%s?"), nearest);
    }
    return error_remedy(error, _("see `setjudge %s --help`"), command->name);
}

static bool check_operands(const Command *command, const Arguments *arguments, Error *error) {
    size_t count = arguments->operand_count;
    if (arguments->values[OPTION_HELP] ||
        (count >= command->least_operands && count <= command->most_operands)) {
        return true;
    }
    if (count < command->least_operands) {
        error_set(error, FAULT_INPUT, _("too few arguments"));
        return error_remedy(error, _("the usage is: setjudge %s %s"), command->name,
                            command->operands);
    }
    error_set(error, FAULT_INPUT, _("too many arguments, from `%s` on"),
              arguments->operands[command->most_operands]);
    return error_remedy(error,
                        _("put quotes around a path with spaces; the usage is: setjudge %s %s"),
                        command->name, command->operands);
}

// The table for getopt_long: the options in the list's order, then their released abbreviations.
static struct option *long_options_of(Arena *arena, const Command *command, const Option *list,
                                      size_t count) {
    struct option *table = NULL;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = &specs[list[i]];
        int code = spec->letter ? spec->letter : FIRST_LONG_CODE + (int)i;
        *ARENA_PUSH(arena, table, size) =
            (struct option){spec->name, spec->value != NULL, NULL, code};
    }
    for (size_t i = 0; i < count; i++) {
        Slice prefix = slice_of(specs[list[i]].name);
        size_t shortest = abbreviation_released(command->name, prefix.data);
        while (shortest && --prefix.size >= shortest) {
            struct option *abbreviation = ARENA_PUSH(arena, table, size);
            *abbreviation = table[i];
            abbreviation->name = arena_copy(arena, prefix);
        }
    }
    *ARENA_PUSH(arena, table, size) = (struct option){0};
    return table;
}

const char *options_lang_code(const char *value) {
    for (const char *const *code = reader_languages; *code; code++) {
        if (strcmp(*code, value) == 0) {
            return *code;
        }
    }
    return NULL;
}

// `judge --lang cpp` was short for `--language cpp` before there was a --lang, and it still is.
static bool take_lang(const Command *command, const char *value, Arguments *arguments,
                      Error *error) {
    if (options_lang_code(value)) {
        arguments->values[OPTION_LANG] = value;
        return true;
    }
    if (abbreviation_released(command->name, specs[OPTION_LANGUAGE].name)) {
        arguments->values[OPTION_LANGUAGE] = value;
        return true;
    }
    error_set(error, FAULT_INPUT, _("--lang cannot be `%s`"), value);
    return error_remedy(error, _("use vi or en"));
}

bool options_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error) {
    Option list[OPTION_COUNT];
    size_t count = options_list(command, list);
    SCOPED_ARENA Arena arena = {0};
    const struct option *long_options = long_options_of(&arena, command, list, count);
    char letters[2 * OPTION_COUNT + 2] = ":";
    size_t length = 1;
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = &specs[list[i]];
        if (spec->letter) {
            letters[length++] = spec->letter;
            if (spec->value) {
                letters[length++] = ':';
            }
        }
    }
    for (;;) {
        int code = getopt_long(argc, argv, letters, long_options, NULL);
        if (code == -1) {
            break;
        }
        size_t i = 0;
        while (i < count && long_options[i].val != code) {
            i++;
        }
        if (i == count) {
            char letter[] = {'-', (char)optopt, '\0'};
            bool short_form = optopt > 0 && optopt < FIRST_LONG_CODE;
            return bad_option(command, short_form ? letter : argv[optind - 1], code == ':', error);
        }
        const char *value = optarg ? optarg : "";
        if (list[i] != OPTION_LANG) {
            arguments->values[list[i]] = value;
        } else if (!take_lang(command, value, arguments, error)) {
            return false;
        }
    }
    arguments->operands = argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    return check_operands(command, arguments, error);
}

void options_print_help(const Command *command, FILE *stream) {
    fprintf(stream, "%s setjudge %s %s%s[OPTION...]\n\n%s.\n\n%s\n%s\n", _("Usage:"), command->name,
            command->operands, command->operands[0] ? " " : "", _(command->summary),
            _(command->details), _("Options:"));
    Option list[OPTION_COUNT];
    size_t count = options_list(command, list);
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = &specs[list[i]];
        int width = fprintf(stream, "  ");
        if (spec->letter) {
            width += fprintf(stream, "-%c, ", spec->letter);
        }
        width += fprintf(stream, "--%s %s", spec->name, spec->value ? spec->value : "");
        fprintf(stream, "%*s%s\n", MAX(HELP_COLUMN - width, 1), "", _(spec->help));
    }
}
