#include "report/results_report.h"
#include "report/timing/timing_tables.h"
#include "report/timing_report.h"

void timing_print(const Console *console, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    const ProblemResult *judged = timing->results.problems;
    results_print_heading(console, judged);
    console_print(console, STYLE_DIM, "%s\n", timing_caption(&arena, timing));
    Table table = timing_table(&arena, timing);
    table_print(&table, console);
    fputc('\n', console->stream);
    console_message(console, STYLE_BOLD, "time limit", timing->advice);
    if (timing->size_name) {
        console_print(console, STYLE_PLAIN, "\n%s\n", timing_growth_caption(&arena, timing));
        table = timing_growth_table(&arena, timing);
        table_print(&table, console);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (timing->solutions[i].worst_entry) {
            console_print(console, STYLE_DIM, "%s is slowest on %s\n",
                          judged->solutions[i].solution->name, timing->solutions[i].worst_entry);
        }
    }
    if (timing->scaling_count) {
        console_print(console, STYLE_PLAIN, "\n%s\n", timing_scaling_caption(&arena, timing));
        table = timing_scaling_table(&arena, timing);
        table_print(&table, console);
    }
    console_notes(console, &judged->notes);
    console_notes(console, &timing->results.notes);
}
