// The scoreboard as a page, with each contestant's tests and compiler messages below it.
#include "problem/units.h"
#include "report/html.h"
#include "report/results/results_page.h"
#include "report/results/results_wording.h"
#include "report/scoreboard/scoreboard_cells.h"

static void add_row(Arena *arena, Buffer *page, const Scoreboard *board, size_t index) {
    const Standing *standing = &board->standings[index];
    buffer_format(page, "\n<tr><td>%zu</td><td>", standing->rank);
    html_element(page, arena_format(arena, "a href=#c%zu", index + 1), "%s",
                 standing->contestant->name);
    buffer_add_text(page, "</td>");
    for (size_t t = 0; t <= board->task_count; t++) {
        StyledText cell = scoreboard_cell(arena, board, standing, t);
        html_styled(page, "td", cell.style, "%s", cell.text);
    }
    html_element(page, "td class=\"wide dim\"", "%s", scoreboard_remarks(arena, board, standing));
    buffer_add_text(page, "</tr>");
}

static void add_table(Arena *arena, Buffer *page, const Scoreboard *board) {
    buffer_add_text(page, "\n<div class=scroll><table>\n<tr><th>rank</th><th>name</th>");
    for (size_t t = 0; t < board->task_count; t++) {
        html_element(page, "th", "%s", board->tasks[t].name);
    }
    buffer_add_text(page, "<th>total</th><th>notes</th></tr>");
    for (size_t i = 0; i < board->count; i++) {
        add_row(arena, page, board, i);
    }
    buffer_add_text(page, "</table></div>\n");
}

static void add_contestant(Arena *arena, Buffer *page, const Scoreboard *board, size_t index) {
    const Standing *standing = &board->standings[index];
    const Contestant *contestant = standing->contestant;
    html_element(page, arena_format(arena, "h2 id=c%zu", index + 1), "%s: %s", contestant->name,
                 scoreboard_cell(arena, board, standing, board->task_count).text);
    html_notes(page, &contestant->notes);
    for (size_t t = 0; t < board->task_count; t++) {
        const SolutionResult *result = standing->results[t];
        if (!result) {
            continue;
        }
        StyledText cell = scoreboard_cell(arena, board, standing, t);
        buffer_format(page, "\n<details%s><summary>", result->program ? "" : " open");
        html_element(page, "b", "%s ", board->tasks[t].name);
        html_styled(page, "b", cell.style, "%s ", cell.text);
        html_element(page, "span class=dim", "%s", contestant->files[t]);
        buffer_add_text(page, "</summary>");
        results_page_add_runs(page, board->judged[t], result);
        buffer_add_text(page, "</details>\n");
        const char *why = scoreboard_explain_zero(arena, board, standing, t);
        if (why) {
            html_element(page, "pre", "%s", why);
        }
    }
}

bool scoreboard_write_html(const char *path, const Scoreboard *board, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    for (size_t t = 0; t < board->task_count; t++) {
        html_element(&page, "p class=dim", "%s: %s", board->tasks[t].name,
                     scoreboard_describe_task(&arena, board, t));
    }
    add_table(&arena, &page, board);
    html_notes(&page, &board->notes);
    html_notes(&page, &board->results->notes);
    for (size_t i = 0; i < board->count; i++) {
        add_contestant(&arena, &page, board, i);
    }
    return html_write(path, "Scoreboard", buffer_slice(&page), error);
}
