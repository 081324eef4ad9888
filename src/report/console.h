// A stream that people read, which may be a terminal: its width, and whether it takes colour.
#pragma once

#include "report/style.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    bool terminal;
    bool colour;  // on a terminal, unless NO_COLOR is set
    size_t width; // in columns
} Console;

Console console_open(FILE *stream);
// Control characters in the text, which may come from anyone's program, are replaced.
void console_print(const Console *console, TextStyle style, const char *format, ...)
    ERROR_FORMAT(3);
// Prints "label: message". The first line of the message is wrapped, and the others are indented.
void console_message(const Console *console, TextStyle style, const char *label,
                     const char *message);
// Prints the notes by kind, the gravest last.
void console_notes(const Console *console, const Notes *notes);
