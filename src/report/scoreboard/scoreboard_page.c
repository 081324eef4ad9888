// The scoreboard as a page, with each contestant's tests, compiler messages and sources below it.
#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "report/html.h"
#include "report/results/results_page.h"
#include "report/scoreboard/scoreboard_cells.h"
#include "report/scoreboard/scoreboard_remarks.h"

enum { SHOWN_SOURCE_KIB = 256 };

static void add_row(Arena *arena, Buffer *page, const Scoreboard *board, size_t index) {
    const Standing *standing = &board->standings[index];
    buffer_add_text(page, "\n<tr>");
    html_element(page, "td", "%s", scoreboard_rank_text(arena, standing));
    buffer_add_text(page, "<td>");
    html_element(page,
                 standing->contestant->absent ? "span"
                                              : arena_format(arena, "a href=#c%zu", index + 1),
                 "%s", standing->contestant->name);
    buffer_add_text(page, "</td>");
    for (size_t t = 0; t <= board->task_count; t++) {
        StyledText cell = scoreboard_cell(arena, board, standing, t);
        html_styled(page, "td", cell.style, "%s", cell.text);
    }
    html_element(page, "td class=\"wide dim\"", "%s",
                 scoreboard_row_remarks(arena, board, standing, "\n", false));
    buffer_add_text(page, "</tr>");
}

static void add_table(Arena *arena, Buffer *page, const Scoreboard *board) {
    buffer_add_text(page, "\n<div class=scroll><table>\n<tr>");
    html_element(page, "th", "%s", _("rank"));
    html_element(page, "th", "%s", C_("pupil", "name"));
    for (size_t t = 0; t < board->task_count; t++) {
        html_element(page, "th", "%s", board->tasks[t].name);
    }
    html_element(page, "th", "%s", _("total"));
    html_element(page, "th", "%s", _("notes"));
    buffer_add_text(page, "</tr>");
    for (size_t i = 0; i < board->count; i++) {
        add_row(arena, page, board, i);
    }
    buffer_add_text(page, "</table></div>\n");
}

static void add_legend_item(Buffer *page, const char *sign, const char *meaning) {
    buffer_add_text(page, "\n<div>");
    html_element(page, "dt", "%s", sign);
    html_element(page, "dd", "%s", meaning);
    buffer_add_text(page, "</div>");
}

static void add_legend(Buffer *page) {
    static const char *const meanings[] = {
        [VERDICT_AC] = NC_("legend", "right"),
        [VERDICT_PC] = NC_("legend", "partly right"),
        [VERDICT_WA] = NC_("legend", "wrong answer"),
        [VERDICT_TLE] = NC_("legend", "too slow"),
        [VERDICT_MLE] = NC_("legend", "too much memory"),
        [VERDICT_OLE] = NC_("legend", "too much output"),
        [VERDICT_RE] = NC_("legend", "crashed, or did not return 0"),
        [VERDICT_CE] = NC_("legend", "does not compile"),
        [VERDICT_SK] = NC_("legend", "not run: it could not change the score"),
        [VERDICT_JE] = NC_("legend", "the judging failed, through no fault of the pupil"),
    };
    _Static_assert(COUNT_OF(meanings) == VERDICT_COUNT, "every verdict needs its meaning");
    html_element(page, "h3", "%s", _("Legend"));
    html_element(page, "p class=dim", "%s",
                 _("A score below full marks is followed by the verdict of a test that failed. A "
                   "name leads to that pupil's tests and sources."));
    buffer_add_text(page, "\n<dl class=signs>");
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_COUNT; verdict++) {
        add_legend_item(page, verdict_names[verdict], C_("legend", meanings[verdict]));
    }
    add_legend_item(page, "-", _("no source for this task"));
    add_legend_item(page, "?", _("unknown, since the judging failed"));
    buffer_add_text(page, "</dl>\n");
}

// The source, with its lines' numbers beside it, which compilers' messages refer to.
static void add_source(Buffer *page, const char *path) {
    SCOPED_ARENA Arena arena = {0};
    Error ignored;
    const Source *source = file_read_source(&arena, path, CONTESTANT_SOURCE_LIMIT, &ignored);
    if (!source) {
        html_element(page, "p class=warn", "%s", _("The source is too large, or cannot be read."));
        return;
    }
    const char *text = text_printable(&arena, source->text, SHOWN_SOURCE_KIB * KIB);
    buffer_add_text(page, "\n<div class=source><pre aria-hidden=true>");
    size_t number = 0;
    for (Slice rest = slice_of(text); rest.size; slice_cut(&rest, '\n')) {
        buffer_format(page, "%zu\n", ++number);
    }
    // A browser drops a line break that directly follows <pre>.
    buffer_add_text(page, "</pre><pre>\n");
    html_text(page, text);
    buffer_add_text(page, "</pre></div>");
    if (source->text.size > SHOWN_SOURCE_KIB * KIB) {
        html_element(page, "p class=dim", _("Only its first %d KiB are shown."), SHOWN_SOURCE_KIB);
    }
}

static void add_submission(Buffer *page, const Scoreboard *board, const Standing *standing,
                           size_t task) {
    SCOPED_ARENA Arena arena = {0};
    const Contestant *contestant = standing->contestant;
    const SolutionResult *result = standing->results[task];
    const Problem *problem = board->tasks[task].problem;
    StyledText cell = scoreboard_cell(&arena, board, standing, task);
    buffer_add_text(page, "\n<details><summary>");
    html_element(page, "b", "%s ", board->tasks[task].name);
    html_styled(page, "b", cell.style, "%s ", cell.text);
    html_element(page, "span class=dim", "%s", contestant->files[task]);
    buffer_add_text(page, "</summary>");
    if (!problem || problem->task != TASK_OUTPUT_ONLY) {
        add_source(page, contestant->sources[task]);
    }
    if (result) {
        results_page_add_runs(page, board->judged[task], result);
    }
    buffer_add_text(page, "</details>\n");
}

static void add_contestant(Buffer *page, const Scoreboard *board, size_t index) {
    SCOPED_ARENA Arena arena = {0};
    const Standing *standing = &board->standings[index];
    html_element(page, arena_format(&arena, "h2 id=c%zu", index + 1), "%s: %s",
                 standing->contestant->name,
                 scoreboard_cell(&arena, board, standing, board->task_count).text);
    Remarks remarks = scoreboard_own_remarks(&arena, board, standing);
    for (size_t i = 0; i < remarks.count; i++) {
        buffer_format(page, "\n<div class=\"note %s\">", html_class(remarks.items[i].style));
        html_element(page, "span", "%s", remarks.items[i].text);
        buffer_add_text(page, "</div>");
    }
    for (size_t t = 0; t < board->task_count; t++) {
        if (standing->contestant->sources[t]) {
            add_submission(page, board, standing, t);
        }
    }
}

// Gives the page's title.
static const char *fill_page(Arena *arena, Buffer *page, const Scoreboard *board) {
    IN_READERS_LANGUAGE;
    for (size_t t = 0; t < board->task_count; t++) {
        html_element(page, "p class=dim", "%s: %s", board->tasks[t].name,
                     scoreboard_describe_task(arena, board, t));
    }
    html_notes(page, &board->results->notes);
    add_table(arena, page, board);
    add_legend(page);
    Notes notes = scoreboard_notes(arena, board, true);
    html_notes(page, &notes);
    for (size_t i = 0; i < board->count; i++) {
        if (!board->standings[i].contestant->absent) {
            add_contestant(page, board, i);
        }
    }
    return board->name ? arena_format(arena, _("Scoreboard: %s"), board->name) : _("Scoreboard");
}

bool scoreboard_write_html(const char *path, const Scoreboard *board, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer page = {0};
    const char *title = fill_page(&arena, &page, board);
    return html_write(path, title, buffer_slice(&page), error);
}
