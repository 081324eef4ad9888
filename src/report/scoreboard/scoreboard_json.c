#include "base/text.h"
#include "report/results_report.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"

static json_t *submission_value(const Scoreboard *board, const Standing *standing, size_t task) {
    SCOPED_ARENA Arena arena = {0};
    const SolutionResult *result = standing->results[task];
    const char *why = scoreboard_explain_zero(&arena, board, standing, task);
    json_t *verdicts = json_array();
    for (size_t t = 0; t < board->judged[task]->test_count; t++) {
        json_array_append_new(verdicts, json_string(verdict_names[result->runs[t].verdict]));
    }
    return json_pack("{so so ss so so so}", "task", value_text(board->tasks[task].name), "file",
                     value_text(standing->contestant->files[task]), "verdict",
                     verdict_names[result->verdict], "message",
                     value_text(result->message ? result->message : ""), "verdicts", verdicts,
                     "explanation", why ? value_text(why) : json_null());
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
        if (standing->results[t]) {
            json_array_append_new(submissions, submission_value(board, standing, t));
        }
    }
    return json_pack("{so sI so so sb so so}", "name", value_text(contestant->name), "rank",
                     (json_int_t)standing->rank, "total",
                     value_points(standing->total, standing->total_known), "scores", scores,
                     "absent", contestant->absent, "submissions", submissions, "warnings",
                     value_notes(&contestant->notes, NOTE_ASSUMED, NOTE_FAILURE));
}

static void write_task(JsonWriter *writer, const Task *task, const ProblemResult *judged) {
    double points = task->problem ? problem_points(task->problem) : 0;
    writer_object(writer, NULL);
    writer_members(writer, json_pack("{so so so}", "name", value_text(task->name), "points",
                                     value_points(points, task->problem), "time_limit_ms",
                                     value_ms(judged ? judged->limits.time_us : 0, judged)));
    writer_members(writer,
                   json_pack("{so}", "speed", value_points(judged ? judged->speed : 0, judged)));
    if (judged) {
        results_write_tests(writer, judged);
    } else {
        writer_raw_members(writer, "\"tests\": []");
    }
    writer_close(writer);
}

void scoreboard_write_json(JsonWriter *writer, const Scoreboard *board) {
    writer_array(writer, "tasks");
    for (size_t t = 0; t < board->task_count; t++) {
        write_task(writer, &board->tasks[t], board->judged[t]);
    }
    writer_close(writer);
    writer_array(writer, "contestants");
    for (size_t i = 0; i < board->count; i++) {
        writer_item(writer, standing_value(board, &board->standings[i]));
    }
    writer_close(writer);
    SCOPED_ARENA Arena arena = {0};
    Notes notes = scoreboard_notes(&arena, board, false);
    writer_members(writer,
                   json_pack("{so}", "notes", value_notes(&notes, NOTE_ASSUMED, NOTE_FAILURE)));
    results_write_throughput(writer, board->results);
}
