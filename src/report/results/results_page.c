#include "report/results/results_page.h"

#include "problem/units.h"
#include "report/html.h"
#include "report/page.h"
#include "report/results/coverage_table.h"
#include "report/results/results_wording.h"
#include "report/results/runs_chart.h"

enum { SHOWN_RUNS = 500 };

// A table cell with a second line in small print.
static void add_cell(Buffer *page, StyledText first, const char *second) {
    buffer_format(page, "<td class=%s>", html_class(first.style));
    html_text(page, first.text);
    html_element(page, "small", "%s", second);
    buffer_add_text(page, "</td>");
}

static void add_score_row(Buffer *page, const ProblemResult *judged, const SolutionResult *result,
                          bool with_expected) {
    SCOPED_ARENA Arena arena = {0};
    buffer_add_text(page, "\n<tr>");
    add_cell(page, (StyledText){solution_short_name(judged, result), STYLE_BOLD},
             results_role_and_memory(&arena, judged, result));
    add_cell(page, results_score(&arena, result),
             verdict_names[results_shown_verdict(judged, result)]);
    if (with_expected) {
        const char *expected = results_expectation(&arena, result);
        add_cell(page, (StyledText){expected ? expected : "-", STYLE_PLAIN},
                 results_expectation_met(result).text);
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        add_cell(page, results_subtask_verdict(&arena, judged, result, s),
                 results_subtask_time(&arena, judged, subtask));
    }
    buffer_add_text(page, "</tr>");
}

// A row for each solution, and a column for each subtask.
static void add_scores(Buffer *page, Arena *arena, const ProblemResult *judged,
                       bool with_expected) {
    buffer_add_text(page, "\n<div class=scroll><table class=matrix><tr>");
    html_element(page, "th", "solution");
    html_element(page, "th", "score");
    if (with_expected) {
        html_element(page, "th", "expected");
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        html_element(page, "th", "%s", results_subtask_title(arena, judged, s));
    }
    buffer_add_text(page, "</tr>");
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_score_row(page, judged, &judged->solutions[i], with_expected);
    }
    buffer_add_text(page, "</table></div>\n");
}

static void add_run(Buffer *page, const Test *test, const Outcome *run) {
    bool ran = outcome_has_figures(run);
    buffer_add_text(page, "\n<tr>");
    html_element(page, "td", "%s", test->name);
    buffer_format(page, "<td class=%s>%s%s</td>", html_class(style_of_verdict(run->verdict)),
                  verdict_names[run->verdict], run->borderline ? " (borderline)" : "");
    html_element(page, "td", "%s%s", run->stopped ? ">" : "",
                 ran ? figure_time(run->cpu_us).text : "");
    html_element(page, "td", "%s", ran ? figure_size(run->memory_kib * KIB).text : "");
    html_element(page, "td class=wide", "%s", run->message ? run->message : "");
    buffer_add_text(page, "</tr>");
}

void results_page_add_runs(Buffer *page, const ProblemResult *judged,
                           const SolutionResult *result) {
    if (result->message) {
        html_element(page, "pre", "%s", result->message);
    }
    if (result->windows_hint) {
        html_element(page, "p class=warn", "%s", result->windows_hint);
    }
    if (!result->program) {
        return;
    }
    buffer_add_text(page,
                    "\n<div class=scroll><table><tr><th>test</th><th>verdict</th><th>time</th>"
                    "<th>memory</th><th>message</th></tr>");
    size_t shown = 0;
    for (size_t t = 0; t < judged->test_count && shown < SHOWN_RUNS; t++) {
        Verdict verdict = result->runs[t].verdict;
        if (judged->test_count <= SHOWN_RUNS || (verdict != VERDICT_AC && verdict != VERDICT_SK)) {
            add_run(page, &judged->tests[t], &result->runs[t]);
            shown++;
        }
    }
    buffer_add_text(page, "</table></div>\n");
    if (shown < judged->test_count) {
        html_element(page, "p class=dim", "Of %zu tests, only the first %d failures are listed.",
                     judged->test_count, SHOWN_RUNS);
    }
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

static void add_details(Buffer *page, const ProblemResult *judged) {
    html_element(page, "h3", "Tests and failures");
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        buffer_format(page, "\n<details%s><summary>", result->met ? "" : " open");
        html_element(page, "b", "%s", solution_short_name(judged, result));
        size_t test = result->program ? results_telling_test(judged, result) : SIZE_MAX;
        Verdict verdict = test == SIZE_MAX ? result->verdict : result->runs[test].verdict;
        html_styled(page, "span", style_of_verdict(verdict), " %s", verdict_names[verdict]);
        if (test != SIZE_MAX) {
            Slice message = slice_of(result->runs[test].message);
            Slice first_line = slice_cut(&message, '\n');
            html_element(page, "span class=dim", " on %s: %.*s", judged->tests[test].name,
                         SLICE_ARGS(first_line));
        }
        buffer_add_text(page, "</summary>");
        results_page_add_runs(page, judged, result);
        buffer_add_text(page, "</details>");
    }
}

static void add_coverage(Buffer *page, Arena *arena, const ProblemResult *judged) {
    html_element(page, "h3", "Smallest and largest values");
    Table coverage = coverage_table(arena, judged);
    html_table(page, &coverage);
}

void results_page_add_problem(Buffer *page, const ProblemResult *judged, Purpose purpose) {
    SCOPED_ARENA Arena arena = {0};
    html_element(page, "h2", "%s", judged->problem->name);
    html_element(page, "p class=dim", "%s", results_summary(&arena, judged));
    if (judged->solution_count) {
        add_scores(page, &arena, judged, purpose == PURPOSE_CHECK);
    }
    html_notes(page, &judged->notes);
    if (judged->solution_count) {
        add_run_charts(page, judged);
        add_details(page, judged);
    }
    if (purpose == PURPOSE_CHECK) {
        add_coverage(page, &arena, judged);
    }
}

bool page_write_results(const char *path, const Results *results, Purpose purpose, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    if (purpose == PURPOSE_CHECK) {
        StyledText conclusion = results_conclusion(results);
        html_element(&page,
                     arena_format(&arena, "p class=\"bold %s\"", html_class(conclusion.style)),
                     "%s", conclusion.text);
    }
    html_element(&page, "p class=dim", "%s %s.", results_throughput(&arena, results),
                 results->machine);
    html_notes(&page, &results->notes);
    for (size_t p = 0; p < results->problem_count; p++) {
        results_page_add_problem(&page, &results->problems[p], purpose);
    }
    const char *title = purpose == PURPOSE_CHECK ? "setjudge check" : "setjudge judge";
    return html_write(path, title, buffer_slice(&page), error);
}
