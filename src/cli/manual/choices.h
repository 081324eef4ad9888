// What a shell can offer for an option's value or a command's operand.
#pragma once

#include "cli/arguments/options.h"

typedef struct {
    const char *words; // with spaces between them; may be empty
    bool files;
} Offer;

typedef struct {
    Offer values[OPTION_COUNT];
    const char *bundled_problems;
} Choices;

bool choices_gather(Arena *arena, Choices *choices, Error *error);
Offer choices_of_operands(const Choices *choices, const Command *command);
