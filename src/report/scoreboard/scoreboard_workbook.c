// The scoreboard as a workbook: a sheet of scores, and one of marks per test. It has no formulas,
// and no name becomes one.
#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"
#include "report/scoreboard/scoreboard_tests.h"

#include <string.h>
#include <sys/mman.h>
#include <xlsxwriter.h>

enum { FIRST_TASK_COLUMN = 2, NARROWEST_COLUMN = 6, WIDEST_COLUMN = 80 };
// The rows that head the sheet of tests.
enum { TASK_ROW, TEST_ROW, POINTS_ROW, FIRST_MARKS_ROW };
// The columns for tests, which leaves a spreadsheet's other 1,384 for the tasks' totals.
enum { MOST_TEST_COLUMNS = 15000 };
enum { WARN_COLOUR = 0x8a5a00, BAD_COLOUR = 0xc4212c, DIM_COLOUR = 0x59636e };

typedef struct {
    lxw_format *plain;
    lxw_format *bold;
    lxw_format *title; // over a column of numbers
    lxw_format *notes;
    lxw_format *verdicts[VERDICT_COUNT]; // for a verdict's name
    lxw_format *marks[VERDICT_COUNT];    // for a number, which is shown with its verdict: "0 WA"
} Formats;

typedef struct {
    lxw_worksheet *sheet;
    const Formats *formats;
    size_t *widths; // per column
} Sheet;

static lxw_format *new_format(lxw_workbook *book, TextStyle style, uint8_t alignment) {
    static const lxw_color_t colours[STYLE_COUNT] = {
        [STYLE_DIM] = DIM_COLOUR, [STYLE_WARN] = WARN_COLOUR, [STYLE_BAD] = BAD_COLOUR};
    lxw_format *format = workbook_add_format(book);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    format_set_align(format, alignment);
    if (style == STYLE_BOLD) {
        format_set_bold(format);
    }
    if (colours[style]) {
        format_set_font_color(format, colours[style]);
    }
    return format;
}

static Formats new_formats(Arena *arena, lxw_workbook *book) {
    Formats formats = {.plain = new_format(book, STYLE_PLAIN, LXW_ALIGN_NONE),
                       .bold = new_format(book, STYLE_BOLD, LXW_ALIGN_NONE),
                       .title = new_format(book, STYLE_BOLD, LXW_ALIGN_RIGHT),
                       .notes = new_format(book, STYLE_PLAIN, LXW_ALIGN_NONE)};
    format_set_text_wrap(formats.notes);
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_COUNT; verdict++) {
        formats.verdicts[verdict] = new_format(book, style_of_verdict(verdict), LXW_ALIGN_RIGHT);
        formats.marks[verdict] = new_format(book, style_of_verdict(verdict), LXW_ALIGN_NONE);
        if (verdict != VERDICT_AC) {
            format_set_num_format(formats.marks[verdict],
                                  arena_format(arena, "General\" %s\"", verdict_names[verdict]));
        }
    }
    return formats;
}

static Sheet new_sheet(Arena *arena, lxw_workbook *book, const Formats *formats, const char *name) {
    return (Sheet){workbook_add_worksheet(book, name), formats,
                   ARENA_NEW(arena, size_t, LXW_COL_MAX)};
}

static void put_text(const Sheet *sheet, size_t row, size_t column, const char *text,
                     lxw_format *format) {
    SCOPED_ARENA Arena arena = {0};
    if (column >= LXW_COL_MAX) {
        return;
    }
    text = text_printable(&arena, slice_of(text), LONGEST_CELL);
    // The library takes a string between <r> and </r> for markup of its own.
    if (strncmp(text, "<r>", 3) == 0) {
        text = arena_format(&arena, " %s", text);
    }
    sheet->widths[column] = MAX(sheet->widths[column], text_width(slice_of(text)));
    worksheet_write_string(sheet->sheet, (lxw_row_t)row, (lxw_col_t)column, text, format);
}

static void put_number(const Sheet *sheet, size_t row, size_t column, double number,
                       lxw_format *format) {
    if (column < LXW_COL_MAX) {
        worksheet_write_number(sheet->sheet, (lxw_row_t)row, (lxw_col_t)column, number, format);
    }
}

// An unknown score leaves its cell empty.
static void put_mark(const Sheet *sheet, size_t row, size_t column, Mark mark, lxw_format *format) {
    if (mark.known) {
        put_number(sheet, row, column, mark.points, format);
    }
}

// The columns of ranks and names, with their titles in `title_row`.
static void put_contestants(const Sheet *sheet, const Scoreboard *board, size_t title_row,
                            size_t first_row) {
    const Formats *formats = sheet->formats;
    put_text(sheet, title_row, 0, _("Rank"), formats->title);
    put_text(sheet, title_row, 1, _("Name"), formats->bold);
    for (size_t i = 0; i < board->count; i++) {
        const Standing *standing = &board->standings[i];
        if (!standing->contestant->absent) {
            put_number(sheet, first_row + i, 0, (double)standing->rank, formats->plain);
        }
        put_text(sheet, first_row + i, 1, standing->contestant->name, formats->plain);
    }
    worksheet_freeze_panes(sheet->sheet, (lxw_row_t)first_row, FIRST_TASK_COLUMN);
}

static void fit_columns(const Sheet *sheet, size_t count) {
    for (size_t column = 0; column < MIN(count, LXW_COL_MAX); column++) {
        size_t width = MIN(MAX(sheet->widths[column], NARROWEST_COLUMN) + 3, WIDEST_COLUMN);
        worksheet_set_column(sheet->sheet, (lxw_col_t)column, (lxw_col_t)column, (double)width,
                             NULL);
    }
}

static void fill_scores(Arena *arena, const Sheet *sheet, const Scoreboard *board) {
    const Formats *formats = sheet->formats;
    size_t total = FIRST_TASK_COLUMN + board->task_count;
    put_contestants(sheet, board, 0, 1);
    for (size_t t = 0; t < board->task_count; t++) {
        put_text(sheet, 0, FIRST_TASK_COLUMN + t, board->tasks[t].name, formats->title);
    }
    put_text(sheet, 0, total, scoreboard_total_title(arena, board), formats->title);
    put_text(sheet, 0, total + 1, _("Notes"), formats->bold);
    for (size_t row = 1; row <= board->count; row++) {
        const Standing *standing = &board->standings[row - 1];
        for (size_t t = 0; t <= board->task_count; t++) {
            put_mark(sheet, row, FIRST_TASK_COLUMN + t, scoreboard_mark(board, standing, t),
                     t == board->task_count ? formats->bold : formats->plain);
        }
        put_text(sheet, row, total + 1, scoreboard_row_remarks(arena, board, standing, "\n", true),
                 formats->notes);
    }
    fit_columns(sheet, total + 2);
}

static void put_part(const Sheet *sheet, const Scoreboard *board, size_t task,
                     const TaskParts *parts, const TaskPart *part, size_t column) {
    SCOPED_ARENA Arena arena = {0};
    const Formats *formats = sheet->formats;
    put_text(sheet, TEST_ROW, column,
             part->test == SIZE_MAX ? arena_format(&arena, _("Subtask %zu"), part->subtask + 1)
                                    : parts->judged->tests[part->test].name,
             formats->title);
    if (part->has_mark) {
        put_number(sheet, POINTS_ROW, column, points_round(part->points), formats->bold);
    }
    for (size_t i = 0; i < board->count; i++) {
        const SolutionResult *result = board->standings[i].results[task];
        if (!result) {
            continue;
        }
        PartMark mark = task_part_mark(parts, part, result);
        if (part->has_mark && mark.known) {
            put_number(sheet, FIRST_MARKS_ROW + i, column, points_round(mark.points),
                       formats->marks[mark.verdict]);
        } else {
            put_text(sheet, FIRST_MARKS_ROW + i, column,
                     mark.known ? verdict_names[mark.verdict] : "?",
                     formats->verdicts[mark.verdict]);
        }
    }
}

// A task's columns start with its score. Returns the column after them.
static size_t put_task(const Sheet *sheet, const Scoreboard *board, size_t task, size_t column) {
    SCOPED_ARENA Arena arena = {0};
    const Formats *formats = sheet->formats;
    const ProblemResult *judged = board->judged[task];
    TaskParts parts = judged ? task_parts(&arena, judged) : (TaskParts){0};
    put_text(sheet, TASK_ROW, column, board->tasks[task].name, formats->title);
    put_text(sheet, TEST_ROW, column, scoreboard_total_title(&arena, board), formats->title);
    if (judged) {
        put_number(sheet, POINTS_ROW, column, problem_points(judged->problem), formats->bold);
    }
    for (size_t i = 0; i < board->count; i++) {
        put_mark(sheet, FIRST_MARKS_ROW + i, column,
                 scoreboard_mark(board, &board->standings[i], task), formats->bold);
    }
    if (parts.count > 0 && column + parts.count > MOST_TEST_COLUMNS) {
        put_text(sheet, TEST_ROW, column + 1, _("too many tests for a sheet"), formats->plain);
        return column + 2;
    }
    for (size_t i = 0; i < parts.count; i++) {
        put_part(sheet, board, task, &parts, &parts.items[i], column + 1 + i);
    }
    return column + 1 + parts.count;
}

static void fill_tests(const Sheet *sheet, const Scoreboard *board) {
    put_contestants(sheet, board, TEST_ROW, FIRST_MARKS_ROW);
    put_text(sheet, POINTS_ROW, 1, _("Out of"), sheet->formats->bold);
    size_t column = FIRST_TASK_COLUMN;
    for (size_t t = 0; t < board->task_count; t++) {
        column = put_task(sheet, board, t, column);
    }
    fit_columns(sheet, column);
}

static void fill_book(lxw_workbook *book, const Scoreboard *board) {
    IN_READERS_LANGUAGE;
    SCOPED_ARENA Arena arena = {0};
    Formats formats = new_formats(&arena, book);
    Sheet scores = new_sheet(&arena, book, &formats, _("Scoreboard"));
    Sheet tests = new_sheet(&arena, book, &formats, _("Marks per test"));
    fill_scores(&arena, &scores, board);
    fill_tests(&tests, board);
    workbook_set_custom_property_string(book, "Program", WORKBOOK_MARK);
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
        return error_system(error, FAULT_JUDGE, _("cannot write %s"), path);
    }
    fill_book(book, board);
    lxw_error result = workbook_close(book);
    if (result != LXW_NO_ERROR) {
        return error_set(error, FAULT_JUDGE, _("cannot write %s: %s"), path, lxw_strerror(result));
    }
    return file_read(memory_path, GIB, &bytes, error) &&
           file_write(path, buffer_slice(&bytes), 0666, error);
}
