#include "report/table.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { GAP = 2 }; // spaces between columns

void table_row(Table *table) {
    (void)ARENA_PUSH(table->arena, table->rows, table->count);
}

void table_cell(Table *table, TextStyle style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_printable(table->arena,
                                slice_of(arena_vformat(table->arena, format, arguments)), SIZE_MAX);
    va_end(arguments);
    for (char *c = strpbrk(text, "\n\t"); c; c = strpbrk(c, "\n\t")) {
        *c = ' ';
    }
    TableRow *row = &table->rows[table->count - 1];
    *ARENA_PUSH(table->arena, row->cells, row->count) = (StyledText){text, style};
}

// Prints the pinned columns, and then those from `from` up to `to`. Padding is written only when
// text follows it, so that no line ends in spaces.
static void print_columns(const Table *table, const Console *console, const size_t *widths,
                          size_t from, size_t to) {
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        size_t padding = GAP;
        for (size_t c = 0; c < MIN(to, row->count); c++) {
            const StyledText *cell = &row->cells[c];
            if (c >= table->pinned && c < from) {
                continue;
            }
            if (cell->text[0]) {
                fprintf(console->stream, "%*s", (int)padding, "");
                console_print(console, cell->style, "%s", cell->text);
                padding = 0;
            }
            padding += widths[c] - text_width(slice_of(cell->text)) + GAP;
        }
        fputc('\n', console->stream);
    }
}

// The width of each column, in the table's arena.
static size_t *column_widths(const Table *table, size_t *column_count) {
    *column_count = 0;
    for (size_t r = 0; r < table->count; r++) {
        *column_count = MAX(*column_count, table->rows[r].count);
    }
    size_t *widths = ARENA_NEW(table->arena, size_t, *column_count);
    for (size_t r = 0; r < table->count; r++) {
        const TableRow *row = &table->rows[r];
        for (size_t c = 0; c < row->count; c++) {
            widths[c] = MAX(widths[c], text_width(slice_of(row->cells[c].text)));
        }
    }
    return widths;
}

void table_print(const Table *table, const Console *console) {
    size_t columns = 0;
    const size_t *widths = column_widths(table, &columns);
    size_t pinned = MIN(table->pinned, columns);
    size_t pinned_width = 0;
    for (size_t c = 0; c < pinned; c++) {
        pinned_width += widths[c] + GAP;
    }
    size_t room = pinned ? console->width : SIZE_MAX;
    size_t from = pinned;
    while (from < columns) {
        // Each part has at least one column besides the pinned ones, and then as many as fit.
        size_t used = pinned_width + widths[from] + GAP;
        size_t to = from + 1;
        while (to < columns && used + widths[to] + GAP <= room) {
            used += widths[to] + GAP;
            to++;
        }
        if (from > pinned) {
            fputc('\n', console->stream);
        }
        print_columns(table, console, widths, from, to);
        from = to;
    }
}
