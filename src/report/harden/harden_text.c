#include "base/text.h"
#include "base/translate.h"
#include "report/harden/harden_sections.h"

enum { SHOWN_BYTES = 2 * KIB };

static void print_text(const Console *console, const char *title, Slice text) {
    SCOPED_ARENA Arena arena = {0};
    console_message(
        console, STYLE_BOLD, title,
        arena_format(&arena, "\n%s", text_printable(&arena, slice_trim(text), SHOWN_BYTES)));
}

void harden_print(const Console *console, const HardenReport *report) {
    static HardenSectionMaker *const makers[] = {harden_search_section, harden_tests_section,
                                                 harden_mutants_section, harden_slowest_section,
                                                 harden_scores_section};
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        HardenSection section = makers[i](&arena, report);
        if (section.text) {
            console_paragraph(console, section.text);
            if (section.table.count > 1) {
                table_print(&section.table, console);
            }
            fputc('\n', console->stream);
        }
    }
    console_notes(console, &report->result->notes);
    const Dispute *dispute = &report->result->dispute;
    if (dispute->solution) {
        print_text(console, _("input"), dispute->input);
    }
    if (dispute->answer.data) {
        print_text(console, _("answer"), dispute->answer);
    }
    if (report->dispute_file) {
        console_paragraph(
            console, arena_format(&arena, _("Saved as %s; `setjudge stress --from` shrinks it."),
                                  report->dispute_file));
    }
    StyledText conclusion = harden_conclusion(&arena, report);
    console_print(console, conclusion.style, "%s\n", conclusion.text);
}
