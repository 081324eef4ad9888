// The page of `harden`: for each problem what came of the search, three figures and the findings,
// and then the tables. The second problem has the anchor "p2".
#include "base/text.h"
#include "base/translate.h"
#include "report/harden/harden_sections.h"
#include "report/html.h"

enum { SHOWN_BYTES = 16 * KIB, UNFOLDED_ROWS = 12 };

static void add_figure(Buffer *page, const char *figure, const char *caption) {
    buffer_add_text(page, "<div>");
    html_element(page, "b", "%s", figure);
    html_element(page, "span class=dim", "%s", caption);
    buffer_add_text(page, "</div>");
}

// "3 → 5 of 6".
static const char *change_text(Arena *arena, size_t before, size_t after, size_t total) {
    const char *now = arena_format(arena, _("%zu of %zu"), after, total);
    return before == after ? now : arena_format(arena, "%zu → %s", before, now);
}

static void add_figures(Buffer *page, const HardenReport *report) {
    SCOPED_ARENA Arena arena = {0};
    const HardenResult *result = report->result;
    size_t met_before = 0;
    size_t met_after = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        met_before += result->scores[i].before->met;
        met_after += result->scores[i].after->met;
    }
    buffer_add_text(page, "\n<div class=figures>");
    add_figure(page, arena_format(&arena, "%zu", result->added_count),
               result->added_count && !report->is_saved ? _("new tests, not saved")
                                                        : _("new tests"));
    add_figure(page, change_text(&arena, met_before, met_after, result->score_count),
               _("solutions as expected"));
    if (result->mutant_count) {
        add_figure(
            page,
            change_text(&arena, result->killed_before, result->killed_after, result->mutant_count),
            _("mutants killed"));
    }
    buffer_add_text(page, "</div>");
}

static void add_dispute(Buffer *page, const HardenReport *report) {
    SCOPED_ARENA Arena arena = {0};
    const Dispute *dispute = &report->result->dispute;
    html_element(page, "h3", "%s", _("The input"));
    html_element(page, "pre", "%s", text_printable(&arena, dispute->input, SHOWN_BYTES));
    if (dispute->answer.data) {
        html_element(page, "h3", "%s", _("The main solution's answer"));
        html_element(page, "pre", "%s", text_printable(&arena, dispute->answer, SHOWN_BYTES));
    }
    if (report->dispute_file) {
        html_element(page, "p", _("Saved as %s; `setjudge stress --from` shrinks it."),
                     report->dispute_file);
    }
}

// A long table is folded.
static void add_section(Buffer *page, const HardenSection *section) {
    size_t rows = section->table.count ? section->table.count - 1 : 0;
    html_element(page, "h3", "%s", section->title);
    html_element(page, "p", "%s", section->text);
    if (rows > UNFOLDED_ROWS) {
        buffer_add_text(page, "<details>");
        html_element(page, "summary", _("Show all %zu"), rows);
        html_table(page, &section->table);
        buffer_add_text(page, "</details>");
    } else if (rows) {
        html_table(page, &section->table);
    }
}

static void add_problem(Buffer *page, const HardenReport *report) {
    static HardenSectionMaker *const makers[] = {harden_scores_section, harden_tests_section,
                                                 harden_slowest_section, harden_mutants_section,
                                                 harden_search_section};
    SCOPED_ARENA Arena arena = {0};
    bool is_disputed = report->result->dispute.solution != NULL;
    html_conclusion(page, harden_conclusion(&arena, report));
    if (!is_disputed) {
        add_figures(page, report);
    }
    html_notes(page, &report->result->notes);
    if (is_disputed) {
        add_dispute(page, report);
    }
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        HardenSection section = makers[i](&arena, report);
        if (section.text) {
            add_section(page, &section);
        }
    }
}

static void add_contest(Buffer *page, const Table *summary, const HardenReport *reports,
                        size_t count) {
    SCOPED_ARENA Arena arena = {0};
    html_table(page, summary);
    buffer_add_text(page, "<ul>");
    for (size_t i = 0; i < count; i++) {
        StyledText conclusion = harden_conclusion(&arena, &reports[i]);
        buffer_add_text(page, "\n<li>");
        html_element(page, arena_format(&arena, "a href=#p%zu", i + 1), "%s",
                     reports[i].problem->name);
        html_styled(page, "span", conclusion.style, ": %s", conclusion.text);
        buffer_add_text(page, "</li>");
    }
    buffer_add_text(page, "</ul>");
    for (size_t i = 0; i < count; i++) {
        html_element(page, arena_format(&arena, "h2 id=p%zu", i + 1), "%s",
                     reports[i].problem->name);
        add_problem(page, &reports[i]);
    }
}

static void add_body(Buffer *page, const Table *summary, const HardenReport *reports,
                     size_t count) {
    IN_READERS_LANGUAGE;
    if (summary) {
        add_contest(page, summary, reports, count);
    } else if (count) {
        add_problem(page, reports);
    }
}

bool harden_write_page(const char *path, const char *name, const Table *summary,
                       const HardenReport *reports, size_t count, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    add_body(&page, summary, reports, count);
    return html_write(path, arena_format(&arena, "setjudge harden: %s", name), buffer_slice(&page),
                      error);
}
