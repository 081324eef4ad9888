// The page of `check` and `judge`: a summary and the findings, and then each problem. The second
// problem has the anchor "p2", its third solution "p2s3" and its first finding "p2f1".
#include "report/results/results_page.h"

#include "base/translate.h"
#include "report/html.h"
#include "report/page.h"
#include "report/results/coverage_table.h"
#include "report/results/excerpts.h"
#include "report/results/results_wording.h"
#include "report/results/runs_chart.h"
#include "report/results/summary.h"

// The part of the page that is about one problem.
typedef struct {
    Buffer *page;
    Arena *arena;
    const ProblemResult *judged;
    size_t number; // of the problem, from 1
} Section;

// An <a> tag that leads to a solution's runs.
static const char *solution_link(const Section *section, size_t index) {
    return arena_format(section->arena, "a href=#p%zus%zu", section->number, index + 1);
}

// A table cell with a second line in small print.
static void add_cell(Buffer *page, StyledText first, StyledText second) {
    buffer_format(page, "<td class=%s>", html_class(first.style));
    html_text(page, first.text);
    html_styled(page, "small", second.style, "%s", second.text);
    buffer_add_text(page, "</td>");
}

static StyledText dim(const char *text) {
    return (StyledText){text, STYLE_DIM};
}

static void add_score_row(const Section *section, size_t index) {
    Buffer *page = section->page;
    Arena *arena = section->arena;
    const ProblemResult *judged = section->judged;
    const SolutionResult *result = &judged->solutions[index];
    bool is_check = judged->purpose == PURPOSE_CHECK;
    buffer_add_text(page, is_check && !result->met ? "\n<tr class=missed>" : "\n<tr>");
    buffer_add_text(page, "<td class=bold>");
    html_element(page, solution_link(section, index), "%s", solution_short_name(judged, result));
    html_element(page, "small class=dim", "%s",
                 results_role_and_memory(arena, judged, result, false));
    buffer_add_text(page, "</td>");
    add_cell(page, results_score(arena, judged, result),
             dim(verdict_names[results_shown_verdict(judged, result)]));
    if (is_check) {
        add_cell(page, (StyledText){results_shown_expectation(arena, result), STYLE_PLAIN},
                 results_expectation_met(result));
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        add_cell(page, results_subtask_verdict(arena, judged, result, s, false),
                 dim(results_subtask_time(arena, judged, &result->subtasks[s], false)));
    }
    buffer_add_text(page, "</tr>");
}

// A line for each fact.
static void add_subtask_label(Buffer *page, const char *label) {
    for (Slice rest = slice_of(label); rest.size;) {
        Slice fact = slice_trim(slice_cut(&rest, ';'));
        html_element(page, "small", "%.*s%s", SLICE_ARGS(fact), rest.size ? ";" : "");
    }
}

// A row for each solution, and a column for each subtask.
static void add_scores(const Section *section) {
    Buffer *page = section->page;
    const ProblemResult *judged = section->judged;
    buffer_add_text(page, "\n<div class=scroll><table class=matrix><tr>");
    html_element(page, "th", "%s", _("solution"));
    html_element(page, "th", "%s", _("score"));
    if (judged->purpose == PURPOSE_CHECK) {
        html_element(page, "th", "%s", _("expected"));
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        buffer_add_text(page, "<th>");
        html_text(page, results_subtask_title(section->arena, judged, s));
        add_subtask_label(page, results_subtask_label(section->arena, judged, s));
        buffer_add_text(page, "</th>");
    }
    buffer_add_text(page, "</tr>");
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_score_row(section, i);
    }
    buffer_add_text(page, "</table></div>\n");
    html_element(
        page, "p class=\"dim key\"", "%s",
        judged->purpose == PURPOSE_CHECK
            ? _("Under each verdict is the worst time and its share of the limit. A result with ! "
                "is not as expected, one with ~ is borderline, and a run with > was stopped.")
            : _("Under each verdict is the worst time and its share of the limit. A result with ~ "
                "is borderline, and a run with > was stopped."));
}

// Each finding in full, with the run that it is about.
static void add_findings(const Section *section) {
    Notes findings = summary_findings(section->arena, section->judged);
    for (size_t i = 0; i < findings.count; i++) {
        const Note *note = &findings.items[i];
        buffer_format(section->page, "\n<div id=p%zuf%zu class=finding>", section->number, i + 1);
        html_note(section->page, note);
        excerpts_add_to_page(section->page, summary_excerpts(section->judged, note));
        buffer_add_text(section->page, "</div>");
    }
}

static void add_run_charts(Buffer *page, const ProblemResult *judged) {
    if (judged->problem->task == TASK_OUTPUT_ONLY) {
        return;
    }
    html_element(page, "h3", "%s", _("Every run against the limit"));
    buffer_add_text(page, "<p class=\"legend dim\">");
    bool is_check = judged->purpose == PURPOSE_CHECK;
    html_styled(page, "span", is_check ? STYLE_DIM : STYLE_GOOD, "● %s", _("accepted"));
    html_styled(page, "span", is_check ? STYLE_DIM : STYLE_BAD, "■ %s", _("failed"));
    html_styled(page, "span", is_check ? STYLE_DIM : STYLE_WARN, "▶ %s", _("stopped"));
    if (is_check) {
        html_styled(page, "span", STYLE_BAD, "! %s", _("not as expected"));
    }
    buffer_add_text(page, "</p><div class=charts>");
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        chart_runs(page, judged, s);
    }
    buffer_add_text(page, "</div>\n");
}

// The anchor is inside the <details>, so that a link to it unfolds them.
static void add_solution_runs(const Section *section, size_t index) {
    Buffer *page = section->page;
    const ProblemResult *judged = section->judged;
    const SolutionResult *result = &judged->solutions[index];
    size_t test = solution_was_judged(result) ? results_telling_test(judged, result) : SIZE_MAX;
    buffer_add_text(page, "\n<details><summary>");
    html_element(page, "b", "%s ", solution_short_name(judged, result));
    if (test == SIZE_MAX) {
        html_element(page, "span class=dim", "%s", verdict_names[result->verdict]);
    } else {
        Slice run =
            slice_of(run_describe(section->arena, &judged->tests[test], &result->runs[test]));
        Slice first_line = slice_cut(&run, '\n');
        html_element(page, "span class=dim", "%.*s", SLICE_ARGS(first_line));
    }
    buffer_format(page, "</summary><div id=p%zus%zu>", section->number, index + 1);
    results_page_add_runs(page, judged, result);
    buffer_add_text(page, "</div></details>");
}

static void add_problem(Buffer *page, const ProblemResult *judged, size_t number) {
    SCOPED_ARENA Arena arena = {0};
    Section section = {page, &arena, judged, number};
    html_element(page, arena_format(&arena, "h2 id=p%zu", number), "%s", judged->problem->name);
    html_element(page, "p class=dim", "%s", results_summary(&arena, judged));
    if (judged->solution_count) {
        add_scores(&section);
    }
    add_findings(&section);
    html_notes_up_to(page, &judged->notes, NOTE_WARNING);
    if (judged->solution_count) {
        add_run_charts(page, judged);
        html_element(page, "h3", "%s", _("Tests and failures"));
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_solution_runs(&section, i);
    }
    if (judged->purpose == PURPOSE_CHECK) {
        html_element(page, "h3", "%s", _("Smallest and largest values"));
        Table coverage = coverage_table(&arena, judged, SIZE_MAX);
        html_table(page, &coverage);
    }
}

void results_page_add_problem(Buffer *page, const ProblemResult *judged) {
    add_problem(page, judged, 1);
}

// The first line of each finding, as a link to the whole.
static void add_finding_links(Buffer *page, const Results *results, size_t index) {
    SCOPED_ARENA Arena arena = {0};
    const ProblemResult *judged = &results->problems[index];
    Notes findings = summary_findings(&arena, judged);
    for (size_t i = 0; i < MIN(findings.count, SUMMARY_FINDINGS + 1); i++) {
        Slice text =
            slice_of(i < SUMMARY_FINDINGS ? translate_message(&arena, findings.items[i].message)
                                          : summary_more_findings(&arena, &findings));
        Slice first_line = slice_cut(&text, '\n');
        buffer_add_text(page, "\n<li>");
        if (results->problem_count > 1 || results->name) {
            html_element(page, "b", "%s: ", judged->problem->name);
        }
        html_element(page, arena_format(&arena, "a href=#p%zuf%zu", index + 1, i + 1), "%.*s",
                     SLICE_ARGS(first_line));
        buffer_add_text(page, "</li>");
    }
}

static void add_summary(Buffer *page, const Results *results, Purpose purpose) {
    SCOPED_ARENA Arena arena = {0};
    html_conclusion(page, summary_conclusion(&arena, results, purpose));
    if (purpose == PURPOSE_CHECK) {
        Table table = summary_of_problems(&arena, results);
        html_linked_table(page, &table, "p", results->problem_count);
    } else {
        Table table = summary_of_solutions(&arena, results->problems);
        html_linked_table(page, &table, "p1s", results->problems->solution_count);
    }
    SCOPED_BUFFER Buffer links = {0};
    for (size_t p = 0; p < results->problem_count; p++) {
        add_finding_links(&links, results, p);
    }
    if (links.size) {
        html_element(page, "h3", "%s", _("Findings"));
        buffer_format(page, "<ul class=findings>%s</ul>", buffer_string(&links));
    }
    html_notes(page, &results->notes);
}

static void add_body(Buffer *page, const Results *results, Purpose purpose) {
    IN_READERS_LANGUAGE;
    SCOPED_ARENA Arena arena = {0};
    add_summary(page, results, purpose);
    for (size_t p = 0; p < results->problem_count; p++) {
        add_problem(page, &results->problems[p], p + 1);
    }
    html_element(page, "footer class=dim", "%s %s.", results_throughput(&arena, results),
                 results->machine);
}

bool page_write_results(const char *path, const Results *results, Purpose purpose, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    add_body(&page, results, purpose);
    const char *title = purpose == PURPOSE_CHECK ? "setjudge check" : "setjudge judge";
    if (results->name || results->problem_count == 1) {
        title = arena_format(&arena, "%s: %s", title,
                             results->name ? results->name : results->problems->problem->name);
    }
    return html_write(path, title, buffer_slice(&page), error);
}
