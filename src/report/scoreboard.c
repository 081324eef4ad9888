#include "report/scoreboard.h"

#include "base/text.h"
#include "problem/units.h"
#include "report/results_report.h"

#include <stdlib.h>
#include <string.h>

static int compare_standings(const void *left, const void *right) {
    const Standing *a = left;
    const Standing *b = right;
    if (a->total != b->total) {
        return a->total > b->total ? -1 : 1;
    }
    return (a->contestant > b->contestant) - (a->contestant < b->contestant);
}

static void gather_notes(Arena *arena, Scoreboard *board, const Notes *first) {
    notes_append(arena, &board->notes, first);
    for (size_t t = 0; t < board->task_count; t++) {
        const Notes *notes = &board->results->problems[t].notes;
        for (const Note *note = notes->items; note && note < notes->items + notes->count; note++) {
            notes_add(arena, &board->notes, note->kind, note->code, "%s: %s", board->tasks[t].name,
                      note->message);
        }
    }
}

Scoreboard scoreboard_rank(Arena *arena, const Contest *contest, const Contestant *contestants,
                           size_t count, const Results *results, const Notes *notes) {
    Scoreboard board = {contest->tasks, contest->task_count,
                        results,        ARENA_NEW(arena, Standing, count),
                        count,          {0}};
    size_t *next = ARENA_NEW(arena, size_t, board.task_count);
    for (size_t i = 0; i < count; i++) {
        Standing *standing = &board.standings[i];
        *standing =
            (Standing){.contestant = &contestants[i],
                       .results = ARENA_NEW(arena, const SolutionResult *, board.task_count),
                       .total_known = true};
        for (size_t t = 0; t < board.task_count; t++) {
            if (contestants[i].sources[t]) {
                standing->results[t] = &results->problems[t].solutions[next[t]++];
                standing->total += standing->results[t]->score;
                standing->total_known &= standing->results[t]->score_known;
            }
        }
        standing->total = points_round(standing->total);
    }
    qsort(board.standings, count, sizeof(Standing), compare_standings);
    for (size_t i = 0; i < count; i++) {
        Standing *standing = &board.standings[i];
        standing->rank = i > 0 && standing[-1].total == standing->total ? standing[-1].rank : i + 1;
    }
    gather_notes(arena, &board, notes);
    return board;
}

Mark scoreboard_mark(const Scoreboard *board, const Standing *standing, size_t task) {
    if (task == board->task_count) {
        return (Mark){standing->total, standing->total_known, true};
    }
    const SolutionResult *result = standing->results[task];
    return result ? (Mark){result->score, result->score_known, true} : (Mark){0, true, false};
}

Cell scoreboard_cell(Arena *arena, const Scoreboard *board, const Standing *standing, size_t task) {
    Mark mark = scoreboard_mark(board, standing, task);
    const char *points = arena_string(arena, figure_points(mark.points).text);
    if (!mark.submitted || !mark.known) {
        return mark.known ? (Cell){"-", STYLE_DIM} : (Cell){"?", STYLE_BAD};
    }
    if (task == board->task_count) {
        return (Cell){points, STYLE_BOLD};
    }
    if (mark.points >= problem_points(board->tasks[task].problem)) {
        return (Cell){points, STYLE_GOOD};
    }
    return (Cell){
        arena_format(arena, "%s %s", points, verdict_names[standing->results[task]->verdict]),
        mark.points > 0 ? STYLE_WARN : STYLE_BAD};
}

const char *scoreboard_remarks(Arena *arena, const Scoreboard *board, const Standing *standing) {
    const Contestant *contestant = standing->contestant;
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < contestant->notes.count; i++) {
        buffer_format(&text, "%s%s", text.size ? ". " : "", contestant->notes.items[i].message);
    }
    for (size_t t = 0; t < board->task_count; t++) {
        const SolutionResult *result = standing->results[t];
        if (result && (result->verdict == VERDICT_CE || !result->score_known)) {
            buffer_format(&text, "%s%s %s", text.size ? ". " : "", contestant->files[t],
                          result->score_known ? "does not compile" : "could not be judged");
        }
    }
    return text_printable(arena, buffer_slice(&text), SIZE_MAX);
}

// A name may hold a line break, which would pass for a row of its own.
static const char *one_line(Arena *arena, const char *text) {
    char *line = arena_string(arena, text);
    for (char *c = line; (c = strpbrk(c, "\n\t"));) {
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
        console_print(console, STYLE_PLAIN, ": %s points, %s\n",
                      figure_points(problem_points(board->tasks[t].problem)).text,
                      results_summary(&arena, &board->results->problems[t]));
        table_cell(&table, STYLE_DIM, "%s", board->tasks[t].name);
    }
    table_cell(&table, STYLE_DIM, "total");
    for (const Standing *row = board->standings; row < board->standings + board->count; row++) {
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%zu", row->rank);
        table_cell(&table, STYLE_PLAIN, "%s", one_line(&arena, row->contestant->name));
        for (size_t t = 0; t <= board->task_count; t++) {
            Cell cell = scoreboard_cell(&arena, board, row, t);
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
    }
    console_notes(console, &board->notes);
    results_print_throughput(console, board->results);
}

static json_t *submission_value(const Scoreboard *board, const Standing *standing, size_t task) {
    const SolutionResult *result = standing->results[task];
    json_t *verdicts = json_array();
    for (size_t t = 0; t < board->results->problems[task].test_count; t++) {
        json_array_append_new(verdicts, json_string(verdict_names[result->runs[t].verdict]));
    }
    return json_pack("{so so ss so so}", "task", value_text(board->tasks[task].name), "file",
                     value_text(standing->contestant->files[task]), "verdict",
                     verdict_names[result->verdict], "message",
                     value_text(result->message ? result->message : ""), "verdicts", verdicts);
}

static json_t *standing_value(const Scoreboard *board, const Standing *standing) {
    SCOPED_ARENA Arena arena = {0};
    const Contestant *contestant = standing->contestant;
    json_t *scores = json_object();
    json_t *submissions = json_array();
    for (size_t t = 0; t < board->task_count; t++) {
        Mark mark = scoreboard_mark(board, standing, t);
        json_object_set_new(scores,
                            text_printable(&arena, slice_of(board->tasks[t].name), SIZE_MAX),
                            value_points(mark.points, mark.known));
        if (mark.submitted) {
            json_array_append_new(submissions, submission_value(board, standing, t));
        }
    }
    return json_pack("{so sI so so sb so so}", "name", value_text(contestant->name), "rank",
                     (json_int_t)standing->rank, "total",
                     value_points(standing->total, standing->total_known), "scores", scores,
                     "absent", contestant->absent, "submissions", submissions, "warnings",
                     value_notes(&contestant->notes, NOTE_ASSUMED, NOTE_FAILURE));
}

void scoreboard_write_json(JsonWriter *writer, const Scoreboard *board) {
    writer_array(writer, "tasks");
    for (size_t t = 0; t < board->task_count; t++) {
        const Problem *problem = board->tasks[t].problem;
        writer_object(writer, NULL);
        writer_members(writer, json_pack("{so so so}", "name", value_text(board->tasks[t].name),
                                         "points", value_points(problem_points(problem), true),
                                         "time_limit_ms", value_ms(problem->limits.time_us, true)));
        results_write_tests(writer, &board->results->problems[t]);
        writer_close(writer);
    }
    writer_close(writer);
    writer_array(writer, "contestants");
    for (size_t i = 0; i < board->count; i++) {
        writer_item(writer, standing_value(board, &board->standings[i]));
    }
    writer_close(writer);
    writer_members(
        writer, json_pack("{so}", "notes", value_notes(&board->notes, NOTE_ASSUMED, NOTE_FAILURE)));
    results_write_throughput(writer, board->results);
}
