#include "base/translate.h"
#include "report/results_report.h"
#include "report/timing/contrast_wording.h"
#include "report/timing/timing_tables.h"
#include "report/timing_report.h"

static void print_table(const Console *console, const char *caption, Table table) {
    fputc('\n', console->stream);
    console_paragraph(console, caption);
    table_print(&table, console);
}

static void print_folded(const Console *console, const char *names) {
    SCOPED_ARENA Arena arena = {0};
    if (names) {
        console_paragraph(console, arena_format(&arena,
                                                _("Not shown, as listed only as wrong: %s. --html "
                                                  "and --json have their times."),
                                                names));
    }
}

static void print_growth(const Console *console, const Timing *shown) {
    SCOPED_ARENA Arena arena = {0};
    const ProblemResult *judged = shown->results.problems;
    print_table(console, timing_growth_caption(&arena, shown), timing_growth_table(&arena, shown));
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (shown->solutions[i].worst_entry) {
            console_print(console, STYLE_DIM, _("%s is slowest on %s"),
                          judged->solutions[i].solution->name, shown->solutions[i].worst_entry);
            fputc('\n', console->stream);
        }
    }
}

static void print_timing(const Console *console, const Timing *timing) {
    SCOPED_ARENA Arena arena = {0};
    Timing shown = timing_part(&arena, timing, false);
    results_print_heading(console, timing->results.problems);
    console_paragraph(console, timing_caption(&arena, timing));
    Table table = timing_table(&arena, &shown);
    table_print(&table, console);
    print_folded(console, timing_folded_names(&arena, timing));
    fputc('\n', console->stream);
    console_message(console, STYLE_BOLD, _("time limit"), timing->advice);
    print_table(console, timing_drops_caption(), timing_drops_table(&arena, &shown));
    if (timing->size_name) {
        print_growth(console, &shown);
    }
    if (timing->scaling_count) {
        print_table(console, timing_scaling_caption(&arena, timing),
                    timing_scaling_table(&arena, timing));
    }
}

static const char *folded_names(Arena *arena, const Contrast *contrast) {
    const char *names = NULL;
    for (size_t i = 0; i < contrast->solution_count; i++) {
        const RecordedSolution *solution = contrast->solutions[i].now;
        if (solution->only_wrong) {
            const char *name = contrast_short_name(contrast->now, solution);
            names = names ? arena_format(arena, "%s, %s", names, name) : name;
        }
    }
    return names;
}

static void print_contrast(const Console *console, BenchReport report) {
    SCOPED_ARENA Arena arena = {0};
    const Contrast *contrast = report.contrast;
    console_print(console, STYLE_BOLD, "%s%s\n", report.timing ? "\n" : "",
                  contrast_conclusion(&arena, contrast));
    console_paragraph(console, contrast_saved_caption(&arena, contrast));
    console_paragraph(console, contrast_new_caption(&arena, contrast));
    Table table = contrast_table(&arena, contrast, false);
    table_print(&table, console);
    print_folded(console, report.timing ? NULL : folded_names(&arena, contrast));
    fputc('\n', console->stream);
    console_message(console, STYLE_BOLD, _("speed"), contrast_speed_advice(&arena, contrast));
    console_notes(console, &contrast->notes);
}

void bench_print(const Console *console, BenchReport report) {
    if (report.timing) {
        print_timing(console, report.timing);
    }
    if (report.contrast) {
        print_contrast(console, report);
    }
    if (report.timing) {
        console_notes(console, &report.timing->results.problems->notes);
        console_notes(console, &report.timing->results.notes);
    }
}
