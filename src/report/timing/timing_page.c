#include "report/html.h"
#include "report/page.h"
#include "report/results/results_page.h"
#include "report/timing/timing_charts.h"
#include "report/timing/timing_tables.h"

static void add_chart_and_table(Buffer *page, const char *caption, Table table,
                                const Timing *timing,
                                void (*chart)(Buffer *page, const Timing *timing)) {
    html_element(page, "h3", "%s", caption);
    buffer_add_text(page, "<div class=charts>");
    chart(page, timing);
    buffer_add_text(page, "</div>");
    html_table(page, &table);
}

bool page_write_timing(const char *path, const Timing *timing, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    html_element(&page, "p class=dim", "%s.", timing->results.machine);
    html_notes(&page, &timing->results.notes);
    html_element(&page, "h2", "Timing");
    html_element(&page, "p class=note", "Time limit: %s", timing->advice);
    html_element(&page, "p class=dim", "%s", timing_caption(&arena, timing));
    Table table = timing_table(&arena, timing);
    html_table(&page, &table);
    if (timing->size_name) {
        add_chart_and_table(&page, timing_growth_caption(&arena, timing),
                            timing_growth_table(&arena, timing), timing, chart_growth);
    }
    if (timing->scaling_count) {
        add_chart_and_table(&page, timing_scaling_caption(&arena, timing),
                            timing_scaling_table(&arena, timing), timing, chart_scaling);
    }
    results_page_add_problem(&page, timing->results.problems, PURPOSE_BENCH);
    return html_write(path, "setjudge bench", buffer_slice(&page), error);
}
