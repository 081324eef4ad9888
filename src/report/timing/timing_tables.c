#include "report/timing/timing_tables.h"

#include "base/text.h"
#include "problem/units.h"

#include <math.h>

static Table start_table(Arena *arena, const char *const *titles) {
    Table table = {.arena = arena};
    table_row(&table);
    for (; *titles; titles++) {
        table_cell(&table, STYLE_DIM, "%s", *titles);
    }
    return table;
}

static void add_figures(Table *table, const SubtaskTiming *timing, int64_t limit_us) {
    const Summary *cpu = &timing->cpu_us;
    const char *bound = timing->stopped ? ">" : "";
    table_cell(table, STYLE_BOLD, "%s%s", bound, figure_time((int64_t)cpu->median).text);
    if (timing->stopped) {
        table_cell(table, STYLE_DIM, "stopped");
    } else {
        table_cell(table, STYLE_PLAIN, "%s to %s", figure_time((int64_t)cpu->low).text,
                   figure_time((int64_t)cpu->high).text);
    }
    table_cell(table, STYLE_PLAIN, "%s%s", bound,
               figure_share((int64_t)cpu->median, limit_us).text);
    table_cell(table, STYLE_PLAIN, "%s", figure_size(timing->memory_kib * KIB).text);
    table_cell(table, STYLE_PLAIN, timing->stopped ? "-" : "%.1f", timing->mb_per_second);
    table_cell(table, STYLE_DIM, "%s", timing->test->name);
    if (cpu->outliers) {
        table_cell(table, STYLE_WARN, "%zu", cpu->outliers);
    }
}

Table timing_table(Arena *arena, const Timing *timing) {
    static const char *const titles[] = {"solution", "subtask", "median", "interval",
                                         "of limit", "memory",  "MB/s",   "slowest test",
                                         "outliers", NULL};
    const ProblemResult *judged = timing->results.problems;
    Table table = start_table(arena, titles);
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        for (size_t s = 0; s < judged->problem->subtask_count; s++) {
            Verdict verdict = result->subtasks[s].verdict;
            table_row(&table);
            table_cell(&table, STYLE_BOLD, "%s", s == 0 ? solution_short_name(judged, result) : "");
            table_cell(&table, style_of_verdict(verdict), "#%zu %s", s + 1, verdict_names[verdict]);
            if (timing->solutions[i].subtasks[s].test) {
                add_figures(&table, &timing->solutions[i].subtasks[s], judged->limits.time_us);
            }
        }
    }
    return table;
}

const char *timing_caption(Arena *arena, const Timing *timing) {
    // The confidence depends only on the number of samples, so any values will do.
    double *samples = ARENA_NEW(arena, double, timing->repeats);
    return arena_format(arena,
                        "CPU time on each subtask's slowest test: %zu run%s on one core after a "
                        "warm-up, with the median's %.0f%% confidence interval.",
                        timing->repeats, text_plural(timing->repeats),
                        floor(100 * statistics_summarise(samples, timing->repeats).confidence));
}

// Rounds down to two significant digits, since an extrapolated size is no more exact than that.
static const char *rounded_size(Arena *arena, double size) {
    double step = pow(10, fmax(floor(log10(size)) - 1, 0));
    return arena_format(arena, size < 1e7 ? "%.0f" : "%.1e", floor(size / step) * step);
}

static void add_growth_row(Arena *arena, Table *table, const Timing *timing, const char *name,
                           const Growth *growth) {
    const Rung *top = growth->rung_count ? &growth->rungs[growth->rung_count - 1] : NULL;
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", name);
    table_cell(table, STYLE_PLAIN, growth->fitted ? "%.2f" : "-", growth->exponent);
    if (!top) {
        table_cell(table, STYLE_DIM, "fails on the smallest");
        return;
    }
    table_cell(table, STYLE_PLAIN, "%.0f in %s%s", top->size, top->stopped ? ">" : "",
               figure_time((int64_t)top->cpu_us).text);
    if (growth->failing_size > 0) {
        table_cell(table, STYLE_WARN, "it fails at %.0f", growth->failing_size);
    } else if (growth->largest_size >= 1) {
        table_cell(table, STYLE_PLAIN, "about %s%s", rounded_size(arena, growth->largest_size),
                   growth->largest_size > timing->size_bound ? " (past the bound)" : "");
    } else {
        table_cell(table, STYLE_DIM, "%s",
                   top->stopped ? "none: the values, not the size, stop it"
                                : "its time hardly grows");
    }
}

Table timing_growth_table(Arena *arena, const Timing *timing) {
    static const char *const titles[] = {"solution", "exponent", "largest size timed",
                                         "largest that would fit the limit", NULL};
    const ProblemResult *judged = timing->results.problems;
    Table table = start_table(arena, titles);
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionTiming *own = &timing->solutions[i];
        const char *name = solution_short_name(judged, &judged->solutions[i]);
        add_growth_row(arena, &table, timing, name, &own->growth);
        if (own->worst_entry) {
            add_growth_row(arena, &table, timing, arena_format(arena, "%s, worst", name),
                           &own->worst_growth);
        }
    }
    return table;
}

const char *timing_growth_caption(Arena *arena, const Timing *timing) {
    const char *inputs = "random inputs";
    for (size_t i = 0; i < timing->results.problems->solution_count; i++) {
        if (timing->solutions[i].worst_entry) {
            inputs = "random inputs and on each solution's slowest recipe";
        }
    }
    if (*timing->other_sizes) {
        return arena_format(arena, "Growth with %s (and %s in proportion), on %s.",
                            timing->size_name, timing->other_sizes, inputs);
    }
    return arena_format(arena, "Growth with %s, on %s.", timing->size_name, inputs);
}

Table timing_scaling_table(Arena *arena, const Timing *timing) {
    static const char *const titles[] = {"workers", "runs/s", "efficiency", "times inflated by",
                                         NULL};
    Table table = start_table(arena, titles);
    for (const ScalingStep *step = timing->scaling; step < timing->scaling + timing->scaling_count;
         step++) {
        table_row(&table);
        table_cell(&table, STYLE_BOLD, "%zu", step->workers);
        table_cell(&table, STYLE_PLAIN, "%.0f", step->runs_per_second);
        table_cell(&table, STYLE_PLAIN, "%.0f%%", 100 * step->efficiency);
        table_cell(&table, STYLE_PLAIN, "%+.0f%%", 100 * (step->inflation - 1));
    }
    return table;
}

const char *timing_scaling_caption(Arena *arena, const Timing *timing) {
    return arena_format(arena, "Scaling of %s on %s.",
                        solution_short_name(timing->results.problems, timing->scaled),
                        timing->results.machine);
}
