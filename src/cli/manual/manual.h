// The man page and the shells' completions, which make_manual writes at build time from the tables
// of commands and options. Each function prints one whole file.
#pragma once

#include "cli/manual/choices.h"

void manual_print_man_page(void);
void manual_print_bash_completion(const Choices *choices);
void manual_print_zsh_completion(const Choices *choices);
