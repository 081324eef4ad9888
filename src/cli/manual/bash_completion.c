#include "cli/dispatch.h"
#include "cli/manual/manual.h"

static const char opening[] =
    "# Completion of setjudge for bash. It needs the bash-completion package.\n"
    "_setjudge() {\n"
    "    # shellcheck disable=SC2034 # _init_completion sets all of these\n"
    "    local cur prev words cword split\n"
    "    _init_completion -s || return\n"
    "    local options='' choices='' files='' value=yes\n";

static const char closing[] =
    "    if [[ -z $value && $cur == -* ]]; then choices=$options files=''; fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$cur\")\n"
    "    if [[ -n $files ]]; then _filedir; fi\n"
    "}\n"
    "complete -F _setjudge setjudge setjudge-mpi\n";

static void print_offer(Offer offer) {
    printf("choices='%s' files='%s'", offer.words, offer.files ? "yes" : "");
}

static void print_command(const Choices *choices, const Command *command) {
    Option list[OPTION_COUNT];
    size_t count = options_list(command, list);
    printf("    %s)\n        options='", command->name);
    for (size_t i = 0; i < count; i++) {
        printf("%s--%s", i ? " " : "", option_name(list[i]));
    }
    puts("'\n        case $prev in");
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = option_spec(list[i]);
        if (!spec->value) {
            continue;
        }
        printf("        --%s", spec->name);
        if (spec->letter) {
            printf(" | -%c", spec->letter);
        }
        printf(") ");
        print_offer(choices->values[list[i]]);
        puts(" ;;");
    }
    printf("        *) value='' ");
    print_offer(choices_of_operands(choices, command));
    puts(" ;;\n        esac\n        ;;");
}

void manual_print_bash_completion(const Choices *choices) {
    fputs(opening, stdout);
    puts("    local command=${words[1]}\n    if ((cword == 1)); then command=help; fi\n"
         "    case $command in");
    printf("    help) value='' options='--help --version' choices='help");
    for (const Command *const *command = cli_commands; *command; command++) {
        printf(" %s", (*command)->name);
    }
    puts("' ;;");
    for (const Command *const *command = cli_commands; *command; command++) {
        print_command(choices, *command);
    }
    puts("    esac");
    fputs(closing, stdout);
}
