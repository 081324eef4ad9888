#include "report/timing/timing_tables.h"

#include "base/translate.h"

#include <math.h>

enum { SHOWN_DROPS = 5 };

Timing timing_part(Arena *arena, const Timing *timing, bool only_wrong) {
    const ProblemResult *whole = timing->results.problems;
    ProblemResult *judged = ARENA_NEW(arena, ProblemResult, 1);
    size_t *places = ARENA_NEW(arena, size_t, whole->solution_count + 1); // as in a Note
    Timing part = *timing;
    *judged = *whole;
    judged->solutions = ARENA_NEW(arena, SolutionResult, whole->solution_count);
    judged->solution_count = 0;
    part.results.problems = judged;
    part.solutions = ARENA_NEW(arena, SolutionTiming, whole->solution_count);
    for (size_t i = 0; i < whole->solution_count; i++) {
        if (timing->solutions[i].only_wrong == only_wrong) {
            part.solutions[judged->solution_count] = timing->solutions[i];
            judged->solutions[judged->solution_count++] = whole->solutions[i];
            places[i + 1] = judged->solution_count;
        }
    }
    judged->notes.items = ARENA_NEW(arena, Note, whole->notes.count);
    for (size_t i = 0; i < whole->notes.count; i++) {
        judged->notes.items[i] = whole->notes.items[i];
        judged->notes.items[i].solution = places[whole->notes.items[i].solution];
    }
    return part;
}

const char *timing_folded_names(Arena *arena, const Timing *timing) {
    const ProblemResult *judged = timing->results.problems;
    const char *names = NULL;
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (timing->solutions[i].only_wrong) {
            const char *name = solution_short_name(judged, &judged->solutions[i]);
            names = names ? arena_format(arena, "%s, %s", names, name) : name;
        }
    }
    return names;
}

Figure timing_factor(double factor) {
    enum { MOST_DECIMALS = 9 };
    Figure figure;
    int decimals = (int)fmin(fmax(1 - floor(log10(factor)), 2), MOST_DECIMALS);
    snprintf(figure.text, sizeof figure.text, "%.*f", factor < 10 ? decimals : 0, factor);
    return figure;
}

void timing_add_median(Table *table, const Summary *cpu_us, bool stopped) {
    table_cell(table, STYLE_BOLD, "%s%s", stopped ? ">" : "",
               figure_time((int64_t)cpu_us->median).text);
    if (stopped) {
        table_cell(table, STYLE_DIM, "%s", _("stopped"));
    } else {
        table_cell(table, STYLE_PLAIN, _("%s to %s"), figure_time((int64_t)cpu_us->low).text,
                   figure_time((int64_t)cpu_us->high).text);
    }
}

static void add_figures(Table *table, const SubtaskTiming *timing, int64_t limit_us) {
    const Summary *cpu = &timing->cpu_us;
    timing_add_median(table, cpu, timing->stopped);
    table_cell(table, STYLE_PLAIN, "%s%s", timing->stopped ? ">" : "",
               figure_share((int64_t)cpu->median, limit_us).text);
    table_cell(table, STYLE_PLAIN, "%s", figure_size(timing->memory_kib * KIB).text);
    table_cell(table, STYLE_PLAIN, timing->stopped ? "-" : "%.1f", timing->mb_per_second);
    table_cell(table, STYLE_DIM, "%s", timing->test->name);
    if (cpu->outliers) {
        table_cell(table, STYLE_WARN, "%zu", cpu->outliers);
    }
}

Table timing_table(Arena *arena, const Timing *timing) {
    const char *const titles[] = {_("solution"), _("subtask"), _("median"), _("interval"),
                                  _("of limit"), _("memory"),  "MB/s",      _("slowest test"),
                                  _("outliers"), NULL};
    const ProblemResult *judged = timing->results.problems;
    Table table = table_with_header(arena, titles);
    table.pinned = 2;
    table.squeezes = true;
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
    return arena_format(
        arena,
        ngettext_("CPU time on each subtask's slowest test: %zu run on one core after a "
                  "warm-up, with the median's %.0f%% confidence interval.",
                  "CPU time on each subtask's slowest test: %zu runs on one core after a "
                  "warm-up, with the median's %.0f%% confidence interval.",
                  timing->repeats),
        timing->repeats, floor(100 * statistics_summarise(samples, timing->repeats).confidence));
}

// "90 below 0.41, 60 below 0.031", for the speeds that --speed takes.
static const char *describe_drops(Arena *arena, const SolutionTiming *solution) {
    const char *text = NULL;
    for (size_t i = 0; i < solution->drop_count && solution->drops[i].speed >= LEAST_SPEED; i++) {
        if (i == SHOWN_DROPS) {
            return arena_format(arena, "%s, ...", text);
        }
        const ScoreDrop *drop = &solution->drops[i];
        const char *step = arena_format(arena, _("%s below %s"), figure_points(drop->score).text,
                                        timing_factor(drop->speed).text);
        text = text ? arena_format(arena, "%s, %s", text, step) : step;
    }
    return text ? text : arena_format(arena, _("the same down to %g"), LEAST_SPEED);
}

Table timing_drops_table(Arena *arena, const Timing *timing) {
    const char *const titles[] = {_("solution"), _("score"), _("score at lower speeds"), NULL};
    const ProblemResult *judged = timing->results.problems;
    Table table = table_with_header(arena, titles);
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (result->score_known && result->score > 0) {
            table_row(&table);
            table_cell(&table, STYLE_BOLD, "%s", solution_short_name(judged, result));
            table_cell(&table, STYLE_PLAIN, "%s", figure_points(result->score).text);
            table_cell(&table, STYLE_PLAIN, "%s", describe_drops(arena, &timing->solutions[i]));
        }
    }
    return table;
}

const char *timing_drops_caption(void) {
    return _(
        "Estimated scores on slower machines. At speed 0.5, every time is twice this machine's.");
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
        table_cell(table, STYLE_DIM, "%s", _("fails on the smallest"));
        return;
    }
    table_cell(table, STYLE_PLAIN, _("%.0f in %s%s"), top->size, top->stopped ? ">" : "",
               figure_time((int64_t)top->cpu_us).text);
    if (growth->failing_size > 0) {
        table_cell(table, STYLE_WARN, _("it fails at %.0f"), growth->failing_size);
    } else if (growth->largest_size >= 1) {
        table_cell(table, STYLE_PLAIN,
                   growth->largest_size > timing->size_bound ? _("about %s (past the bound)")
                                                             : _("about %s"),
                   rounded_size(arena, growth->largest_size));
    } else if (top->stopped) {
        table_cell(table, STYLE_DIM, "%s", _("none: the values, not the size, stop it"));
    } else {
        table_cell(table, STYLE_DIM, "%s",
                   growth->below_noise ? _("unknown: its growth is below the noise")
                                       : _("its time hardly grows"));
    }
}

Table timing_growth_table(Arena *arena, const Timing *timing) {
    const char *const titles[] = {_("solution"), _("exponent"), _("largest size timed"),
                                  _("largest that would fit the limit"), NULL};
    const ProblemResult *judged = timing->results.problems;
    Table table = table_with_header(arena, titles);
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionTiming *own = &timing->solutions[i];
        const char *name = solution_short_name(judged, &judged->solutions[i]);
        add_growth_row(arena, &table, timing, name, &own->growth);
        if (own->worst_entry) {
            add_growth_row(arena, &table, timing, arena_format(arena, _("%s, worst"), name),
                           &own->worst_growth);
        }
    }
    return table;
}

const char *timing_growth_caption(Arena *arena, const Timing *timing) {
    bool has_worst = false;
    for (size_t i = 0; i < timing->results.problems->solution_count; i++) {
        has_worst |= timing->solutions[i].worst_entry != NULL;
    }
    const char *sizes = timing->size_name;
    if (*timing->other_sizes) {
        sizes = arena_format(arena, _("%s (and %s in proportion)"), sizes, timing->other_sizes);
    }
    return arena_format(
        arena,
        has_worst ? _("Growth with %s, on random inputs and on each solution's slowest recipe.")
                  : _("Growth with %s, on random inputs."),
        sizes);
}

Table timing_scaling_table(Arena *arena, const Timing *timing) {
    const char *const titles[] = {_("workers"), _("runs/s"), _("efficiency"),
                                  _("times inflated by"), NULL};
    Table table = table_with_header(arena, titles);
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
    return arena_format(arena, _("Scaling of %s on %s."),
                        solution_short_name(timing->results.problems, timing->scaled),
                        timing->results.machine);
}
