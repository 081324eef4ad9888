#include "report/harden_report.h"

#include "base/text.h"
#include "problem/units.h"
#include "report/html.h"

enum { SHOWN_BYTES = 2 * KIB, SHOWN_IN_JSON = 64 * KIB };

// A sentence, and the table under it if that has rows beyond its header.
typedef struct {
    const char *title; // on a page
    const char *text;  // null if there is nothing to say
    Table table;
} Section;

static Table table_with(Arena *arena, const char *const *headers) {
    Table table = {.arena = arena};
    table_row(&table);
    for (; *headers; headers++) {
        table_cell(&table, STYLE_BOLD, "%s", *headers);
    }
    return table;
}

static const char *subtask_list(Arena *arena, const Problem *problem, const SubtaskSet *set) {
    const char *list = "";
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (subtasks_have(set, s)) {
            list = arena_format(arena, "%s%s%zu", list, *list ? "," : "", s + 1);
        }
    }
    return list;
}

static Section search_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    const char *text = arena_format(
        arena, "%zu input%s tried in %s on %zu worker%s%s.", result->rounds,
        text_plural(result->rounds), figure_time(result->search_us).text, result->workers,
        text_plural(result->workers), result->ended_early ? ", until nothing new turned up" : "");
    return (Section){.title = "Search", .text = result->rounds ? text : NULL};
}

static Section tests_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    Section section = {
        "New tests", "No test is added.",
        table_with(arena, (const char *[]){"test", "subtasks", "size", "for", NULL})};
    if (result->added_count) {
        const char *replacing =
            result->replaced ? arena_format(arena, ", in place of %zu default", result->replaced)
                             : "";
        section.text =
            arena_format(arena, "%s %zu test%s to %s%s:", report->is_saved ? "Added" : "Would add",
                         result->added_count, text_plural(result->added_count),
                         report->problem->path, replacing);
    }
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

static Section mutants_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    Section section = {"Mutants", NULL,
                       table_with(arena, (const char *[]){"line", "change", NULL})};
    if (result->mutant_count) {
        section.text = arena_format(
            arena, "Of %zu mutants of the main solution, the tests killed %zu, and now kill %zu.%s",
            result->mutant_count, result->killed_before, result->killed_after,
            result->survivor_count ? " These survive, and may be right too:" : "");
    }
    for (size_t i = 0; i < result->survivor_count; i++) {
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%zu", result->survivors[i].line);
        table_cell(&section.table, STYLE_PLAIN, "%s", result->survivors[i].change);
    }
    return section;
}

static Section slowest_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    int64_t limit_us = report->problem->limits.time_us;
    Section section = {
        "Slowest inputs", NULL,
        table_with(arena, (const char *[]){"solution", "subtask", "tests", "found", NULL})};
    if (result->slowest_count) {
        section.text = arena_format(arena, "Worst times of the solutions meant to pass, out of %s:",
                                    figure_time(limit_us).text);
    }
    for (size_t i = 0; i < result->slowest_count; i++) {
        const SlowestRun *run = &result->slowest[i];
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%s", run->solution->name);
        table_cell(&section.table, STYLE_PLAIN, "%zu", run->subtask + 1);
        table_cell(&section.table, STYLE_DIM, "%s", figure_time(run->before_us).text);
        table_cell(&section.table, 2 * run->cpu_us > limit_us ? STYLE_WARN : STYLE_PLAIN, "%s",
                   figure_time(run->cpu_us).text);
    }
    return section;
}

static Section scores_section(Arena *arena, const HardenReport *report) {
    const HardenResult *result = report->result;
    Section section = {
        "Scores", "Scores:",
        table_with(arena, (const char *[]){"solution", "before", "after", "expected", NULL})};
    for (size_t i = 0; i < result->score_count; i++) {
        const ScoreChange *change = &result->scores[i];
        const Expectation *expected = &change->after->expected;
        table_row(&section.table);
        table_cell(&section.table, STYLE_PLAIN, "%s", change->after->solution->name);
        table_cell(&section.table, STYLE_DIM, "%s", figure_points(change->before->score).text);
        table_cell(&section.table, change->scores_too_much ? STYLE_BAD : STYLE_PLAIN, "%s",
                   figure_points(change->after->score).text);
        Figure range = figure_range(expected->low, expected->high);
        table_cell(&section.table, STYLE_DIM, "%s", expected->has_score ? range.text : "");
    }
    return section;
}

static Section (*const sections[])(Arena *, const HardenReport *) = {
    search_section, tests_section, mutants_section, slowest_section, scores_section};

void harden_print(const Console *console, const HardenReport *report) {
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        Section section = sections[i](&arena, report);
        if (section.text) {
            console_print(console, STYLE_PLAIN, "%s\n", section.text);
            if (section.table.count > 1) {
                table_print(&section.table, console);
            }
            console_print(console, STYLE_PLAIN, "\n");
        }
    }
    console_notes(console, &report->result->notes);
    const Dispute *dispute = &report->result->dispute;
    if (dispute->solution) {
        console_message(
            console, STYLE_BOLD, "input",
            arena_format(&arena, "\n%s",
                         text_printable(&arena, slice_trim(dispute->input), SHOWN_BYTES)));
    }
    if (dispute->answer.data) {
        console_message(
            console, STYLE_BOLD, "answer",
            arena_format(&arena, "\n%s",
                         text_printable(&arena, slice_trim(dispute->answer), SHOWN_BYTES)));
    }
    if (report->dispute_file) {
        console_print(console, STYLE_PLAIN, "Saved as %s; `setjudge stress --from` shrinks it.\n",
                      report->dispute_file);
    }
}

static void add_to_page(Buffer *page, const HardenReport *report, const char *heading) {
    SCOPED_ARENA Arena arena = {0};
    const Dispute *dispute = &report->result->dispute;
    html_notes(page, &report->result->notes);
    if (dispute->solution) {
        html_element(page, heading, "The input");
        html_element(page, "pre", "%s", text_printable(&arena, dispute->input, SHOWN_IN_JSON));
    }
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        Section section = sections[i](&arena, report);
        if (section.text) {
            html_element(page, heading, "%s", section.title);
            html_element(page, "p", "%s", section.text);
        }
        if (section.table.count > 1) {
            html_table(page, &section.table);
        }
    }
}

bool harden_write_page(const char *path, const char *name, const Table *summary,
                       const HardenReport *reports, size_t count, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    if (summary) {
        html_table(&page, summary);
    }
    for (size_t i = 0; i < count; i++) {
        if (summary) {
            html_element(&page, "h2", "%s", reports[i].problem->name);
        }
        add_to_page(&page, &reports[i], summary ? "h3" : "h2");
    }
    return html_write(path, arena_format(&arena, "setjudge harden: %s", name), buffer_slice(&page),
                      error);
}

static json_t *list_added(const HardenReport *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->result->added_count; i++) {
        const AddedTest *added = &report->result->added[i];
        json_array_append_new(
            list, json_pack("{so so so so sI}", "name", value_text(added->name), "subtasks",
                            value_subtasks(&added->subtasks, report->problem->subtask_count),
                            "reason", value_text(added->reason), "file", value_text(added->file),
                            "bytes", (json_int_t)added->bytes));
    }
    return list;
}

static json_t *describe_mutants(const HardenResult *result) {
    json_t *survivors = json_array();
    for (size_t i = 0; i < result->survivor_count; i++) {
        json_array_append_new(survivors,
                              json_pack("{sI so}", "line", (json_int_t)result->survivors[i].line,
                                        "change", value_text(result->survivors[i].change)));
    }
    return json_pack("{sI sI sI so}", "total", (json_int_t)result->mutant_count, "killed_before",
                     (json_int_t)result->killed_before, "killed_after",
                     (json_int_t)result->killed_after, "survivors", survivors);
}

static json_t *list_scores(const HardenResult *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->score_count; i++) {
        const SolutionResult *before = result->scores[i].before;
        const SolutionResult *after = result->scores[i].after;
        json_array_append_new(
            list, json_pack("{so so so sb}", "file", value_text(after->solution->name),
                            "score_before", value_points(before->score, before->score_known),
                            "score_after", value_points(after->score, after->score_known),
                            "scores_too_much", result->scores[i].scores_too_much));
    }
    return list;
}

static json_t *list_slowest(const HardenResult *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->slowest_count; i++) {
        const SlowestRun *run = &result->slowest[i];
        json_array_append_new(
            list, json_pack("{so sI so so}", "file", value_text(run->solution->name), "subtask",
                            (json_int_t)run->subtask + 1, "cpu_ms", value_ms(run->cpu_us, true),
                            "cpu_ms_before", value_ms(run->before_us, true)));
    }
    return list;
}

static json_t *describe_dispute(const HardenReport *report) {
    SCOPED_ARENA Arena arena = {0};
    const Dispute *dispute = &report->result->dispute;
    if (!dispute->solution) {
        return json_null();
    }
    const char *answer =
        dispute->answer.data ? text_printable(&arena, dispute->answer, SHOWN_IN_JSON) : NULL;
    return json_pack("{so so so so}", "solution", value_text(dispute->solution->name), "input",
                     value_text(text_printable(&arena, dispute->input, SHOWN_IN_JSON)), "answer",
                     value_text(answer), "file", value_text(report->dispute_file));
}

void harden_write_json(JsonWriter *writer, const HardenReport *report) {
    const HardenResult *result = report->result;
    writer_members(writer,
                   json_pack("{so sb sI so so so so}", "added", list_added(report), "saved",
                             report->is_saved, "replaced", (json_int_t)result->replaced, "mutants",
                             describe_mutants(result), "solutions", list_scores(result), "slowest",
                             list_slowest(result), "dispute", describe_dispute(report)));
    writer_members(writer,
                   json_pack("{sI so so so}", "rounds", (json_int_t)result->rounds, "wall_ms",
                             value_ms(result->search_us, true), "findings",
                             value_notes(&result->notes, NOTE_FINDING, NOTE_FAILURE), "warnings",
                             value_notes(&result->notes, NOTE_ASSUMED, NOTE_WARNING)));
}
