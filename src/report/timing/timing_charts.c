#include "report/timing/timing_charts.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/svg.h"

#include <math.h>

enum { CURVE_LEFT = 64, CURVE_BOTTOM = 280 };
// The ideal is drawn in the last colour, which is grey, and dashed.
enum { MEASURED_SERIES = 0, IDEAL_SERIES = 2 * SERIES_COLOURS - 1 };

static void add_growth_curve(Buffer *page, const Growth *growth, size_t series, const Axis *sizes,
                             const Axis *times) {
    SCOPED_ARENA Arena arena = {0};
    svg_begin_curve(page, series);
    for (size_t r = 0; r < growth->rung_count; r++) {
        buffer_format(page, "%.0f,%.0f ", axis_position(sizes, growth->rungs[r].size),
                      axis_position(times, growth->rungs[r].cpu_us));
    }
    buffer_add_text(page, "\"/>");
    for (size_t r = 0; r < growth->rung_count; r++) {
        const Rung *rung = &growth->rungs[r];
        svg_mark(
            page, "plain", axis_position(sizes, rung->size), axis_position(times, rung->cpu_us),
            rung->stopped ? MARK_TRIANGLE : MARK_CIRCLE,
            arena_format(&arena, "%.0f: %s", rung->size, figure_time((int64_t)rung->cpu_us).text));
    }
    buffer_add_text(page, "</g>");
}

void chart_growth(Buffer *page, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    const ProblemResult *judged = timing->results.problems;
    Axis sizes = {1, timing->size_bound, CURVE_LEFT, CHART_RIGHT, true};
    Axis times = axis_of_times(judged->limits.time_us, CURVE_BOTTOM, CHART_TOP);
    svg_begin(page, arena_format(&arena, _("Time against %s"), timing->size_name),
              CURVE_BOTTOM + CHART_FOOT);
    int decades = (int)log10(sizes.high);
    for (int decade = 0; decade <= decades; decade += 1 + decades / 8) {
        double x = axis_position(&sizes, pow(10, decade));
        svg_line(page, "grid", x, CHART_TOP, x, CURVE_BOTTOM);
        svg_label(page, "dim", "middle", x, CURVE_BOTTOM + 15,
                  decade < 4 ? figure_points(pow(10, decade)).text
                             : arena_format(&arena, "1e%d", decade));
    }
    for (int64_t tick = SHORTEST_TIME_US; (double)tick < times.high; tick *= 10) {
        double y = axis_position(&times, (double)tick);
        svg_line(page, "grid", CURVE_LEFT, y, CHART_RIGHT, y);
        svg_label(page, "dim", "end", CURVE_LEFT - 6, y + 4, figure_time(tick).text);
    }
    double limit = axis_position(&times, (double)judged->limits.time_us);
    svg_line(page, "limit", CURVE_LEFT, limit, CHART_RIGHT, limit);
    svg_label(page, "bad", "start", CURVE_LEFT + 4, limit - 5, _("limit"));
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_growth_curve(page, &timing->solutions[i].growth, i, &sizes, &times);
        if (timing->solutions[i].worst_entry) {
            add_growth_curve(page, &timing->solutions[i].worst_growth, judged->solution_count + i,
                             &sizes, &times);
        }
    }
    buffer_add_text(page, "</svg><p class=legend>");
    for (size_t i = 0; i < judged->solution_count; i++) {
        const char *name = solution_short_name(judged, &judged->solutions[i]);
        svg_legend_entry(page, i, name);
        if (timing->solutions[i].worst_entry) {
            svg_legend_entry(page, judged->solution_count + i,
                             arena_format(&arena, _("%s, worst"), name));
        }
    }
    buffer_add_text(page, "</p></figure>");
}

void chart_scaling(Buffer *page, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    const ScalingStep *last = &timing->scaling[timing->scaling_count - 1];
    double ideal = timing->scaling[0].runs_per_second * (double)last->workers;
    Axis workers = {0, (double)last->workers, CURVE_LEFT, CHART_RIGHT, false};
    Axis rates = {0, 1.1 * fmax(ideal, last->runs_per_second), CURVE_BOTTOM, CHART_TOP, false};
    svg_begin(page, _("Runs per second against workers"), CURVE_BOTTOM + CHART_FOOT);
    for (int quarter = 0; quarter <= 4; quarter++) {
        double y = axis_position(&rates, ideal * quarter / 4);
        svg_line(page, "grid", CURVE_LEFT, y, CHART_RIGHT, y);
        svg_label(page, "dim", "end", CURVE_LEFT - 6, y + 4,
                  arena_format(&arena, "%.0f", ideal * quarter / 4));
    }
    svg_begin_curve(page, IDEAL_SERIES);
    buffer_format(page, "%d,%d %d,%.0f\"/></g>", CURVE_LEFT, CURVE_BOTTOM, CHART_RIGHT,
                  axis_position(&rates, ideal));
    svg_begin_curve(page, MEASURED_SERIES);
    for (const ScalingStep *step = timing->scaling; step <= last; step++) {
        buffer_format(page, "%.0f,%.0f ", axis_position(&workers, (double)step->workers),
                      axis_position(&rates, step->runs_per_second));
    }
    buffer_add_text(page, "\"/>");
    for (const ScalingStep *step = timing->scaling; step <= last; step++) {
        double x = axis_position(&workers, (double)step->workers);
        svg_mark(page, "plain", x, axis_position(&rates, step->runs_per_second), MARK_CIRCLE,
                 arena_format(&arena, _("%zu: %.0f runs/s"), step->workers, step->runs_per_second));
        // With many workers the first steps lie too close together to label.
        if (step->workers * 32 >= last->workers) {
            svg_label(page, "dim", "middle", x, CURVE_BOTTOM + 15,
                      arena_format(&arena, "%zu", step->workers));
        }
    }
    buffer_add_text(page, "</g></svg><p class=legend>");
    svg_legend_entry(page, MEASURED_SERIES, _("measured"));
    svg_legend_entry(page, IDEAL_SERIES, _("ideal"));
    buffer_add_text(page, "</p></figure>");
}
