// Turns a regular expression into an automaton.
#pragma once

#include "grammar/model/automaton.h"

typedef struct {
    const Automaton *automaton; // null if the expression is refused
    Letters letters;            // all that it can match
    bool names_space;           // it has a space of its own, and not just through `.` or `[^a]`
    // Why it is refused, and at which byte.
    const char *cause;
    const char *remedy;
    size_t offset;
} Regex;

Regex regex_compile(Arena *arena, const char *text);
