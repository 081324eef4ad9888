// Rows of styled text, the first of which is the header. A table says nothing of how it is shown:
// table_print lines it up on a console, and html_table puts it in a page.
#pragma once

#include "report/console.h"

typedef struct {
    StyledText *cells;
    size_t count;
} TableRow;

typedef struct {
    Arena *arena;
    TableRow *rows;
    size_t count;
    // A table too wide for the console is printed in parts, one below another, and each part
    // repeats this many leading columns. With 0 it is never split.
    size_t pinned;
    // Before it is split, it is squeezed: a long first cell goes on a line of its own, and then the
    // columns close up.
    bool squeezes;
} Table;

// A table that has its header. `titles` ends with a null.
Table table_with_header(Arena *arena, const char *const *titles);
// Starts a row.
void table_row(Table *table);
// Adds a cell to the last row. Line breaks and tabs in it become spaces.
void table_cell(Table *table, TextStyle style, const char *format, ...) ERROR_FORMAT(3);
// The text, or as much of it as fits that many columns with "..." after it.
const char *table_clip(Arena *arena, Slice text, size_t width);

// In columns of a terminal: the widest cell of a column, and the whole table in one part.
size_t table_column_width(const Table *table, size_t column);
size_t table_width(const Table *table);
void table_print(const Table *table, const Console *console);
