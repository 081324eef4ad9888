// A stream that people read, which may be a terminal: its width, and whether it takes colour.
#pragma once

#include "report/note_groups.h"
#include "report/style.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    bool terminal;
    bool colour;      // on a terminal, unless NO_COLOR is set
    size_t width;     // in columns
    bool knows_width; // from the terminal or from COLUMNS
} Console;

Console console_open(FILE *stream);
// Control characters in the text, which may come from anyone's program, are replaced.
void console_print(const Console *console, TextStyle style, const char *format, ...)
    ERROR_FORMAT(3);
// Prints "label: message". Lines after the first are indented, and a terminal wraps them all.
void console_message(const Console *console, TextStyle style, const char *label,
                     const char *message);
// Prints a line of text, which is wrapped in the same way.
void console_paragraph(const Console *console, const char *text);
// Prints the notes by kind, the gravest last, with repeated warnings under one label.
void console_notes(const Console *console, const Notes *notes);
// Its two parts. Of a group with more than `most` notes, the last ones are only counted.
void console_silenced(const Console *console, const Notes *notes);
void console_note_group(const Console *console, const NoteGroup *group, size_t most);
