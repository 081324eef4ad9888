#include "report/timing/contrast_wording.h"

#include "base/path.h"
#include "base/translate.h"
#include "report/timing/timing_tables.h"

#include <stdlib.h>
#include <string.h>

const char *contrast_saved_caption(Arena *arena, const Contrast *contrast) {
    const TimingRecord *saved = contrast->saved;
    return arena_format(
        arena,
        ngettext_("Saved: %s, %zu run, on %s.", "Saved: %s, %zu runs, on %s.", saved->repeats),
        saved->date, saved->repeats, saved->machine);
}

const char *contrast_new_caption(Arena *arena, const Contrast *contrast) {
    const TimingRecord *now = contrast->now;
    return arena_format(
        arena, ngettext_("New: %s, %zu run, on %s.", "New: %s, %zu runs, on %s.", now->repeats),
        now->date, now->repeats, now->machine);
}

// Of the solutions that are not folded away.
static size_t count_changes(const Contrast *contrast, Change change) {
    size_t count = 0;
    for (size_t i = 0; i < contrast->solution_count; i++) {
        const SolutionContrast *solution = &contrast->solutions[i];
        for (size_t s = 0; s < contrast->now->subtask_count && !solution->now->only_wrong; s++) {
            count += solution->subtasks[s].change == change;
        }
    }
    return count;
}

const char *contrast_conclusion(Arena *arena, const Contrast *contrast) {
    size_t faster = count_changes(contrast, CHANGE_FASTER);
    size_t slower = count_changes(contrast, CHANGE_SLOWER);
    size_t unclear = count_changes(contrast, CHANGE_UNCLEAR);
    if (faster + slower + unclear > 0) {
        return arena_format(
            arena,
            _("Against the saved timings: %zu faster, %zu slower, %zu with no clear "
              "difference."),
            faster, slower, unclear);
    }
    return count_changes(contrast, CHANGE_FEW_RUNS) > 0
               ? _("No difference can be called: that takes at least 6 runs on each side.")
               : _("No time can be compared with a saved one.");
}

static StyledText change_text(Change change) {
    switch (change) {
    case CHANGE_UNCLEAR:
        return (StyledText){_("none clear"), STYLE_DIM};
    case CHANGE_FASTER:
        return (StyledText){_("faster"), STYLE_GOOD};
    case CHANGE_SLOWER:
        return (StyledText){_("slower"), STYLE_WARN};
    case CHANGE_FEW_RUNS:
        return (StyledText){_("too few runs"), STYLE_DIM};
    case CHANGE_OTHER_TESTS:
        return (StyledText){_("other tests"), STYLE_DIM};
    case CHANGE_NOT_TIMED:
        return (StyledText){"-", STYLE_DIM};
    }
    abort();
}

static void add_time(Table *table, const RecordedTime *time) {
    if (time->test) {
        timing_add_median(table, &time->cpu_us, time->stopped);
    } else {
        table_cell(table, STYLE_DIM, "-");
        table_cell(table, STYLE_DIM, "-");
    }
}

static void add_subtask(Table *table, const SolutionContrast *solution, size_t index) {
    const RecordedTime *saved = &solution->saved->times[index];
    const RecordedTime *now = &solution->now->times[index];
    const SubtaskContrast *subtask = &solution->subtasks[index];
    if (saved->verdict == now->verdict) {
        table_cell(table, STYLE_PLAIN, "#%zu %s", index + 1, verdict_names[now->verdict]);
    } else {
        table_cell(table, STYLE_WARN, "#%zu %s → %s", index + 1, verdict_names[saved->verdict],
                   verdict_names[now->verdict]);
    }
    add_time(table, saved);
    add_time(table, now);
    if (subtask->ratio > 0) {
        const char *bound = saved->stopped ? "<" : "";
        table_cell(table, STYLE_PLAIN, "%s%s", now->stopped ? ">" : bound,
                   timing_factor(subtask->ratio).text);
    } else {
        table_cell(table, STYLE_DIM, "-");
    }
    StyledText change = change_text(subtask->change);
    table_cell(table, change.style, "%s", change.text);
}

const char *contrast_short_name(const TimingRecord *record, const RecordedSolution *solution) {
    const char *name = path_name(solution->file);
    for (size_t i = 0; i < record->solution_count; i++) {
        const RecordedSolution *other = &record->solutions[i];
        if (other != solution && strcmp(path_name(other->file), name) == 0) {
            return solution->file;
        }
    }
    return name;
}

static const char *solution_name(Arena *arena, const Contrast *contrast,
                                 const SolutionContrast *solution) {
    const char *saved = contrast_short_name(contrast->saved, solution->saved);
    const char *now = contrast_short_name(contrast->now, solution->now);
    if (solution->same_source) {
        return now;
    }
    return strcmp(saved, now) == 0 ? arena_format(arena, _("%s (changed)"), now)
                                   : arena_format(arena, "%s → %s", saved, now);
}

Table contrast_table(Arena *arena, const Contrast *contrast, bool only_wrong) {
    const char *const titles[] = {_("solution"),  _("subtask"),        C_("timing", "saved"),
                                  _("interval"),  C_("timing", "new"), _("interval"),
                                  _("new/saved"), _("difference"),     NULL};
    Table table = table_with_header(arena, titles);
    table.pinned = 2;
    table.squeezes = true;
    for (size_t i = 0; i < contrast->solution_count; i++) {
        const SolutionContrast *solution = &contrast->solutions[i];
        if (solution->now->only_wrong != only_wrong) {
            continue;
        }
        for (size_t s = 0; s < contrast->now->subtask_count; s++) {
            table_row(&table);
            table_cell(&table, STYLE_BOLD, "%s",
                       s == 0 ? solution_name(arena, contrast, solution) : "");
            add_subtask(&table, solution, s);
        }
    }
    return table;
}

const char *contrast_speed_advice(Arena *arena, const Contrast *contrast) {
    SpeedFactor speed = contrast->speed;
    if (speed.timing_count == 0) {
        return arena_format(arena,
                            _("Unknown. It takes an unchanged solution that runs for %s or more on "
                              "both sides, on the same tests, and is not stopped."),
                            figure_time(SHORTEST_FOR_SPEED).text);
    }
    const char *estimate = arena_format(
        arena,
        ngettext_(
            "The saved machine is %s times as fast as the new one (%s to %s, from %zu timing).",
            "The saved machine is %s times as fast as the new one (%s to %s, from %zu timings).",
            speed.timing_count),
        timing_factor(speed.factor).text, timing_factor(speed.low).text,
        timing_factor(speed.high).text, speed.timing_count);
    if (speed.low <= 1 && speed.high >= 1) {
        return arena_format(arena, "%s %s", estimate, _("They may be equally fast."));
    }
    const char *advice =
        arena_format(arena, _("To estimate scores there, judge on the new one with --speed %s."),
                     timing_factor(speed.factor).text);
    return arena_format(arena, "%s %s", estimate, advice);
}
