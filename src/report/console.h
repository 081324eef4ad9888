// A stream to write for people on: its width, whether it takes colour, and tables that line up.
#pragma once

#include "base/arena.h"
#include "problem/note.h"
#include "problem/verdict.h"

#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_WARN, STYLE_BAD } Style;

typedef struct {
    FILE *stream;
    bool terminal;
    bool colour; // on a terminal, unless NO_COLOR is set
    size_t width;
} Console;

typedef struct {
    const char *text;
    Style style;
} Cell;

typedef struct {
    Cell *cells;
    size_t count;
} Row;

typedef struct {
    Arena *arena;
    Row *rows;
    size_t count;
    size_t pinned; // leading columns to repeat if the table is too wide and is printed in bands
} Table;

Console console_open(FILE *stream);
// Control characters in the text, which may come from anyone's program, are replaced.
void console_print(const Console *console, Style style, const char *format, ...) ERROR_FORMAT(3);
// A labelled message. Its first line is wrapped, and the rest indented.
void console_message(const Console *console, Style style, const char *label, const char *message);
void console_notes(const Console *console, const Notes *notes);
Cell console_note_label(NoteKind kind);
Style console_verdict_style(Verdict verdict);

// Starts a row.
void table_row(Table *table);
// Adds a cell to the last row.
void table_cell(Table *table, Style style, const char *format, ...) ERROR_FORMAT(3);
void table_print(const Table *table, const Console *console);
