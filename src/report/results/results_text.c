#include "base/translate.h"
#include "problem/units.h"
#include "report/results/coverage_table.h"
#include "report/results/excerpts.h"
#include "report/results/results_wording.h"
#include "report/results/score_table.h"
#include "report/results/summary.h"
#include "report/results_report.h"

enum { SHOWN_FAILURES = 5, SHOWN_WARNINGS = 3, WIDEST_SUBTASK_LABEL = 32 };

void results_print_heading(const Console *console, const ProblemResult *judged) {
    SCOPED_ARENA Arena arena = {0};
    console_print(console, STYLE_BOLD, "%s", judged->problem->name);
    console_print(console, STYLE_PLAIN, ": %s\n", results_summary(&arena, judged));
}

static void print_runs(const Console *console, const ProblemResult *judged,
                       const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena};
    console_print(console, STYLE_BOLD, "\n%s\n", result->solution->name);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        Slice message = slice_of(translate_message(&arena, run->message));
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%s", judged->tests[t].name);
        table_cell(&table, results_run_style(judged, result, t), "%s%s",
                   verdict_names[run->verdict], run->borderline ? " ~" : "");
        if (outcome_has_figures(run)) {
            table_cell(&table, STYLE_PLAIN, "%s", results_run_time(&arena, run));
            table_cell(&table, STYLE_PLAIN, "%s", figure_size(run->memory_kib * KIB).text);
            table_cell(&table, STYLE_DIM, "%s", arena_copy(&arena, slice_cut(&message, '\n')));
        }
    }
    table_print(&table, console);
}

// Prints a solution's first few failures. One with the same message as the last is only counted.
// The first has its excerpts, and under `verbose` each has.
static void print_failures(const Console *console, const ProblemResult *judged,
                           const SolutionResult *result, bool verbose) {
    SCOPED_ARENA Arena arena = {0};
    const char *name = solution_short_name(judged, result);
    if (result->verdict == VERDICT_CE) {
        const char *message = translate_message(&arena, result->message ? result->message : "");
        console_message(console, STYLE_BAD, name, arena_format(&arena, "CE\n%s", message));
    }
    size_t shown = 0;
    size_t hidden = 0;
    Slice previous = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        if (run->verdict == VERDICT_AC || run->verdict == VERDICT_SK ||
            run->verdict == VERDICT_JE) {
            continue;
        }
        if (shown == SHOWN_FAILURES || (shown && slice_equal(previous, slice_of(run->message)))) {
            hidden++;
            continue;
        }
        previous = slice_of(run->message);
        console_message(console, results_run_style(judged, result, t), name,
                        run_describe(&arena, &judged->tests[t], run));
        if (shown == 0 || verbose) {
            excerpts_print(console, run->excerpts);
        }
        shown++;
    }
    if (hidden && !verbose) {
        console_print(console, STYLE_DIM, _("%s fails %zu more; --verbose lists every test"), name,
                      hidden);
        fputc('\n', console->stream);
    }
}

// Each solution's first finding about a run is followed by that run's excerpts.
static void print_notes(const Console *console, const ProblemResult *judged, bool verbose) {
    SCOPED_ARENA Arena arena = {0};
    NoteGroups groups = note_groups(&arena, &judged->notes, NOTE_ASSUMED, NOTE_FAILURE);
    size_t shown_solution = 0;
    console_silenced(console, &judged->notes);
    for (size_t i = 0; i < groups.count; i++) {
        const Note *note = groups.items[i].notes;
        const Excerpts *excerpts = summary_excerpts(judged, note);
        console_note_group(console, &groups.items[i], verbose ? SIZE_MAX : SHOWN_WARNINGS);
        if (excerpts && note->solution != shown_solution) {
            excerpts_print(console, excerpts);
            shown_solution = note->solution;
        }
    }
}

static void print_problem(const Console *console, const ProblemResult *judged, Purpose purpose,
                          bool verbose) {
    SCOPED_ARENA Arena arena = {0};
    results_print_heading(console, judged);
    if (judged->solution_count) {
        score_table_print(console, judged);
        fputc('\n', console->stream);
    }
    if (purpose == PURPOSE_CHECK) {
        Table coverage = coverage_table(&arena, judged, WIDEST_SUBTASK_LABEL);
        table_print(&coverage, console);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (verbose) {
            print_runs(console, judged, &judged->solutions[i]);
        }
        if (verbose || purpose == PURPOSE_JUDGE) {
            print_failures(console, judged, &judged->solutions[i], verbose);
        }
    }
    print_notes(console, judged, verbose);
}

// The first line of each finding once more, since their problems have scrolled past.
static void print_summary(const Console *console, const Results *results) {
    SCOPED_ARENA Arena arena = {0};
    Table table = summary_of_problems(&arena, results);
    console_print(console, STYLE_BOLD, "%s\n", results->name ? results->name : _("Summary"));
    table_print(&table, console);
    for (size_t p = 0; p < results->problem_count; p++) {
        const char *name = results->problems[p].problem->name;
        Notes findings = summary_findings(&arena, &results->problems[p]);
        for (size_t i = 0; i < MIN(findings.count, SUMMARY_FINDINGS); i++) {
            Slice message = slice_of(findings.items[i].message);
            console_message(console, STYLE_BAD, name,
                            arena_copy(&arena, slice_cut(&message, '\n')));
        }
        const char *more = summary_more_findings(&arena, &findings);
        if (more) {
            console_message(console, STYLE_BAD, name, more);
        }
    }
    fputc('\n', console->stream);
}

void results_print_throughput(const Console *console, const Results *results) {
    SCOPED_ARENA Arena arena = {0};
    console_notes(console, &results->notes);
    console_paragraph(console, results_throughput(&arena, results));
}

void results_print(const Console *console, const Results *results, Purpose purpose, bool verbose) {
    SCOPED_ARENA Arena arena = {0};
    for (size_t p = 0; p < results->problem_count; p++) {
        print_problem(console, &results->problems[p], purpose, verbose);
        if (purpose == PURPOSE_CHECK) {
            fputc('\n', console->stream);
        }
    }
    if (results->problem_count + results->left_out_count > 1 || results->name) {
        print_summary(console, results);
    }
    results_print_throughput(console, results);
    if (purpose == PURPOSE_CHECK) {
        StyledText conclusion = summary_conclusion(&arena, results, purpose);
        console_print(console, conclusion.style, "%s\n", conclusion.text);
    }
}
