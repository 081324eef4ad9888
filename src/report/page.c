#include "report/page.h"

#include "report/chart.h"
#include "report/html.h"
#include "report/results_report.h"
#include "report/timing_report.h"

// The terminal's two rows for a solution become one, with the second in small print.
static void add_matrix(Buffer *page, Arena *arena, const ProblemResult *judged, Purpose purpose) {
    Table table = results_matrix(arena, judged, purpose);
    buffer_add_text(page, "\n<div class=scroll><table class=matrix><tr>");
    for (size_t c = 0; c < table.rows[0].count; c++) {
        html_element(page, "th", "%s", table.rows[0].cells[c].text);
    }
    for (size_t r = 1; r + 1 < table.count; r += 2) {
        buffer_add_text(page, "</tr>\n<tr>");
        for (size_t c = 0; c < table.rows[r].count; c++) {
            const Cell *cell = &table.rows[r].cells[c];
            const Cell *below = &table.rows[r + 1].cells[c];
            buffer_format(page, "<td class=%s>", html_class(cell->style));
            html_text(page, cell->text);
            html_element(page, "small", "%.*s", SLICE_ARGS(slice_trim(slice_of(below->text))));
            buffer_add_text(page, "</td>");
        }
    }
    buffer_add_text(page, "</tr></table></div>\n");
}

static void add_run_charts(Buffer *page, const ProblemResult *judged) {
    html_element(page, "h3", "Every run against the limit");
    buffer_add_text(page, "<p class=\"legend dim\"><span class=good>&#9679; accepted</span>"
                          "<span class=bad>&#9632; failed</span>"
                          "<span class=warn>&#9654; stopped</span></p><div class=charts>");
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        chart_runs(page, judged, s);
    }
    buffer_add_text(page, "</div>\n");
}

static void add_details(Buffer *page, Arena *arena, const ProblemResult *judged) {
    html_element(page, "h3", "Tests and failures");
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        buffer_format(page, "\n<details%s><summary>", result->met ? "" : " open");
        html_element(page, "b", "%s", solution_short_name(judged, result));
        html_element(page,
                     arena_format(arena, "span class=%s",
                                  html_class(console_verdict_style(result->verdict))),
                     " %s", verdict_names[result->verdict]);
        if (result->deciding_test != SIZE_MAX) {
            Slice message = slice_of(result->runs[result->deciding_test].message);
            Slice first_line = slice_cut(&message, '\n');
            html_element(page, "span class=dim", " on %s: %.*s",
                         judged->tests[result->deciding_test].name, SLICE_ARGS(first_line));
        }
        buffer_add_text(page, "</summary>");
        html_runs(page, judged, result);
        buffer_add_text(page, "</details>");
    }
}

static void add_coverage(Buffer *page, Arena *arena, const ProblemResult *judged) {
    html_element(page, "h3", "Smallest and largest values");
    Table coverage = results_coverage(arena, judged);
    html_table(page, &coverage);
}

static void add_problem(Buffer *page, const ProblemResult *judged, Purpose purpose) {
    SCOPED_ARENA Arena arena = {0};
    html_element(page, "h2", "%s", judged->problem->name);
    html_element(page, "p class=dim", "%s", results_summary(&arena, judged));
    if (judged->solution_count) {
        add_matrix(page, &arena, judged, purpose);
    }
    html_notes(page, &judged->notes);
    if (judged->solution_count) {
        add_run_charts(page, judged);
        add_details(page, &arena, judged);
    }
    if (purpose == PURPOSE_CHECK) {
        add_coverage(page, &arena, judged);
    }
}

bool page_write_results(const char *path, const Results *results, Purpose purpose, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    Buffer page = {0};
    html_begin(&page, purpose == PURPOSE_CHECK ? "setjudge check" : "setjudge judge");
    if (purpose == PURPOSE_CHECK) {
        Cell conclusion = results_conclusion(results);
        html_element(&page,
                     arena_format(&arena, "p class=\"bold %s\"", html_class(conclusion.style)),
                     "%s", conclusion.text);
    }
    html_element(&page, "p class=dim", "%s %s.", results_throughput(&arena, results),
                 results->machine);
    html_notes(&page, &results->notes);
    for (size_t p = 0; p < results->problem_count; p++) {
        add_problem(&page, &results->problems[p], purpose);
    }
    return html_finish(&page, path, error);
}

static void add_curve(Buffer *page, const char *caption, Table table, const Timing *timing,
                      void (*chart)(Buffer *page, const Timing *timing)) {
    html_element(page, "h3", "%s", caption);
    buffer_add_text(page, "<div class=charts>");
    chart(page, timing);
    buffer_add_text(page, "</div>");
    html_table(page, &table);
}

bool page_write_timing(const char *path, const Timing *timing, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    Buffer page = {0};
    html_begin(&page, "setjudge bench");
    html_element(&page, "p class=dim", "%s.", timing->results.machine);
    html_notes(&page, &timing->results.notes);
    html_element(&page, "h2", "Timing");
    html_element(&page, "p class=note", "Time limit: %s", timing->advice);
    html_element(&page, "p class=dim", "%s", timing_caption(&arena, timing));
    Table table = timing_table(&arena, timing);
    html_table(&page, &table);
    if (timing->size_name) {
        add_curve(&page, timing_growth_caption(&arena, timing), timing_growth_table(&arena, timing),
                  timing, chart_growth);
    }
    if (timing->scaling_count) {
        add_curve(&page, timing_scaling_caption(&arena, timing),
                  timing_scaling_table(&arena, timing), timing, chart_scaling);
    }
    add_problem(&page, timing->results.problems, PURPOSE_BENCH);
    return html_finish(&page, path, error);
}
