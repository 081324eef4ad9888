#include "report/harden/harden_sections.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"

static const char *subtask_list(Arena *arena, const Problem *problem, const SubtaskSet *set) {
    const char *list = "";
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (subtasks_have(set, s)) {
            list = arena_format(arena, "%s%s%zu", list, *list ? "," : "", s + 1);
        }
    }
    return list;
}

HardenSection harden_search_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    const char *text =
        arena_format(arena,
                     result->ended_early
                         ? ngettext_("%zu input tried in %s on %s, until nothing new turned up.",
                                     "%zu inputs tried in %s on %s, until nothing new turned up.",
                                     result->rounds)
                         : ngettext_("%zu input tried in %s on %s.",
                                     "%zu inputs tried in %s on %s.", result->rounds),
                     result->rounds, figure_time(result->search_us).text,
                     results_workers(arena, result->workers));
    return (HardenSection){.title = _("Search"), .text = result->rounds ? text : NULL};
}

static const char *describe_added(Arena *arena, const HardenReport *report) {
    size_t count = report->result->added_count;
    size_t replaced = report->result->replaced;
    const char *path = report->problem->path;
    if (count == 0) {
        return _("No test is added.");
    }
    if (replaced) {
        return arena_format(
            arena,
            report->is_saved
                ? ngettext_("Added %zu test to %s, in place of %zu default:",
                            "Added %zu tests to %s, in place of %zu default:", count)
                : ngettext_("Would add %zu test to %s, in place of %zu default:",
                            "Would add %zu tests to %s, in place of %zu default:", count),
            count, path, replaced);
    }
    return arena_format(
        arena,
        report->is_saved
            ? ngettext_("Added %zu test to %s:", "Added %zu tests to %s:", count)
            : ngettext_("Would add %zu test to %s:", "Would add %zu tests to %s:", count),
        count, path);
}

HardenSection harden_tests_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    HardenSection section = {
        _("New tests"), describe_added(arena, report),
        table_with_header(arena, (const char *[]){_("test"), _("subtasks"), _("size"),
                                                  C_("reason for a test", "for"), NULL})};
    for (size_t i = 0; i < result->added_count; i++) {
        const AddedTest *added = &result->added[i];
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%s", added->name);
        table_cell(&section.table, STYLE_PLAIN, "%s",
                   subtask_list(arena, report->problem, &added->subtasks));
        table_cell(&section.table, STYLE_DIM, "%s", figure_size((int64_t)added->bytes).text);
        table_cell(&section.table, STYLE_PLAIN, "%s", added->reason);
    }
    return section;
}

HardenSection harden_mutants_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    HardenSection section = {
        _("Mutants"), NULL,
        table_with_header(arena, (const char *[]){_("line"), _("change"), NULL})};
    if (result->mutant_count) {
        section.text = arena_format(
            arena,
            result->survivor_count
                ? _("Of %zu mutants of the main solution, the tests killed %zu, and now kill %zu. "
                    "These survive, and may be right too:")
                : _("Of %zu mutants of the main solution, the tests killed %zu, and now kill %zu."),
            result->mutant_count, result->killed_before, result->killed_after);
    }
    for (size_t i = 0; i < result->survivor_count; i++) {
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%zu", result->survivors[i].line);
        table_cell(&section.table, STYLE_PLAIN, "%s", result->survivors[i].change);
    }
    return section;
}

HardenSection harden_slowest_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    int64_t limit_us = report->problem->limits.time_us;
    HardenSection section = {
        _("Slowest inputs"), NULL,
        table_with_header(arena, (const char *[]){_("solution"), _("subtask"), _("old tests"),
                                                  _("slowest found"), NULL})};
    if (result->slowest_count) {
        section.text =
            arena_format(arena, _("Worst times of the solutions meant to pass, out of %s:"),
                         figure_time(limit_us).text);
    }
    for (size_t i = 0; i < result->slowest_count; i++) {
        const SlowestRun *run = &result->slowest[i];
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%s", run->solution->name);
        table_cell(&section.table, STYLE_PLAIN, "%zu", run->subtask + 1);
        table_cell(&section.table, STYLE_DIM, "%s", figure_time(run->before_us).text);
        table_cell(&section.table, 2 * run->cpu_us > limit_us ? STYLE_WARN : STYLE_PLAIN, "%s %s",
                   figure_time(run->cpu_us).text, figure_share(run->cpu_us, limit_us).text);
    }
    return section;
}

HardenSection harden_scores_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    HardenSection section = {
        _("Scores"), result->score_count ? _("Scores before and after the new tests:") : NULL,
        table_with_header(arena, (const char *[]){_("solution"), _("before"), _("after"),
                                                  _("expected"), _("result"), NULL})};
    for (size_t i = 0; i < result->score_count; i++) {
        const SolutionResult *before = result->scores[i].before;
        const SolutionResult *after = result->scores[i].after;
        StyledText met = results_expectation_met(after);
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%s", after->solution->name);
        table_cell(&section.table, STYLE_DIM, "%s", figure_points(before->score).text);
        table_cell(&section.table, after->score == before->score ? STYLE_PLAIN : STYLE_BOLD, "%s",
                   figure_points(after->score).text);
        table_cell(&section.table, STYLE_DIM, "%s", results_shown_expectation(arena, after));
        table_cell(&section.table, met.style, "%s",
                   after->met && !before->met ? _("now met") : met.text);
    }
    return section;
}

StyledText harden_conclusion(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    size_t too_much = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        too_much += result->scores[i].scores_too_much;
    }
    if (result->dispute.solution) {
        return (StyledText){_("The answers are in doubt, so no test is added."), STYLE_BAD};
    }
    if (too_much) {
        return (StyledText){
            arena_format(arena,
                         ngettext_("%zu solution still scores more than is expected.",
                                   "%zu solutions still score more than is expected.", too_much),
                         too_much),
            STYLE_BAD};
    }
    bool would_add = result->added_count && !report->is_saved;
    return (StyledText){
        would_add ? _("With the new tests, no listed solution would score more than is expected.")
                  : _("No listed solution scores more than is expected."),
        STYLE_GOOD};
}
