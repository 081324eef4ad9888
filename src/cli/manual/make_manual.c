// Run by the build as `make_manual man|bash|zsh`.
#include "cli/manual/manual.h"

#include <string.h>

int main(int argc, char **argv) {
    SCOPED_ARENA Arena arena = {0};
    Choices choices;
    Error error;
    if (!choices_gather(&arena, &choices, &error)) {
        fprintf(stderr, "%s\n", error_render(&arena, &error));
        return 1;
    }
    const char *kind = argc == 2 ? argv[1] : "";
    if (strcmp(kind, "man") == 0) {
        manual_print_man_page();
    } else if (strcmp(kind, "bash") == 0) {
        manual_print_bash_completion(&choices);
    } else if (strcmp(kind, "zsh") == 0) {
        manual_print_zsh_completion(&choices);
    } else {
        fputs("usage: make_manual man|bash|zsh\n", stderr);
        return 1;
    }
    return fflush(stdout) != 0;
}
