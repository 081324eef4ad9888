#include "report/contest_report.h"

#include "base/translate.h"
#include "problem/units.h"

#include <string.h>

Table contest_summary_new(Arena *arena, const char *const *headers) {
    Table summary = {.arena = arena};
    table_row(&summary);
    table_cell(&summary, STYLE_DIM, "%s", _("problem"));
    table_cell(&summary, STYLE_DIM, "%s", _("points"));
    for (; *headers; headers++) {
        table_cell(&summary, STYLE_DIM, "%s", *headers);
    }
    return summary;
}

void contest_summary_row(Table *summary, const Task *task) {
    Figure points = figure_points(task->problem ? problem_points(task->problem) : 0);
    table_row(summary);
    table_cell(summary, STYLE_BOLD, "%s", task->name);
    table_cell(summary, STYLE_PLAIN, "%s", task->problem ? points.text : "?");
}

void contest_print_summary(const Console *console, const Contest *contest, const Table *summary) {
    console_print(console, STYLE_BOLD, "%s: ", contest->name);
    console_print(
        console, STYLE_PLAIN,
        ngettext_("%zu problem, %s points", "%zu problems, %s points", contest->task_count),
        contest->task_count, figure_points(contest_points(contest)).text);
    console_print(console, STYLE_PLAIN, "\n");
    table_print(summary, console);
    console_notes(console, &contest->notes);
}

void contest_note_errors(Arena *arena, const Contest *contest, Notes *notes) {
    for (const Task *task = contest->tasks; task < contest->tasks + contest->task_count; task++) {
        if (!task->error) {
            continue;
        }
        char *why = error_render(arena, task->error);
        why[strcspn(why, "\n")] = '\0';
        notes_add(arena, notes, NOTE_FAILURE, "problem_failed",
                  task->problem ? _("%s could not be judged: %s") : _("%s could not be read: %s"),
                  task->name, why);
    }
}

void contest_write_json(JsonWriter *writer, const Contest *contest) {
    json_t *tasks = json_array();
    for (const Task *task = contest->tasks; task < contest->tasks + contest->task_count; task++) {
        double points = task->problem ? problem_points(task->problem) : 0;
        json_array_append_new(tasks, json_pack("{so so so so}", "name", value_text(task->name),
                                               "path", value_text(task->path), "points",
                                               value_points(points, task->problem), "error",
                                               value_error(task->error)));
    }
    writer_members(writer, json_pack("{s{so so so}}", "contest", "name", value_text(contest->name),
                                     "points", value_points(contest_points(contest), true),
                                     "problems", tasks));
}
