#include "problem/units.h"
#include "report/results/results_wording.h"
#include "report/results_report.h"

void results_write_tests(JsonWriter *writer, const ProblemResult *judged) {
    writer_array(writer, "tests");
    for (size_t t = 0; t < judged->test_count; t++) {
        writer_item(
            writer,
            json_pack("{so so}", "name", value_text(judged->tests[t].name), "subtasks",
                      value_subtasks(&judged->counted_in[t], judged->problem->subtask_count)));
    }
    writer_close(writer);
}

static json_t *run_value(const Test *test, const Outcome *run) {
    bool ran = outcome_has_figures(run);
    json_t *value =
        json_pack("{so ss so so so sb so sb sb so}", "test", value_text(test->name), "verdict",
                  verdict_names[run->verdict], "cpu_ms", value_ms(run->cpu_us, ran), "wall_ms",
                  value_ms(run->wall_us, ran), "memory_kib",
                  ran ? json_integer(run->memory_kib) : json_null(), "cached", run->cached,
                  "message", value_text(run->message ? run->message : ""), "stopped", run->stopped,
                  "borderline", run->borderline, "host", value_text(run->host));
    if (run->verdict == VERDICT_PC) {
        json_object_set_new(value, "credit", json_real(run->credit));
    }
    return value;
}

static json_t *subtask_value(const Problem *problem, const SolutionResult *result, size_t index) {
    const SubtaskResult *subtask = &result->subtasks[index];
    bool ran = subtask->run_count > 0;
    return json_pack("{si so so ss so so sb sb}", "id", (int)index + 1, "points",
                     value_points(problem->subtasks[index].points, true), "score",
                     value_points(subtask->score, subtask->score_known), "verdict",
                     verdict_names[subtask->verdict], "max_cpu_ms",
                     value_ms(subtask->max_cpu_us, ran), "max_memory_kib",
                     ran ? json_integer(subtask->max_memory_kib) : json_null(), "stopped",
                     subtask->stopped, "borderline", subtask->borderline);
}

static void write_solution(JsonWriter *writer, const ProblemResult *judged,
                           const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    const Expectation *expected = &result->expected;
    // One exact score is a number; a range or a label is a string.
    bool exact = expected->has_score && expected->low == expected->high;
    json_t *expectation =
        exact ? value_points(expected->low, true) : value_text(results_expectation(&arena, result));
    writer_object(writer, NULL);
    writer_members(writer,
                   json_pack("{so so ss so sb so}", "file", value_text(result->solution->name),
                             "score", value_points(result->score, result->score_known), "verdict",
                             verdict_names[result->verdict], "expected", expectation, "met",
                             result->met, "message",
                             value_text(result->message ? result->message : "")));
    writer_array(writer, "subtasks");
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        writer_item(writer, subtask_value(judged->problem, result, s));
    }
    writer_close(writer);
    writer_array(writer, "runs");
    for (size_t t = 0; t < judged->test_count; t++) {
        writer_item(writer, run_value(&judged->tests[t], &result->runs[t]));
    }
    writer_close(writer);
    writer_close(writer);
}

// The bounds are strings, since they are exact and can pass what a JSON reader's numbers hold.
static void write_coverage(JsonWriter *writer, const ProblemResult *judged) {
    writer_array(writer, "coverage");
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        for (size_t m = 0; subtask->seen && m < subtask->measure_count; m++) {
            const Measure *measure = &subtask->measures[m];
            Span seen = subtask->seen[m];
            if (seen.low <= seen.high) {
                writer_item(writer,
                            json_pack("{si so ss ss}", "subtask", (int)s + 1, "name",
                                      value_text(measure->name), "smallest",
                                      figure_fixed(seen.low, measure->decimals).text, "largest",
                                      figure_fixed(seen.high, measure->decimals).text));
            }
        }
    }
    writer_close(writer);
}

static void write_problem(JsonWriter *writer, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    writer_object(writer, NULL);
    writer_members(writer,
                   json_pack("{so so sI so}", "name", value_text(problem->name), "time_limit_ms",
                             value_ms(judged->limits.time_us, true), "memory_limit_kib",
                             (json_int_t)(judged->limits.memory_bytes / KIB), "points",
                             value_points(problem_points(problem), true)));
    writer_members(writer, json_pack("{so}", "speed", value_points(judged->speed, true)));
    results_write_tests(writer, judged);
    writer_array(writer, "solutions");
    for (size_t i = 0; i < judged->solution_count; i++) {
        write_solution(writer, judged, &judged->solutions[i]);
    }
    writer_close(writer);
    write_coverage(writer, judged);
    writer_members(writer,
                   json_pack("{so so}", "warnings",
                             value_notes(&judged->notes, NOTE_ASSUMED, NOTE_WARNING), "findings",
                             value_notes(&judged->notes, NOTE_FINDING, NOTE_FAILURE)));
    Notes silenced = {.items = judged->notes.silenced, .count = judged->notes.silenced_count};
    writer_members(
        writer, json_pack("{so}", "silenced", value_notes(&silenced, NOTE_WARNING, NOTE_WARNING)));
    writer_close(writer);
}

void results_write_throughput(JsonWriter *writer, const Results *results) {
    const Throughput *figures = &results->throughput;
    writer_members(writer,
                   json_pack("{s{sI so sf sf sI sf} so ss so}", "throughput", "runs",
                             (json_int_t)figures->runs, "wall_ms", value_ms(figures->wall_us, true),
                             "runs_per_second", figures->runs_per_second, "mb_per_second",
                             figures->mb_per_second, "workers", (json_int_t)figures->workers,
                             "core_use", figures->core_use, "machine", value_text(results->machine),
                             "isolation", results->isolation, "warnings",
                             value_notes(&results->notes, NOTE_ASSUMED, NOTE_FAILURE)));
}

void results_write_json(JsonWriter *writer, const Results *results) {
    writer_array(writer, "problems");
    for (size_t p = 0; p < results->problem_count; p++) {
        write_problem(writer, &results->problems[p]);
    }
    writer_close(writer);
    results_write_throughput(writer, results);
}
