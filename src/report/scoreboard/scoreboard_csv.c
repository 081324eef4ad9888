// The scoreboard as CSV, in which a name must never become a formula.
#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"

#include <string.h>

// Adds a comma and a quoted field. Text that a spreadsheet would take for a formula, such as =1+1,
// gets an apostrophe in front.
static void add_csv_text(Buffer *csv, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    text = text_printable(&arena, slice_of(text), LONGEST_CELL);
    char first = text[strspn(text, " ")];
    buffer_add_text(csv, ",\"");
    if (first && strchr("=+-@\t\n", first)) {
        buffer_add_char(csv, '\'');
    }
    for (; *text; text++) {
        if (*text == '"') {
            buffer_add_char(csv, '"');
        }
        buffer_add_char(csv, *text);
    }
    buffer_add_char(csv, '"');
}

static void fill_csv(Buffer *csv, const Scoreboard *board) {
    IN_READERS_LANGUAGE;
    SCOPED_ARENA Arena arena = {0};
    // Without the BOM, Excel reads the file in the system's old code page.
    buffer_format(csv, "\xef\xbb\xbf%s,%s", _("Rank"), _("Name"));
    for (size_t t = 0; t < board->task_count; t++) {
        add_csv_text(csv, board->tasks[t].name);
    }
    buffer_format(csv, ",%s,%s\r\n", scoreboard_total_title(&arena, board), _("Notes"));
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        buffer_add_text(csv, scoreboard_rank_text(&arena, row));
        add_csv_text(csv, row->contestant->name);
        for (size_t t = 0; t <= board->task_count; t++) {
            Mark mark = scoreboard_mark(board, row, t);
            buffer_add_char(csv, ',');
            if (mark.known) {
                buffer_format(csv, "%.10g", mark.points);
            }
        }
        add_csv_text(csv, scoreboard_row_remarks(&arena, board, row, ". ", true));
        buffer_add_text(csv, "\r\n");
    }
}

bool scoreboard_write_csv(const char *path, const Scoreboard *board, Error *error) {
    SCOPED_BUFFER Buffer csv = {0};
    fill_csv(&csv, board);
    return file_write(path, buffer_slice(&csv), 0666, error);
}
