#include "report/table.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum {
    GAP = 2,                // spaces before each column
    LEAST_FIRST_WIDTH = 10, // of the first column of a squeezed table
};

typedef struct {
    size_t *widths;
    size_t count;
    size_t gap;
} Columns;

Table table_with_header(Arena *arena, const char *const *titles) {
    Table table = {.arena = arena};
    table_row(&table);
    for (; *titles; titles++) {
        table_cell(&table, STYLE_DIM, "%s", *titles);
    }
    return table;
}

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

const char *table_clip(Arena *arena, Slice text, size_t width) {
    static const char dots[] = "...";
    if (text_width(text) <= width) {
        return arena_copy(arena, text);
    }
    // No character that is shown takes more than four bytes to a column.
    text.size = text_boundary(text, 4 * width);
    while (text.size && text_width(text) + strlen(dots) > width) {
        text.size = text_boundary(text, text.size - 1);
    }
    return arena_format(arena, "%.*s%s", SLICE_ARGS(text), dots);
}

size_t table_column_width(const Table *table, size_t column) {
    size_t width = 0;
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        if (column < row->count) {
            width = MAX(width, text_width(slice_of(row->cells[column].text)));
        }
    }
    return width;
}

static Columns measure_columns(const Table *table) {
    Columns columns = {.gap = GAP};
    for (size_t r = 0; r < table->count; r++) {
        columns.count = MAX(columns.count, table->rows[r].count);
    }
    columns.widths = ARENA_NEW(table->arena, size_t, columns.count);
    for (size_t c = 0; c < columns.count; c++) {
        columns.widths[c] = table_column_width(table, c);
    }
    return columns;
}

// Of the columns from `from` up to `to`, with their gaps.
static size_t width_between(const Columns *columns, size_t from, size_t to) {
    size_t width = 0;
    for (size_t c = from; c < to; c++) {
        width += columns->gap + columns->widths[c];
    }
    return width;
}

size_t table_width(const Table *table) {
    Columns columns = measure_columns(table);
    return width_between(&columns, 0, columns.count);
}

// Changes nothing unless that makes the table fit.
static void squeeze(Columns *columns, size_t room) {
    for (size_t gap = GAP; gap > 0 && columns->count > 0; gap--) {
        Columns tried = {columns->widths, columns->count, gap};
        size_t others = gap + width_between(&tried, 1, tried.count);
        if (others + MIN(columns->widths[0], LEAST_FIRST_WIDTH) <= room) {
            columns->widths[0] = MIN(columns->widths[0], room - others);
            columns->gap = gap;
            return;
        }
    }
}

// Prints the pinned columns, and then those from `from` up to `to`. Padding is written only when
// text follows it, so that no line ends in spaces.
static void print_columns(const Table *table, const Console *console, const Columns *columns,
                          size_t from, size_t to) {
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        size_t padding = columns->gap;
        for (size_t c = 0; c < MIN(to, row->count); c++) {
            const StyledText *cell = &row->cells[c];
            if (c >= table->pinned && c < from) {
                continue;
            }
            size_t width = text_width(slice_of(cell->text));
            if (cell->text[0]) {
                fprintf(console->stream, "%*s", (int)padding, "");
                console_print(console, cell->style, "%s", cell->text);
                padding = 0;
            }
            if (width > columns->widths[c]) {
                fputc('\n', console->stream);
                padding = columns->gap;
                width = 0;
            }
            padding += columns->widths[c] - width + columns->gap;
        }
        fputc('\n', console->stream);
    }
}

void table_print(const Table *table, const Console *console) {
    Columns columns = measure_columns(table);
    if (table->squeezes) {
        squeeze(&columns, console->width);
    }
    size_t pinned = MIN(table->pinned, columns.count);
    size_t pinned_width = width_between(&columns, 0, pinned);
    size_t room = pinned ? console->width : SIZE_MAX;
    size_t from = pinned;
    while (from < columns.count) {
        // Each part has at least one column besides the pinned ones, and then as many as fit.
        size_t to = from + 1;
        while (to < columns.count && pinned_width + width_between(&columns, from, to + 1) <= room) {
            to++;
        }
        if (from > pinned) {
            fputc('\n', console->stream);
        }
        print_columns(table, console, &columns, from, to);
        from = to;
    }
}
