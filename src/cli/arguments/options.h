// The command line: every option that any command has, and the parser and help made from them.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef enum {
    OPTION_END, // ends a command's list
    OPTION_HELP,
    OPTION_JSON,
    OPTION_LANG,
    OPTION_JOBS,
    OPTION_ISOLATION,
    OPTION_NO_SANDBOX,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_IO,
    OPTION_SEED,
    OPTION_RERUN,
    OPTION_HTML,
    OPTION_SANITIZE,
    OPTION_NO_FAST,
    OPTION_ROUND,
    OPTION_SLOW,
    OPTION_LANGUAGE,
    OPTION_ALL,
    OPTION_VERBOSE,
    OPTION_TESTS,
    OPTION_UPDATE_DIGESTS,
    OPTION_OUT,
    OPTION_STRICT,
    OPTION_AGAINST,
    OPTION_RUNS,
    OPTION_FOR,
    OPTION_FROM,
    OPTION_GENERATOR,
    OPTION_SUBTASK,
    OPTION_KEEP,
    OPTION_GROWTH,
    OPTION_WORST,
    OPTION_SCALING,
    OPTION_CSV,
    OPTION_XLSX,
    OPTION_TO,
    OPTION_FORCE,
    OPTION_CODE_PAGE,
    OPTION_HARDEN_FOR,
    OPTION_BENCH_RUNS,
    OPTION_BENCH_FOR,
    OPTION_ROUNDS,
    OPTION_DRY_RUN,
    OPTION_SPEED,
    OPTION_SAVE,
    OPTION_COMPARE,
    OPTION_COUNT,
} Option;

// For a command's list: the options of anything that reads a problem and runs its programs, and of
// anything that judges.
#define PROBLEM_OPTIONS OPTION_JOBS, OPTION_ISOLATION, OPTION_NO_SANDBOX, OPTION_CODE_PAGE
#define JUDGING_OPTIONS                                                                            \
    PROBLEM_OPTIONS, OPTION_TIME_LIMIT, OPTION_MEMORY_LIMIT, OPTION_IO, OPTION_SEED, OPTION_RERUN, \
        OPTION_SPEED

typedef struct {
    const char *name;
    const char *value; // its placeholder, or null for a flag
    const char *help;
    char letter; // of its short form, or 0
} OptionSpec;

typedef struct Session Session;

typedef struct {
    const char *name;
    const char *operands; // as in the usage line
    size_t least_operands;
    size_t most_operands;
    const char *summary;
    const char *details;          // wrapped by hand
    Option options[OPTION_COUNT]; // besides --lang, --json and --help
    // False, with the session's error set, if the command could not do its job.
    bool (*run)(Session *session);
} Command;

typedef struct {
    const char *values[OPTION_COUNT]; // null if absent, "" for a flag
    char **operands;
    size_t operand_count;
} Arguments;

// Parses what follows the command's name, which is argv[0].
bool options_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error);
// The value if --lang takes it as a language's code, or else null.
const char *options_lang_code(const char *value);
// The command's options, then the three that every command has. Returns how many.
size_t options_list(const Command *command, Option list[OPTION_COUNT]);
const OptionSpec *option_spec(Option option);
// An option's long name, without the dashes.
const char *option_name(Option option);
void options_print_help(const Command *command, FILE *stream);
