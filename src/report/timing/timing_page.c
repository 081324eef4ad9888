#include "base/translate.h"
#include "report/html.h"
#include "report/results/results_page.h"
#include "report/results/results_wording.h"
#include "report/timing/contrast_wording.h"
#include "report/timing/timing_charts.h"
#include "report/timing/timing_tables.h"
#include "report/timing_report.h"

static void add_table(Buffer *page, Table table) {
    html_table(page, &table);
}

// A table of the solutions that are listed only as wrong, if it has more than its header.
static void add_folded(Buffer *page, Table table) {
    if (table.count > 1) {
        buffer_add_text(page, "<details>");
        html_element(page, "summary", "%s", _("Solutions that are listed only as wrong"));
        html_table(page, &table);
        buffer_add_text(page, "</details>");
    }
}

static void add_chart(Buffer *page, const char *caption, const Timing *timing,
                      void (*chart)(Buffer *page, const Timing *timing)) {
    html_element(page, "h3", "%s", caption);
    buffer_add_text(page, "<div class=charts>");
    chart(page, timing);
    buffer_add_text(page, "</div>");
}

static void add_contrast(Buffer *page, const Contrast *contrast) {
    SCOPED_ARENA Arena arena = {0};
    html_element(page, "h2", "%s", _("Comparison"));
    html_conclusion(page, (StyledText){contrast_conclusion(&arena, contrast), STYLE_PLAIN});
    html_element(page, "p class=note", _("Speed: %s"), contrast_speed_advice(&arena, contrast));
    html_element(page, "p class=dim", "%s", contrast_saved_caption(&arena, contrast));
    html_element(page, "p class=dim", "%s", contrast_new_caption(&arena, contrast));
    add_table(page, contrast_table(&arena, contrast, false));
    add_folded(page, contrast_table(&arena, contrast, true));
    html_notes(page, &contrast->notes);
}

static void add_timing(Buffer *page, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    Timing shown = timing_part(&arena, timing, false);
    Timing folded = timing_part(&arena, timing, true);
    html_element(page, "h2", "%s", _("Timing"));
    html_element(page, "p class=note", _("Time limit: %s"),
                 time_limit_range_advice(&arena, timing->limit_range));
    html_element(page, "p class=dim", "%s", timing_caption(&arena, timing));
    add_table(page, timing_table(&arena, &shown));
    add_folded(page, timing_table(&arena, &folded));
    html_element(page, "h3", "%s", timing_drops_caption());
    add_table(page, timing_drops_table(&arena, &shown));
    if (timing->size_name) {
        add_chart(page, timing_growth_caption(&arena, timing), &shown, chart_growth);
        add_table(page, timing_growth_table(&arena, &shown));
        add_folded(page, timing_growth_table(&arena, &folded));
    }
    if (timing->scaling_count) {
        add_chart(page, timing_scaling_caption(&arena, timing), timing, chart_scaling);
        add_table(page, timing_scaling_table(&arena, timing));
    }
    results_page_add_problem(page, shown.results.problems);
}

static void add_body(Buffer *page, BenchReport report) {
    IN_READERS_LANGUAGE;
    SCOPED_ARENA Arena arena = {0};
    const Timing *timing = report.timing;
    if (timing) {
        html_element(page, "p class=dim", "%s. %s.",
                     results_summary(&arena, timing->results.problems), timing->results.machine);
        html_notes(page, &timing->results.notes);
    }
    if (report.contrast) {
        add_contrast(page, report.contrast);
    }
    if (timing) {
        add_timing(page, timing);
    }
}

bool bench_write_page(const char *path, BenchReport report, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    add_body(&page, report);
    const char *name = report.timing ? report.timing->results.problems->problem->name
                                     : report.contrast->now->problem;
    return html_write(path, arena_format(&arena, "setjudge bench: %s", name), buffer_slice(&page),
                      error);
}
