#include "report/results/score_table.h"

#include "base/text.h"
#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"
#include "report/table.h"

enum {
    FILE_COLUMNS = 100, // what the table keeps within where there is no terminal to ask
    LABEL_LINES = 4,
    WIDEST_LABEL = 24,
    WIDEST_WORD = 14, // of a label; a longer one does not widen its column
    LEAST_NAME_WIDTH = 12,
};

// Each leaves out more than the one before.
typedef enum {
    DETAIL_FULL,
    DETAIL_NO_EXPECTED, // "met" or "MISSED" goes under the score
    DETAIL_BRIEF,       // no roles, tests' names or shares of the limit
} Detail;

// A subtask's name or constraint, broken into lines for its column.
typedef struct {
    const char *lines[LABEL_LINES];
    size_t count;
    bool is_cut;
} Label;

typedef struct {
    const ProblemResult *judged;
    Detail detail;
    const Label *labels; // per subtask; null to leave them out
} Layout;

static bool has_expected_column(const Layout *layout) {
    return layout->judged->purpose == PURPOSE_CHECK && layout->detail == DETAIL_FULL;
}

// Breaks at spaces, and after each fact if there is more than one line.
static Label wrap_label(Arena *arena, const char *text, size_t width) {
    Label label = {0};
    bool fits = text_width(slice_of(text)) <= width;
    bool ends_fact = false;
    for (Slice rest = slice_of(text); rest.size;) {
        Slice word = slice_cut(&rest, ' ');
        const char **last = label.count ? &label.lines[label.count - 1] : NULL;
        if (last && !ends_fact && text_width(slice_of(*last)) + 1 + text_width(word) <= width) {
            *last = arena_format(arena, "%s %.*s", *last, SLICE_ARGS(word));
        } else if (label.count < LABEL_LINES) {
            label.lines[label.count++] = table_clip(arena, word, width);
            label.is_cut |= text_width(word) > width;
        } else {
            *last = "...";
            label.is_cut = true;
            break;
        }
        ends_fact = !fits && word.size && word.data[word.size - 1] == ';';
    }
    return label;
}

static void add_header(Table *table, const Layout *layout) {
    const Problem *problem = layout->judged->problem;
    table_row(table);
    table_cell(table, STYLE_DIM, "%s", _("solution"));
    table_cell(table, STYLE_DIM, "%s", _("score"));
    if (has_expected_column(layout)) {
        table_cell(table, STYLE_DIM, "%s", _("expected"));
    }
    size_t label_lines = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (layout->detail == DETAIL_BRIEF) {
            table_cell(table, STYLE_DIM, "#%zu: %s", s + 1,
                       figure_points(problem->subtasks[s].points).text);
        } else {
            table_cell(table, STYLE_DIM, "%s",
                       results_subtask_title(table->arena, layout->judged, s));
        }
        label_lines = MAX(label_lines, layout->labels ? layout->labels[s].count : 0);
    }
    for (size_t line = 0; line < label_lines; line++) {
        table_row(table);
        for (size_t c = 0; c < table->pinned; c++) {
            table_cell(table, STYLE_DIM, "%s", "");
        }
        for (size_t s = 0; s < problem->subtask_count; s++) {
            const Label *label = &layout->labels[s];
            table_cell(table, STYLE_DIM, "%s", line < label->count ? label->lines[line] : "");
        }
    }
}

static void add_verdict_row(Table *table, const Layout *layout, const SolutionResult *result) {
    const ProblemResult *judged = layout->judged;
    StyledText score = results_score(table->arena, judged, result);
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", solution_short_name(judged, result));
    table_cell(table, score.style, "%s", score.text);
    if (has_expected_column(layout)) {
        table_cell(table, STYLE_PLAIN, "%s", results_shown_expectation(table->arena, result));
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        StyledText verdict = results_subtask_verdict(table->arena, judged, result, s,
                                                     layout->detail == DETAIL_BRIEF);
        table_cell(table, verdict.style, "%s", verdict.text);
    }
}

static void add_figures_row(Table *table, const Layout *layout, const SolutionResult *result) {
    const ProblemResult *judged = layout->judged;
    bool brief = layout->detail == DETAIL_BRIEF;
    table_row(table);
    table_cell(table, STYLE_DIM, "  %s",
               results_role_and_memory(table->arena, judged, result, brief));
    if (judged->purpose != PURPOSE_CHECK || has_expected_column(layout)) {
        table_cell(table, STYLE_DIM, "%s", verdict_names[results_shown_verdict(judged, result)]);
    }
    if (judged->purpose == PURPOSE_CHECK) {
        StyledText met = results_expectation_met(result);
        table_cell(table, met.style, "%s", met.text);
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        table_cell(table, STYLE_DIM, "%s",
                   results_subtask_time(table->arena, judged, &result->subtasks[s], brief));
    }
}

static Table make_table(Arena *arena, const Layout *layout) {
    Table table = {.arena = arena, .pinned = has_expected_column(layout) ? 3 : 2, .squeezes = true};
    add_header(&table, layout);
    for (size_t i = 0; i < layout->judged->solution_count; i++) {
        add_verdict_row(&table, layout, &layout->judged->solutions[i]);
        add_figures_row(&table, layout, &layout->judged->solutions[i]);
    }
    return table;
}

static size_t longest_word(const char *text) {
    size_t longest = 0;
    for (Slice rest = slice_of(text); rest.size;) {
        size_t width = text_width(slice_cut(&rest, ' '));
        longest = MAX(longest, width);
    }
    return longest;
}

// A column first grows to its label's longest word, if need be by squeezing the solutions' names.
// Then the labels share the room that is left.
static const Label *make_labels(Arena *arena, const ProblemResult *judged, const Table *table,
                                size_t room) {
    size_t count = judged->problem->subtask_count;
    size_t used = table_width(table);
    size_t names = table_column_width(table, 0);
    size_t squeezed_room = room + names - MIN(names, LEAST_NAME_WIDTH);
    size_t *widths = ARENA_NEW(arena, size_t, count);
    for (size_t s = 0; s < count; s++) {
        widths[s] = table_column_width(table, table->pinned + s);
        size_t word = longest_word(results_subtask_label(arena, judged, s));
        if (word > widths[s] && word <= WIDEST_WORD && used + word - widths[s] <= squeezed_room) {
            used += word - widths[s];
            widths[s] = word;
        }
    }
    size_t share = (room - MIN(room, used)) / count;
    Label *labels = ARENA_NEW(arena, Label, count);
    for (size_t s = 0; s < count; s++) {
        size_t width = MAX(widths[s], MIN(widths[s] + share, WIDEST_LABEL));
        labels[s] = wrap_label(arena, results_subtask_label(arena, judged, s), width);
    }
    return labels;
}

void score_table_print(const Console *console, const ProblemResult *judged) {
    SCOPED_ARENA Arena arena = {0};
    Console fitted = *console;
    fitted.width = console->knows_width ? console->width : FILE_COLUMNS;
    Layout layout = {.judged = judged, .detail = DETAIL_FULL};
    Table table = make_table(&arena, &layout);
    while (table_width(&table) > fitted.width && layout.detail < DETAIL_BRIEF) {
        layout.detail++;
        table = make_table(&arena, &layout);
    }
    layout.labels = make_labels(&arena, judged, &table, fitted.width);
    table = make_table(&arena, &layout);
    table_print(&table, &fitted);
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (layout.labels[s].is_cut) {
            console_message(console, STYLE_DIM, arena_format(&arena, "  #%zu", s + 1),
                            results_subtask_label(&arena, judged, s));
        }
    }
}
