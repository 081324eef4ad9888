#include "problem/units.h"
#include "report/results_report.h"

enum { SHOWN_FAILURES = 5 };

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
        Slice message = slice_of(run->message);
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%s", judged->tests[t].name);
        table_cell(&table, console_verdict_style(run->verdict), "%s%s", verdict_names[run->verdict],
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
        console_message(console, console_verdict_style(run->verdict), name,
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
        Table matrix = results_matrix(&arena, judged, purpose);
        table_print(&matrix, console);
        fputc('\n', console->stream);
    }
    if (purpose == PURPOSE_CHECK) {
        Table coverage = results_coverage(&arena, judged);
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
        fputs(purpose == PURPOSE_CHECK ? "\n" : "", console->stream);
    }
    results_print_throughput(console, results);
    if (purpose == PURPOSE_CHECK) {
        Cell conclusion = results_conclusion(results);
        console_print(console, conclusion.style, "%s\n", conclusion.text);
    }
}
