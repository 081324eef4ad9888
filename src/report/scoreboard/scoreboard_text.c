#include "problem/units.h"
#include "report/results/results_wording.h"
#include "report/results_report.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/table.h"

#include <string.h>

// A name may hold a line break, which would pass for a row of its own.
static const char *one_line(Arena *arena, const char *text) {
    char *line = arena_string(arena, text);
    for (char *c = strpbrk(line, "\n\t"); c; c = strpbrk(c, "\n\t")) {
        *c = ' ';
    }
    return line;
}

void scoreboard_print(const Console *console, const Scoreboard *board) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena, .pinned = 2};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "rank");
    table_cell(&table, STYLE_DIM, "name");
    for (size_t t = 0; t < board->task_count; t++) {
        console_print(console, STYLE_BOLD, "%s", board->tasks[t].name);
        console_print(console, STYLE_PLAIN, ": %s\n", scoreboard_describe_task(&arena, board, t));
        table_cell(&table, STYLE_DIM, "%s", board->tasks[t].name);
    }
    table_cell(&table, STYLE_DIM, "total");
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%zu", row->rank);
        table_cell(&table, STYLE_PLAIN, "%s", one_line(&arena, row->contestant->name));
        for (size_t t = 0; t <= board->task_count; t++) {
            StyledText cell = scoreboard_cell(&arena, board, row, t);
            table_cell(&table, cell.style, "%s", cell.text);
        }
    }
    console_print(console, STYLE_PLAIN, "\n");
    table_print(&table, console);
    console_print(console, STYLE_PLAIN, "\n");
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        const char *remarks = scoreboard_remarks(&arena, board, row);
        if (*remarks) {
            console_message(console, STYLE_WARN, one_line(&arena, row->contestant->name),
                            one_line(&arena, remarks));
        }
        for (size_t t = 0; t < board->task_count; t++) {
            const char *why = scoreboard_explain_zero(&arena, board, row, t);
            if (why) {
                console_message(console, STYLE_BAD, one_line(&arena, row->contestant->name), why);
            }
        }
    }
    console_notes(console, &board->notes);
    results_print_throughput(console, board->results);
}
