#include "problem/units.h"
#include "report/results/coverage_table.h"
#include "report/results/results_wording.h"
#include "report/results_report.h"

enum { SHOWN_FAILURES = 5 };

void results_print_heading(const Console *console, const ProblemResult *judged) {
    SCOPED_ARENA Arena arena = {0};
    console_print(console, STYLE_BOLD, "%s", judged->problem->name);
    console_print(console, STYLE_PLAIN, ": %s\n", results_summary(&arena, judged));
}

static void add_verdict_row(Table *table, const ProblemResult *judged, const SolutionResult *result,
                            bool with_expected) {
    StyledText score = results_score(table->arena, result);
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", solution_short_name(judged, result));
    table_cell(table, score.style, "%s", score.text);
    if (with_expected) {
        const char *expected = results_expectation(table->arena, result);
        table_cell(table, STYLE_PLAIN, "%s", expected ? expected : "-");
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        StyledText verdict = results_subtask_verdict(table->arena, judged, result, s);
        table_cell(table, verdict.style, "%s", verdict.text);
    }
}

static void add_figures_row(Table *table, const ProblemResult *judged, const SolutionResult *result,
                            bool with_expected) {
    table_row(table);
    table_cell(table, STYLE_DIM, "  %s", results_role_and_memory(table->arena, judged, result));
    table_cell(table, STYLE_DIM, "%s", verdict_names[results_shown_verdict(judged, result)]);
    if (with_expected) {
        StyledText met = results_expectation_met(result);
        table_cell(table, met.style, "%s", met.text);
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        table_cell(table, STYLE_DIM, "%s",
                   results_subtask_time(table->arena, judged, &result->subtasks[s]));
    }
}

// A column for each subtask, and two rows for each solution: verdicts and points, then times.
static void print_scores(const Console *console, const ProblemResult *judged, bool with_expected) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena, .pinned = with_expected ? 3 : 2};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "solution");
    table_cell(&table, STYLE_DIM, "score");
    if (with_expected) {
        table_cell(&table, STYLE_DIM, "expected");
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        table_cell(&table, STYLE_DIM, "%s", results_subtask_title(&arena, judged, s));
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_verdict_row(&table, judged, &judged->solutions[i], with_expected);
        add_figures_row(&table, judged, &judged->solutions[i], with_expected);
    }
    table_print(&table, console);
}

static void print_runs(const Console *console, const ProblemResult *judged,
                       const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena};
    console_print(console, STYLE_BOLD, "\n%s\n", result->solution->name);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        Slice message = slice_of(run->message);
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%s", judged->tests[t].name);
        table_cell(&table, style_of_verdict(run->verdict), "%s%s", verdict_names[run->verdict],
                   run->borderline ? " ~" : "");
        if (outcome_has_figures(run)) {
            table_cell(&table, STYLE_PLAIN, "%s%s", run->stopped ? ">" : "",
                       figure_time(run->cpu_us).text);
            table_cell(&table, STYLE_PLAIN, "%s", figure_size(run->memory_kib * KIB).text);
            table_cell(&table, STYLE_DIM, "%s", arena_copy(&arena, slice_cut(&message, '\n')));
        }
    }
    table_print(&table, console);
}

// Prints a solution's first few failures. One with the same message as the last is only counted.
static void print_failures(const Console *console, const ProblemResult *judged,
                           const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    const char *name = solution_short_name(judged, result);
    if (result->verdict == VERDICT_CE) {
        console_message(console, STYLE_BAD, name,
                        arena_format(&arena, "CE\n%s", result->message ? result->message : ""));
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
        shown++;
        previous = slice_of(run->message);
        console_message(console, style_of_verdict(run->verdict), name,
                        arena_format(&arena, "%s on test %s: %s", verdict_names[run->verdict],
                                     judged->tests[t].name, previous.data));
    }
    if (hidden) {
        console_print(console, STYLE_DIM, "%s fails %zu more; --verbose lists every test\n", name,
                      hidden);
    }
}

static void print_problem(const Console *console, const ProblemResult *judged, Purpose purpose,
                          bool verbose) {
    SCOPED_ARENA Arena arena = {0};
    results_print_heading(console, judged);
    if (judged->solution_count) {
        print_scores(console, judged, purpose == PURPOSE_CHECK);
        fputc('\n', console->stream);
    }
    if (purpose == PURPOSE_CHECK) {
        Table coverage = coverage_table(&arena, judged);
        table_print(&coverage, console);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (verbose) {
            print_runs(console, judged, &judged->solutions[i]);
        }
        if (purpose == PURPOSE_JUDGE) {
            print_failures(console, judged, &judged->solutions[i]);
        }
    }
    console_notes(console, &judged->notes);
}

void results_print_throughput(const Console *console, const Results *results) {
    SCOPED_ARENA Arena arena = {0};
    console_notes(console, &results->notes);
    console_print(console, STYLE_PLAIN, "%s\n", results_throughput(&arena, results));
}

void results_print(const Console *console, const Results *results, Purpose purpose, bool verbose) {
    for (size_t p = 0; p < results->problem_count; p++) {
        print_problem(console, &results->problems[p], purpose, verbose);
        if (purpose == PURPOSE_CHECK) {
            fputc('\n', console->stream);
        }
    }
    results_print_throughput(console, results);
    if (purpose == PURPOSE_CHECK) {
        StyledText conclusion = results_conclusion(results);
        console_print(console, conclusion.style, "%s\n", conclusion.text);
    }
}
