#include "base/translate.h"
#include "report/results_report.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"
#include "report/table.h"

#include <string.h>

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
    char *label = arena_string(arena, names);
    for (char *c = strpbrk(label, "\n\t"); c; c = strpbrk(c, "\n\t")) {
        *c = ' ';
    }
    console_message(console, remark.style, label, remark.text);
}

// One line explains all the dashes, and one names all who are absent.
static void print_missing(Arena *arena, const Console *console, const Scoreboard *board) {
    SCOPED_BUFFER Buffer absent = {0};
    bool has_dashes = false;
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        if (row->contestant->absent) {
            buffer_format(&absent, "%s%s", absent.size ? ", " : "", row->contestant->name);
        }
        for (size_t t = 0; t < board->task_count; t++) {
            has_dashes |= scoreboard_lacks_source(row, t);
        }
    }
    if (absent.size) {
        print_remark(arena, console, buffer_string(&absent), (StyledText){_("absent"), STYLE_WARN});
    }
    if (has_dashes) {
        console_print(console, STYLE_DIM, "%s\n", _("A dash stands for a task with no source."));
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
    print_missing(&arena, console, board);
    Notes notes = scoreboard_notes(&arena, board, true);
    console_notes(console, &notes);
    results_print_throughput(console, board->results);
}
