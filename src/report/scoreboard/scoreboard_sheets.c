// The scoreboard for spreadsheets, in which a name must never become a formula.
#include "base/file.h"
#include "base/text.h"
#include "report/scoreboard/scoreboard_cells.h"

#include <string.h>
#include <sys/mman.h>
#include <xlsxwriter.h>

enum { FIRST_TASK_COLUMN = 2, WIDEST_COLUMN = 80, LONGEST_CELL = 30000 };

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

bool scoreboard_write_csv(const char *path, const Scoreboard *board, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer csv = {0};
    // Without the BOM, Excel reads the file in the system's old code page.
    buffer_add_text(&csv, "\xef\xbb\xbf"
                          "Rank,Name");
    for (size_t t = 0; t < board->task_count; t++) {
        add_csv_text(&csv, board->tasks[t].name);
    }
    buffer_add_text(&csv, ",Total,Notes\r\n");
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        buffer_format(&csv, "%zu", row->rank);
        add_csv_text(&csv, row->contestant->name);
        for (size_t t = 0; t <= board->task_count; t++) {
            Mark mark = scoreboard_mark(board, row, t);
            buffer_add_char(&csv, ',');
            if (mark.known) {
                buffer_format(&csv, "%.10g", mark.points);
            }
        }
        add_csv_text(&csv, scoreboard_remarks(&arena, board, row));
        buffer_add_text(&csv, "\r\n");
    }
    return file_write(path, buffer_slice(&csv), 0666, error);
}

typedef struct {
    lxw_worksheet *sheet;
    size_t *widths;
} Sheet;

static void put_text(const Sheet *sheet, size_t row, size_t column, const char *text,
                     lxw_format *format) {
    SCOPED_ARENA Arena arena = {0};
    text = text_printable(&arena, slice_of(text), LONGEST_CELL);
    // The library takes a string between <r> and </r> for markup of its own.
    if (strncmp(text, "<r>", 3) == 0) {
        text = arena_format(&arena, " %s", text);
    }
    sheet->widths[column] = MAX(sheet->widths[column], text_width(slice_of(text)));
    worksheet_write_string(sheet->sheet, (lxw_row_t)row, (lxw_col_t)column, text, format);
}

static void fill_sheet(lxw_workbook *book, const Scoreboard *board) {
    SCOPED_ARENA Arena arena = {0};
    size_t total = FIRST_TASK_COLUMN + board->task_count;
    Sheet sheet = {workbook_add_worksheet(book, "Scoreboard"),
                   ARENA_NEW(&arena, size_t, total + 2)};
    lxw_format *bold = workbook_add_format(book);
    format_set_bold(bold);
    put_text(&sheet, 0, 0, "Rank", bold);
    put_text(&sheet, 0, 1, "Name", bold);
    for (size_t t = 0; t < board->task_count; t++) {
        put_text(&sheet, 0, FIRST_TASK_COLUMN + t, board->tasks[t].name, bold);
    }
    put_text(&sheet, 0, total, "Total", bold);
    put_text(&sheet, 0, total + 1, "Notes", bold);
    for (lxw_row_t row = 1; row <= board->count; row++) {
        const Standing *standing = &board->standings[row - 1];
        worksheet_write_number(sheet.sheet, row, 0, (double)standing->rank, NULL);
        put_text(&sheet, row, 1, standing->contestant->name, NULL);
        for (size_t t = 0; t <= board->task_count; t++) {
            Mark mark = scoreboard_mark(board, standing, t);
            if (mark.known) {
                worksheet_write_number(sheet.sheet, row, (lxw_col_t)(FIRST_TASK_COLUMN + t),
                                       mark.points, t == board->task_count ? bold : NULL);
            }
        }
        put_text(&sheet, row, total + 1, scoreboard_remarks(&arena, board, standing), NULL);
    }
    for (size_t column = 0; column < total + 2; column++) {
        worksheet_set_column(sheet.sheet, (lxw_col_t)column, (lxw_col_t)column,
                             (double)MIN(MAX(sheet.widths[column], 6) + 3, WIDEST_COLUMN), NULL);
    }
    worksheet_freeze_panes(sheet.sheet, 1, FIRST_TASK_COLUMN);
}

bool scoreboard_write_xlsx(const char *path, const Scoreboard *board, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer bytes = {0};
    // The library only writes to a path. It is given a file in memory, which file_write then
    // copies, so that a failure never leaves half a workbook.
    SCOPED_FD int fd = memfd_create("scoreboard", MFD_CLOEXEC);
    const char *memory_path = arena_format(&arena, "/proc/self/fd/%d", fd);
    lxw_workbook *book = fd >= 0 ? workbook_new(memory_path) : NULL;
    if (!book) {
        return error_system(error, FAULT_JUDGE, "cannot write %s", path);
    }
    fill_sheet(book, board);
    lxw_error result = workbook_close(book);
    if (result != LXW_NO_ERROR) {
        return error_set(error, FAULT_JUDGE, "cannot write %s: %s", path, lxw_strerror(result));
    }
    return file_read(memory_path, GIB, &bytes, error) &&
           file_write(path, buffer_slice(&bytes), 0666, error);
}
