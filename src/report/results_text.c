#include "base/path.h"
#include "base/text.h"
#include "problem/units.h"
#include "report/results_report.h"

#include <string.h>

enum { SHOWN_FAILURES = 5 };

const char *results_short_name(const ProblemResult *subject, const SolutionResult *result) {
    const char *name = result->solution->name;
    for (size_t i = 0; i < subject->solution_count; i++) {
        const char *other = subject->solutions[i].solution->name;
        if (strcmp(other, name) != 0 && strcmp(path_name(other), path_name(name)) == 0) {
            return name;
        }
    }
    return *path_name(name) ? path_name(name) : name;
}

const char *results_expectation(Arena *arena, const SolutionResult *result) {
    const Expectation *expected = &result->expected;
    if (expected->has_score) {
        return arena_string(arena, figure_range(expected->low, expected->high).text);
    }
    return expected->label;
}

void results_print_heading(const Console *console, const ProblemResult *subject) {
    const Problem *problem = subject->problem;
    size_t samples = 0;
    for (size_t t = 0; t < subject->test_count; t++) {
        samples += subject->tests[t].entry->sample;
    }
    size_t tests = subject->test_count - samples;
    console_print(console, STYLE_BOLD, "%s", problem->name);
    console_print(console, STYLE_PLAIN, ": %s, %s, %zu test%s",
                  figure_time(problem->limits.time_us).text,
                  figure_size(problem->limits.memory_bytes).text, tests, text_plural(tests));
    if (samples) {
        console_print(console, STYLE_PLAIN, " and %zu sample%s", samples, text_plural(samples));
    }
    console_print(console, STYLE_PLAIN, "%s\n",
                  problem->scoring == SCORING_TEST ? ", scored per test" : "");
}

static const char *points_or_unknown(Arena *arena, double points, bool known) {
    return known ? arena_string(arena, figure_points(points).text) : "?";
}

static void add_verdict_row(Table *table, const ProblemResult *subject,
                            const SolutionResult *result, Purpose purpose) {
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", results_short_name(subject, result));
    const char *expected = results_expectation(table->arena, result);
    const char *score = points_or_unknown(table->arena, result->score, result->score_known);
    table_cell(table, result->met ? STYLE_GOOD : STYLE_BAD, "%s", score);
    if (purpose == PURPOSE_CHECK) {
        table_cell(table, STYLE_PLAIN, "%s", expected ? expected : "-");
    }
    for (size_t s = 0; s < subject->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        table_cell(table, console_verdict_style(subtask->verdict), "%s %s%s",
                   verdict_names[subtask->verdict],
                   points_or_unknown(table->arena, subtask->score, subtask->score_known),
                   subtask->borderline ? " ~" : "");
    }
}

static void add_figures_row(Table *table, const ProblemResult *subject,
                            const SolutionResult *result, Purpose purpose) {
    static const char *const roles[] = {"", "main, ", "naive, "};
    int64_t peak_kib = 0;
    for (size_t t = 0; t < subject->test_count; t++) {
        peak_kib = MAX(peak_kib, result->runs[t].memory_kib);
    }
    table_row(table);
    table_cell(table, STYLE_DIM, "  %s%s", roles[result->solution->role],
               peak_kib ? figure_size(peak_kib * KIB).text : "not run");
    table_cell(table, STYLE_DIM, "%s", verdict_names[result->verdict]);
    if (purpose == PURPOSE_CHECK) {
        table_cell(table, result->met ? STYLE_DIM : STYLE_BAD, "%s",
                   result->met ? "met" : "MISSED");
    }
    for (size_t s = 0; s < subject->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        const char *bound = subtask->stopped ? ">" : "";
        if (subtask->run_count == 0) {
            table_cell(table, STYLE_DIM, "-");
            continue;
        }
        table_cell(table, STYLE_DIM, "%s%s %s", bound, figure_time(subtask->max_cpu_us).text,
                   figure_share(subtask->max_cpu_us, subject->problem->limits.time_us).text);
    }
}

static void print_matrix(const Console *console, const ProblemResult *subject, Purpose purpose) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena, .pinned = purpose == PURPOSE_CHECK ? 3 : 2};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "solution");
    table_cell(&table, STYLE_DIM, "score");
    if (purpose == PURPOSE_CHECK) {
        table_cell(&table, STYLE_DIM, "expected");
    }
    for (size_t s = 0; s < subject->problem->subtask_count; s++) {
        table_cell(&table, STYLE_DIM, "#%zu: %s pts", s + 1,
                   figure_points(subject->problem->subtasks[s].points).text);
    }
    for (size_t i = 0; i < subject->solution_count; i++) {
        add_verdict_row(&table, subject, &subject->solutions[i], purpose);
        add_figures_row(&table, subject, &subject->solutions[i], purpose);
    }
    table_print(&table, console);
}

static void print_coverage(const Console *console, const ProblemResult *subject) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena};
    for (size_t s = 0; s < subject->problem->subtask_count; s++) {
        const SubtaskTests *subtask = &subject->subtasks[s];
        const char *name = subject->problem->subtasks[s].name;
        table_row(&table);
        table_cell(&table, STYLE_DIM, "#%zu%s%s", s + 1, name ? " " : "", name ? name : "");
        table_cell(&table, STYLE_DIM, "%zu test%s", subtask->test_count,
                   text_plural(subtask->test_count));
        for (size_t m = 0; subtask->seen && m < subtask->measure_count; m++) {
            const Measure *measure = &subtask->measures[m];
            Span seen = subtask->seen[m];
            if (seen.low <= seen.high) {
                table_cell(&table, STYLE_DIM, "%s %s..%s", measure->name,
                           figure_fixed(seen.low, measure->decimals).text,
                           figure_fixed(seen.high, measure->decimals).text);
            }
        }
    }
    table_print(&table, console);
}

static void print_runs(const Console *console, const ProblemResult *subject,
                       const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    Table table = {.arena = &arena};
    console_print(console, STYLE_BOLD, "\n%s\n", result->solution->name);
    for (size_t t = 0; t < subject->test_count; t++) {
        const Outcome *run = &result->runs[t];
        Slice message = slice_of(run->message);
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "%s", subject->tests[t].name);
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

static void print_failures(const Console *console, const ProblemResult *subject,
                           const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    const char *name = results_short_name(subject, result);
    if (result->verdict == VERDICT_CE) {
        console_message(console, STYLE_BAD, name,
                        arena_format(&arena, "CE\n%s", result->message ? result->message : ""));
    }
    size_t failures = 0;
    for (size_t t = 0; t < subject->test_count; t++) {
        const Outcome *run = &result->runs[t];
        if (run->verdict == VERDICT_AC || run->verdict == VERDICT_SK ||
            run->verdict == VERDICT_JE || failures++ >= SHOWN_FAILURES) {
            continue;
        }
        console_message(console, console_verdict_style(run->verdict), name,
                        arena_format(&arena, "%s on test %s: %s", verdict_names[run->verdict],
                                     subject->tests[t].name, run->message ? run->message : ""));
    }
    if (failures > SHOWN_FAILURES) {
        console_print(console, STYLE_DIM, "%s fails %zu more; --verbose lists every test\n", name,
                      failures - SHOWN_FAILURES);
    }
}

static void print_problem(const Console *console, const ProblemResult *subject, Purpose purpose,
                          bool verbose) {
    results_print_heading(console, subject);
    if (subject->solution_count) {
        print_matrix(console, subject, purpose);
        fputc('\n', console->stream);
    }
    if (purpose == PURPOSE_CHECK) {
        print_coverage(console, subject);
    }
    for (size_t i = 0; i < subject->solution_count; i++) {
        if (verbose) {
            print_runs(console, subject, &subject->solutions[i]);
        }
        if (purpose == PURPOSE_JUDGE) {
            print_failures(console, subject, &subject->solutions[i]);
        }
    }
    console_notes(console, &subject->notes);
}

void results_print_throughput(const Console *console, const Results *results) {
    const Throughput *figures = &results->throughput;
    console_notes(console, &results->notes);
    if (figures->runs) {
        console_print(console, STYLE_PLAIN,
                      "%lld run%s in %s on %zu worker%s: %.0f runs/s, %.1f MB/s, %.0f%% core use. ",
                      (long long)figures->runs, text_plural((size_t)figures->runs),
                      figure_time(figures->wall_us).text, figures->workers,
                      text_plural(figures->workers), figures->runs_per_second,
                      figures->mb_per_second, 100 * figures->core_use);
    }
    if (results->stored_runs) {
        console_print(console, STYLE_PLAIN, "%zu stored result%s used. ", results->stored_runs,
                      text_plural(results->stored_runs));
    }
    console_print(console, STYLE_PLAIN, "%s in all; isolation: %s.\n",
                  figure_time(results->total_us).text, results->isolation);
}

void results_print(const Console *console, const Results *results, Purpose purpose, bool verbose) {
    for (size_t p = 0; p < results->problem_count; p++) {
        print_problem(console, &results->problems[p], purpose, verbose);
        fputs(purpose == PURPOSE_CHECK ? "\n" : "", console->stream);
    }
    results_print_throughput(console, results);
    Fault fault = results_fault(results);
    if (purpose == PURPOSE_CHECK) {
        console_print(console, fault ? STYLE_BAD : STYLE_GOOD, "%s\n",
                      fault == FAULT_NONE      ? "The check passed."
                      : fault == FAULT_FINDING ? "The check failed: see the findings above."
                                               : "The judging failed: see the errors above.");
    }
}
