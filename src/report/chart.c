#include "report/chart.h"

#include "base/text.h"
#include "problem/units.h"
#include "report/html.h"
#include "report/results_report.h"

#include <math.h>

enum { WIDTH = 540, RIGHT = WIDTH - 24, TOP = 20, ROW = 20, FOOT = 24, COLOURS = 8 };
enum {
    LABEL_WIDTH = 170,
    LABEL_BYTES = 22,
    CURVE_LEFT = 64,
    CURVE_BOTTOM = 280,
    QUICKEST_US = 100
};

typedef struct {
    double low;
    double high;
    double from; // in pixels
    double to;
    bool logarithmic;
} Axis;

static double place(const Axis *axis, double value) {
    value = fmin(fmax(value, axis->low), axis->high);
    double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return axis->from + share * (axis->to - axis->from);
}

static void begin(Buffer *page, const char *caption, int height) {
    buffer_add_text(page, "\n<figure>");
    html_element(page, "figcaption", "%s", caption);
    buffer_format(page, "<svg viewBox=\"0 0 %d %d\" role=img aria-label=\"", WIDTH, height);
    html_text(page, caption);
    buffer_add_text(page, "\">");
}

static void line(Buffer *page, const char *class, double x1, double y1, double x2, double y2) {
    buffer_format(page, "<line class=%s x1=\"%.0f\" y1=\"%.0f\" x2=\"%.0f\" y2=\"%.0f\"/>", class,
                  x1, y1, x2, y2);
}

static void label(Buffer *page, const char *class, const char *anchor, double x, double y,
                  const char *text) {
    buffer_format(page, "<text class=%s text-anchor=%s x=\"%.0f\" y=\"%.0f\">", class, anchor, x,
                  y);
    html_text(page, text);
    buffer_add_text(page, "</text>");
}

// A triangle is a run that was stopped, and would have gone further; a square, one that failed.
static void mark(Buffer *page, const char *class, double x, double y, const Outcome *run,
                 const char *title) {
    bool round = !run->stopped && run->verdict == VERDICT_AC;
    if (round) {
        buffer_format(page, "<circle class=%s cx=\"%.0f\" cy=\"%.0f\" r=\"3.5\">", class, x, y);
    } else {
        buffer_format(page, "<path class=%s d=\"M%.0f %.0f%s\">", class, x, y,
                      run->stopped ? "m-4-5l9 5l-9 5z" : "m-4-4h8v8h-8z");
    }
    html_element(page, "title", "%s", title);
    buffer_add_text(page, round ? "</circle>" : "</path>");
}

static Axis time_axis(const Problem *problem, double from, double to) {
    return (Axis){QUICKEST_US, 2.5 * (double)problem->limits.time_us, from, to, true};
}

static void add_row(Buffer *page, const ProblemResult *judged, const SolutionResult *result,
                    size_t subtask, const Axis *axis, double y) {
    SCOPED_ARENA Arena arena = {0};
    label(page, "plain", "end", LABEL_WIDTH - 8, y + 4,
          text_printable(&arena, slice_of(solution_short_name(judged, result)), LABEL_BYTES));
    // Runs that fall on one pixel with one verdict share a mark, which bounds the page's size.
    VerdictSet drawn[WIDTH] = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        int x = (int)place(axis, (double)run->cpu_us);
        if (subtasks_have(&judged->counted_in[t], subtask) && outcome_has_figures(run) &&
            !verdict_in(run->verdict, drawn[x])) {
            drawn[x] |= VERDICT_BIT(run->verdict);
            mark(page, html_class(console_verdict_style(run->verdict)), x, y, run,
                 arena_format(&arena, "%s: %s, %s%s", judged->tests[t].name,
                              verdict_names[run->verdict], run->stopped ? "over " : "",
                              figure_time(run->cpu_us).text));
        }
    }
}

void chart_runs(Buffer *page, const ProblemResult *judged, size_t subtask) {
    SCOPED_ARENA Arena arena = {0};
    const Problem *problem = judged->problem;
    int bottom = TOP + ROW * (int)judged->solution_count;
    Axis axis = time_axis(problem, LABEL_WIDTH, RIGHT);
    begin(page,
          arena_format(&arena, "Subtask %zu (%s points)", subtask + 1,
                       figure_points(problem->subtasks[subtask].points).text),
          bottom + FOOT);
    for (int64_t tick = QUICKEST_US; (double)tick < axis.high; tick *= 10) {
        double x = place(&axis, (double)tick);
        line(page, "grid", x, TOP, x, bottom);
        label(page, "dim", "middle", x, bottom + 15, figure_time(tick).text);
    }
    double limit = place(&axis, (double)problem->limits.time_us);
    line(page, "limit", limit, TOP - 4, limit, bottom);
    label(page, "bad", "middle", limit, TOP - 8,
          arena_format(&arena, "limit %s", figure_time(problem->limits.time_us).text));
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_row(page, judged, &judged->solutions[i], subtask, &axis, TOP + ROW * ((double)i + 0.5));
    }
    buffer_add_text(page, "</svg></figure>");
}

// Series past the number of colours are told apart by dashes.
static void begin_curve(Buffer *page, size_t series) {
    buffer_format(page, "<g style=\"color:var(--s%zu)\"><polyline %spoints=\"", series % COLOURS,
                  series >= COLOURS ? "stroke-dasharray=\"4 3\" " : "");
}

static void add_legend_entry(Buffer *page, size_t series, const char *name) {
    buffer_format(page, "<span style=\"color:var(--s%zu)\">%s ", series % COLOURS,
                  series >= COLOURS ? "- -" : "&#9473;");
    html_text(page, name);
    buffer_add_text(page, "</span>");
}

static void add_growth_curve(Buffer *page, const Growth *growth, size_t series, const Axis *sizes,
                             const Axis *times) {
    SCOPED_ARENA Arena arena = {0};
    begin_curve(page, series);
    for (size_t r = 0; r < growth->rung_count; r++) {
        buffer_format(page, "%.0f,%.0f ", place(sizes, growth->rungs[r].size),
                      place(times, growth->rungs[r].cpu_us));
    }
    buffer_add_text(page, "\"/>");
    for (size_t r = 0; r < growth->rung_count; r++) {
        const Rung *rung = &growth->rungs[r];
        mark(page, "plain", place(sizes, rung->size), place(times, rung->cpu_us),
             &(Outcome){.stopped = rung->stopped},
             arena_format(&arena, "%.0f: %s", rung->size, figure_time((int64_t)rung->cpu_us).text));
    }
    buffer_add_text(page, "</g>");
}

void chart_growth(Buffer *page, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    const ProblemResult *judged = timing->results.problems;
    Axis sizes = {1, timing->size_bound, CURVE_LEFT, RIGHT, true};
    Axis times = time_axis(judged->problem, CURVE_BOTTOM, TOP);
    begin(page, arena_format(&arena, "Time against %s", timing->size_name), CURVE_BOTTOM + FOOT);
    int decades = (int)log10(sizes.high);
    for (int decade = 0; decade <= decades; decade += 1 + decades / 8) {
        double x = place(&sizes, pow(10, decade));
        line(page, "grid", x, TOP, x, CURVE_BOTTOM);
        label(page, "dim", "middle", x, CURVE_BOTTOM + 15,
              decade < 4 ? figure_points(pow(10, decade)).text
                         : arena_format(&arena, "1e%d", decade));
    }
    for (int64_t tick = QUICKEST_US; (double)tick < times.high; tick *= 10) {
        double y = place(&times, (double)tick);
        line(page, "grid", CURVE_LEFT, y, RIGHT, y);
        label(page, "dim", "end", CURVE_LEFT - 6, y + 4, figure_time(tick).text);
    }
    double limit = place(&times, (double)judged->problem->limits.time_us);
    line(page, "limit", CURVE_LEFT, limit, RIGHT, limit);
    label(page, "bad", "start", CURVE_LEFT + 4, limit - 5, "limit");
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_growth_curve(page, &timing->solutions[i].growth, i, &sizes, &times);
    }
    buffer_add_text(page, "</svg><p class=legend>");
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_legend_entry(page, i, solution_short_name(judged, &judged->solutions[i]));
    }
    buffer_add_text(page, "</p></figure>");
}

void chart_scaling(Buffer *page, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    const ScalingStep *end = timing->scaling + timing->scaling_count;
    double ideal = timing->scaling[0].runs_per_second * (double)end[-1].workers;
    Axis workers = {0, (double)end[-1].workers, CURVE_LEFT, RIGHT, false};
    Axis rates = {0, 1.1 * fmax(ideal, end[-1].runs_per_second), CURVE_BOTTOM, TOP, false};
    begin(page, "Runs per second against workers", CURVE_BOTTOM + FOOT);
    for (int quarter = 0; quarter <= 4; quarter++) {
        double y = place(&rates, ideal * quarter / 4);
        line(page, "grid", CURVE_LEFT, y, RIGHT, y);
        label(page, "dim", "end", CURVE_LEFT - 6, y + 4,
              arena_format(&arena, "%.0f", ideal * quarter / 4));
    }
    begin_curve(page, COLOURS * 2 - 1);
    buffer_format(page, "%d,%d %d,%.0f\"/></g>", CURVE_LEFT, CURVE_BOTTOM, RIGHT,
                  place(&rates, ideal));
    begin_curve(page, 0);
    for (const ScalingStep *step = timing->scaling; step < end; step++) {
        buffer_format(page, "%.0f,%.0f ", place(&workers, (double)step->workers),
                      place(&rates, step->runs_per_second));
    }
    buffer_add_text(page, "\"/>");
    for (const ScalingStep *step = timing->scaling; step < end; step++) {
        double x = place(&workers, (double)step->workers);
        mark(page, "plain", x, place(&rates, step->runs_per_second), &(Outcome){0},
             arena_format(&arena, "%zu: %.0f runs/s", step->workers, step->runs_per_second));
        if (step->workers * 32 >= end[-1].workers) {
            label(page, "dim", "middle", x, CURVE_BOTTOM + 15,
                  arena_format(&arena, "%zu", step->workers));
        }
    }
    buffer_add_text(page, "</g></svg><p class=legend>");
    add_legend_entry(page, 0, "measured");
    add_legend_entry(page, COLOURS * 2 - 1, "ideal");
    buffer_add_text(page, "</p></figure>");
}
