#include "base/translate.h"
#include "report/results_report.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"
#include "report/table.h"

static void print_table(Arena *arena, const Console *console, const Scoreboard *board) {
    Table table = {.arena = arena, .pinned = 2};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "%s", _("rank"));
    table_cell(&table, STYLE_DIM, "%s", C_("pupil", "name"));
    for (size_t t = 0; t < board->task_count; t++) {
        table_cell(&table, STYLE_DIM, "%s", board->tasks[t].name);
    }
    table_cell(&table, STYLE_DIM, "%s", _("total"));
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%s", scoreboard_rank_text(arena, row));
        table_cell(&table, STYLE_PLAIN, "%s", row->contestant->name);
        for (size_t t = 0; t <= board->task_count; t++) {
            StyledText cell = scoreboard_cell(arena, board, row, t);
            table_cell(&table, cell.style, "%s", cell.text);
        }
    }
    table_print(&table, console);
}

// A name may hold a line break, which would pass for a line of its own.
static void print_remark(Arena *arena, const Console *console, const char *names,
                         StyledText remark) {
    console_message(console, remark.style, scoreboard_one_line(arena, names), remark.text);
}

// One line for all who lack a source for the task; or, for the task after the last, who are absent.
static void print_missing(Arena *arena, const Console *console, const Scoreboard *board,
                          size_t task) {
    bool of_absent = task == board->task_count;
    SCOPED_BUFFER Buffer names = {0};
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        if (of_absent ? row->contestant->absent : scoreboard_lacks_source(row, task)) {
            buffer_format(&names, "%s%s", names.size ? ", " : "", row->contestant->name);
        }
    }
    if (names.size) {
        const char *text =
            of_absent ? _("absent")
                      : arena_format(arena, _("no source for %s"), board->tasks[task].name);
        print_remark(arena, console, buffer_string(&names), (StyledText){text, STYLE_DIM});
    }
}

void scoreboard_print(const Console *console, const Scoreboard *board) {
    SCOPED_ARENA Arena arena = {0};
    if (board->name) {
        console_print(console, STYLE_BOLD, "%s\n", board->name);
    }
    for (size_t t = 0; t < board->task_count; t++) {
        console_print(console, STYLE_BOLD, "%s", board->tasks[t].name);
        console_print(console, STYLE_PLAIN, ": %s\n", scoreboard_describe_task(&arena, board, t));
    }
    console_print(console, STYLE_PLAIN, "\n");
    print_table(&arena, console, board);
    console_print(console, STYLE_PLAIN, "\n");
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        Remarks remarks = scoreboard_own_remarks(&arena, board, row);
        for (size_t i = 0; i < remarks.count; i++) {
            print_remark(&arena, console, row->contestant->name, remarks.items[i]);
        }
    }
    for (size_t t = 0; t <= board->task_count; t++) {
        print_missing(&arena, console, board, t);
    }
    Notes notes = scoreboard_notes(&arena, board);
    console_notes(console, &notes);
    results_print_throughput(console, board->results);
}
