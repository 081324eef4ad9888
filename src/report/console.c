#include "report/console.h"

#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FILE_WIDTH = 160, GAP = 2 };

Console console_open(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    Console console = {stream, isatty(fileno(stream)) && !(term && strcmp(term, "dumb") == 0),
                       false, FILE_WIDTH};
    console.colour = console.terminal && !(no_colour && *no_colour);
    struct winsize size;
    if (console.terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col >= 20) {
        console.width = size.ws_col;
    }
    return console;
}

void console_print(const Console *console, Style style, const char *format, ...) {
    static const char *const codes[] = {"", "1", "2", "32", "33", "1;31"};
    SCOPED_ARENA Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        text_printable(&arena, slice_of(arena_vformat(&arena, format, arguments)), SIZE_MAX);
    va_end(arguments);
    if (console->colour && style != STYLE_PLAIN) {
        fprintf(console->stream, "\033[%sm%s\033[0m", codes[style], text);
    } else {
        fputs(text, console->stream);
    }
}

// Only a terminal's lines are wrapped, so that a log keeps each message whole for grep.
static void print_wrapped(const Console *console, Slice line, size_t column) {
    for (bool first = true; line.size; first = false) {
        Slice word = slice_cut(&line, ' ');
        size_t width = text_width(word);
        bool wraps = !first && console->terminal && column + 1 + width >= console->width;
        console_print(console, STYLE_PLAIN, "%s%.*s",
                      wraps   ? "\n  "
                      : first ? ""
                              : " ",
                      SLICE_ARGS(word));
        column = (wraps ? 2 : column + !first) + width;
    }
    fputc('\n', console->stream);
}

void console_message(const Console *console, Style style, const char *label, const char *message) {
    Slice rest = slice_of(message);
    console_print(console, style, "%s: ", label);
    print_wrapped(console, slice_cut(&rest, '\n'), text_width(slice_of(label)) + 2);
    while (rest.size) {
        Slice line = slice_cut(&rest, '\n');
        console_print(console, STYLE_PLAIN, "  %.*s\n", SLICE_ARGS(line));
    }
}

Cell console_note_label(NoteKind kind) {
    static const Cell labels[] = {[NOTE_ASSUMED] = {"assumed", STYLE_DIM},
                                  [NOTE_WARNING] = {"warning", STYLE_WARN},
                                  [NOTE_FINDING] = {"finding", STYLE_BAD},
                                  [NOTE_FAILURE] = {"error", STYLE_BAD}};
    return labels[kind];
}

void console_notes(const Console *console, const Notes *notes) {
    for (NoteKind kind = NOTE_ASSUMED; kind <= NOTE_FAILURE; kind++) {
        for (size_t i = 0; i < notes->count; i++) {
            if (notes->items[i].kind == kind) {
                console_message(console, console_note_label(kind).style,
                                console_note_label(kind).text, notes->items[i].message);
            }
        }
    }
}

Style console_verdict_style(Verdict verdict) {
    switch (verdict) {
    case VERDICT_AC:
        return STYLE_GOOD;
    case VERDICT_SK:
        return STYLE_DIM;
    case VERDICT_PC:
    case VERDICT_TLE:
    case VERDICT_MLE:
        return STYLE_WARN;
    default:
        return STYLE_BAD;
    }
}

void table_row(Table *table) {
    (void)ARENA_PUSH(table->arena, table->rows, table->count);
}

void table_cell(Table *table, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_printable(table->arena,
                                slice_of(arena_vformat(table->arena, format, arguments)), SIZE_MAX);
    va_end(arguments);
    for (char *c = text; (c = strpbrk(c, "\n\t"));) {
        *c = ' ';
    }
    Row *row = &table->rows[table->count - 1];
    *ARENA_PUSH(table->arena, row->cells, row->count) = (Cell){text, style};
}

static void print_band(const Table *table, const Console *console, const size_t *widths,
                       size_t from, size_t to) {
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        size_t owed = GAP;
        for (size_t c = 0; c < MIN(to, row->count); c++) {
            const Cell *cell = &row->cells[c];
            if (c >= table->pinned && c < from) {
                continue;
            }
            if (cell->text[0]) {
                fprintf(console->stream, "%*s", (int)owed, "");
                console_print(console, cell->style, "%s", cell->text);
                owed = 0;
            }
            owed += widths[c] - text_width(slice_of(cell->text)) + GAP;
        }
        fputc('\n', console->stream);
    }
}

void table_print(const Table *table, const Console *console) {
    size_t *widths = NULL;
    size_t columns = 0;
    for (const Row *row = table->rows; row && row < table->rows + table->count; row++) {
        for (size_t c = 0; c < row->count; c++) {
            size_t *width = c < columns ? &widths[c] : ARENA_PUSH(table->arena, widths, columns);
            *width = MAX(*width, text_width(slice_of(row->cells[c].text)));
        }
    }
    size_t pinned_width = 0;
    for (size_t c = 0; c < MIN(table->pinned, columns); c++) {
        pinned_width += widths[c] + GAP;
    }
    for (size_t from = MIN(table->pinned, columns), to = from; to < columns; from = to) {
        for (size_t used = pinned_width; to < columns; to++) {
            used += widths[to] + GAP;
            if (table->pinned && to > from && used > console->width) {
                break;
            }
        }
        fputs(from > table->pinned ? "\n" : "", console->stream);
        print_band(table, console, widths, from, to);
    }
}
