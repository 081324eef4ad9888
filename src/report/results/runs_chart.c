#include "report/results/runs_chart.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/html.h"
#include "report/results/results_wording.h"
#include "report/svg.h"

enum { ROW_HEIGHT = 20, LABEL_WIDTH = 170, LABEL_COLUMNS = 22 };

static MarkShape shape_of(const Outcome *run) {
    if (run->stopped) {
        return MARK_TRIANGLE;
    }
    return run->verdict == VERDICT_AC ? MARK_CIRCLE : MARK_SQUARE;
}

static void add_row(Buffer *page, const ProblemResult *judged, const SolutionResult *result,
                    size_t subtask, const Axis *axis, double y) {
    SCOPED_ARENA Arena arena = {0};
    const char *name =
        table_clip(&arena, slice_of(solution_short_name(judged, result)), LABEL_COLUMNS);
    bool unexpected = result->subtasks[subtask].unexpected;
    svg_label(page, unexpected ? "bad" : "plain", "end", LABEL_WIDTH - 8, y + 4,
              unexpected ? arena_format(&arena, "%s !", name) : name);
    // Runs that fall on one pixel with one verdict share a mark, which bounds the page's size.
    VerdictSet drawn[CHART_WIDTH] = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        int x = (int)axis_position(axis, (double)run->cpu_us);
        if (subtasks_have(&judged->counted_in[t], subtask) && outcome_has_figures(run) &&
            !verdict_in(run->verdict, drawn[x])) {
            drawn[x] |= VERDICT_BIT(run->verdict);
            svg_mark(page, html_class(results_run_style(judged, result, t)), x, y, shape_of(run),
                     arena_format(&arena, "%s: %s, %s", judged->tests[t].name,
                                  verdict_names[run->verdict], results_run_time(&arena, run)));
        }
    }
}

void chart_runs(Buffer *page, const ProblemResult *judged, size_t subtask) {
    SCOPED_ARENA Arena arena = {0};
    const char *label = results_subtask_label(&arena, judged, subtask);
    int bottom = CHART_TOP + ROW_HEIGHT * (int)judged->solution_count;
    Axis axis = axis_of_times(judged->limits.time_us, LABEL_WIDTH, CHART_RIGHT);
    svg_begin(page,
              arena_format(&arena, "%s%s%s", results_subtask_title(&arena, judged, subtask),
                           *label ? ", " : "", label),
              bottom + CHART_FOOT);
    for (int64_t tick = SHORTEST_TIME_US; (double)tick < axis.high; tick *= 10) {
        double x = axis_position(&axis, (double)tick);
        svg_line(page, "grid", x, CHART_TOP, x, bottom);
        svg_label(page, "dim", "middle", x, bottom + 15, figure_time(tick).text);
    }
    double limit = axis_position(&axis, (double)judged->limits.time_us);
    svg_line(page, "limit", limit, CHART_TOP - 4, limit, bottom);
    svg_label(page, "bad", "middle", limit, CHART_TOP - 8,
              arena_format(&arena, _("limit %s"), figure_time(judged->limits.time_us).text));
    for (size_t i = 0; i < judged->solution_count; i++) {
        add_row(page, judged, &judged->solutions[i], subtask, &axis,
                CHART_TOP + ROW_HEIGHT * ((double)i + 0.5));
    }
    buffer_add_text(page, "</svg></figure>");
}
