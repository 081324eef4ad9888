// The wording and the tables that the terminal and the page share.
#include "base/text.h"
#include "problem/units.h"
#include "report/results_report.h"

#include <string.h>

const char *results_expectation(Arena *arena, const SolutionResult *result) {
    const Expectation *expected = &result->expected;
    if (expected->has_score) {
        return arena_string(arena, figure_range(expected->low, expected->high).text);
    }
    return expected->label;
}

const char *results_summary(Arena *arena, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    size_t samples = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        samples += judged->tests[t].entry->sample;
    }
    size_t tests = judged->test_count - samples;
    return arena_format(
        arena, "%s, %s, %zu test%s%s%s", figure_time(problem->limits.time_us).text,
        figure_size(problem->limits.memory_bytes).text, tests, text_plural(tests),
        samples ? arena_format(arena, " and %zu sample%s", samples, text_plural(samples)) : "",
        problem->scoring == SCORING_TEST ? ", scored per test" : "");
}

static const char *points_or_unknown(Arena *arena, double points, bool known) {
    return known ? arena_string(arena, figure_points(points).text) : "?";
}

static void add_verdict_row(Table *table, const ProblemResult *judged, const SolutionResult *result,
                            Purpose purpose) {
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", solution_short_name(judged, result));
    const char *expected = results_expectation(table->arena, result);
    const char *score = points_or_unknown(table->arena, result->score, result->score_known);
    table_cell(table, result->met ? STYLE_GOOD : STYLE_BAD, "%s", score);
    if (purpose == PURPOSE_CHECK) {
        table_cell(table, STYLE_PLAIN, "%s", expected ? expected : "-");
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        table_cell(table, console_verdict_style(subtask->verdict), "%s %s%s",
                   verdict_names[subtask->verdict],
                   points_or_unknown(table->arena, subtask->score, subtask->score_known),
                   subtask->borderline ? " ~" : "");
    }
}

static void add_figures_row(Table *table, const ProblemResult *judged, const SolutionResult *result,
                            Purpose purpose) {
    static const char *const roles[] = {"", "main, ", "naive, "};
    int64_t peak_kib = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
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
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        const char *bound = subtask->stopped ? ">" : "";
        if (subtask->run_count == 0) {
            table_cell(table, STYLE_DIM, "-");
            continue;
        }
        table_cell(table, STYLE_DIM, "%s%s %s", bound, figure_time(subtask->max_cpu_us).text,
                   figure_share(subtask->max_cpu_us, judged->problem->limits.time_us).text);
    }
}

Table results_matrix(Arena *arena, const ProblemResult *judged, Purpose purpose) {
    Table table = {.arena = arena, .pinned = purpose == PURPOSE_CHECK ? 3 : 2};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "solution");
    table_cell(&table, STYLE_DIM, "score");
    if (purpose == PURPOSE_CHECK) {
        table_cell(&table, STYLE_DIM, "expected");
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        table_cell(&table, STYLE_DIM, "#%zu: %s pts", s + 1,
                   figure_points(judged->problem->subtasks[s].points).text);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_verdict_row(&table, judged, &judged->solutions[i], purpose);
        add_figures_row(&table, judged, &judged->solutions[i], purpose);
    }
    return table;
}

// Bounds as statements write them: 200000 as 2e5.
static const char *short_number(Arena *arena, int64_t value, int decimals) {
    Figure figure = figure_fixed(value, decimals);
    size_t length = strlen(figure.text);
    size_t zeros = 0;
    while (zeros + 1 < length && figure.text[length - 1 - zeros] == '0') {
        zeros++;
    }
    return zeros >= 4 && length - zeros <= 3
               ? arena_format(arena, "%.*se%zu", (int)(length - zeros), figure.text, zeros)
               : arena_string(arena, figure.text);
}

// The row of a measure, which is added with a dash for every subtask if it is not there yet.
static Row *measure_row(Table *table, const char *name, size_t subtask_count) {
    for (size_t r = 2; r < table->count; r++) {
        if (strcmp(table->rows[r].cells[0].text, name) == 0) {
            return &table->rows[r];
        }
    }
    table_row(table);
    for (size_t c = 0; c <= subtask_count; c++) {
        table_cell(table, STYLE_PLAIN, "%s", c ? "-" : name);
    }
    return &table->rows[table->count - 1];
}

Table results_coverage(Arena *arena, const ProblemResult *judged) {
    size_t count = judged->problem->subtask_count;
    Table table = {.arena = arena, .pinned = 1};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "subtask");
    for (size_t s = 0; s < count; s++) {
        const char *name = judged->problem->subtasks[s].name;
        table_cell(&table, STYLE_DIM, "#%zu%s%s", s + 1, name ? " " : "", name ? name : "");
    }
    table_row(&table);
    table_cell(&table, STYLE_PLAIN, "tests");
    for (size_t s = 0; s < count; s++) {
        table_cell(&table, STYLE_PLAIN, "%zu", judged->subtasks[s].test_count);
    }
    for (size_t s = 0; s < count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        for (size_t m = 0; subtask->seen && m < subtask->measure_count; m++) {
            const Measure *measure = &subtask->measures[m];
            Span seen = subtask->seen[m];
            if (seen.low <= seen.high) {
                measure_row(&table, measure->name, count)->cells[s + 1].text =
                    arena_format(arena, "%s..%s", short_number(arena, seen.low, measure->decimals),
                                 short_number(arena, seen.high, measure->decimals));
            }
        }
    }
    return table;
}

const char *results_throughput(Arena *arena, const Results *results) {
    const Throughput *figures = &results->throughput;
    SCOPED_BUFFER Buffer line = {0};
    if (figures->runs) {
        buffer_format(
            &line, "%lld run%s in %s on %zu worker%s: %.0f runs/s, %.1f MB/s, %.0f%% core use. ",
            (long long)figures->runs, text_plural((size_t)figures->runs),
            figure_time(figures->wall_us).text, figures->workers, text_plural(figures->workers),
            figures->runs_per_second, figures->mb_per_second, 100 * figures->core_use);
    }
    if (results->stored_runs) {
        buffer_format(&line, "%zu stored result%s used. ", results->stored_runs,
                      text_plural(results->stored_runs));
    }
    return arena_format(arena, "%s%s in all; isolation: %s.", buffer_string(&line),
                        figure_time(results->total_us).text, results->isolation);
}

Cell results_conclusion(const Results *results) {
    Fault fault = results_fault(results);
    if (fault == FAULT_NONE) {
        return (Cell){"The check passed.", STYLE_GOOD};
    }
    return (Cell){fault == FAULT_FINDING ? "The check failed: see the findings."
                                         : "The judging failed: see the errors.",
                  STYLE_BAD};
}
