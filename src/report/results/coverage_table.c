#include "report/results/coverage_table.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"

#include <string.h>

// The subtask and its count of tests come first.
enum { FIRST_MEASURE_COLUMN = 2 };

// Bounds as statements write them: 200000 as 2e5.
static const char *short_number(Arena *arena, int64_t value, int decimals) {
    Figure figure = figure_fixed(value, decimals);
    size_t length = strlen(figure.text);
    size_t zeros = 0;
    while (zeros + 1 < length && figure.text[length - 1 - zeros] == '0') {
        zeros++;
    }
    size_t digits = length - zeros;
    if (zeros >= 4 && digits <= 3) {
        return arena_format(arena, "%.*se%zu", (int)digits, figure.text, zeros);
    }
    return arena_string(arena, figure.text);
}

// The column of a measure, which is added with a dash for every subtask if it is not there yet.
static size_t measure_column(Table *table, const char *name) {
    size_t count = table->rows[0].count;
    for (size_t c = FIRST_MEASURE_COLUMN; c < count; c++) {
        if (strcmp(table->rows[0].cells[c].text, name) == 0) {
            return c;
        }
    }
    for (size_t r = 0; r < table->count; r++) {
        TableRow *row = &table->rows[r];
        *ARENA_PUSH(table->arena, row->cells, row->count) =
            r == 0 ? (StyledText){name, STYLE_DIM} : (StyledText){"-", STYLE_PLAIN};
    }
    return count;
}

Table coverage_table(Arena *arena, const ProblemResult *judged, size_t label_width) {
    size_t count = judged->problem->subtask_count;
    Table table = table_with_header(arena, (const char *[]){_("subtask"), _("tests"), NULL});
    table.pinned = 1;
    for (size_t s = 0; s < count; s++) {
        const char *label =
            table_clip(arena, slice_of(results_subtask_label(arena, judged, s)), label_width);
        table_row(&table);
        table_cell(&table, STYLE_PLAIN, "#%zu%s%s", s + 1, *label ? " " : "", label);
        table_cell(&table, STYLE_PLAIN, "%zu", judged->subtasks[s].test_count);
    }
    for (size_t s = 0; s < count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        for (size_t m = 0; subtask->seen && m < subtask->measure_count; m++) {
            const Measure *measure = &subtask->measures[m];
            Span seen = subtask->seen[m];
            if (seen.low <= seen.high) {
                size_t column = measure_column(&table, measure->name);
                table.rows[s + 1].cells[column].text =
                    arena_format(arena, "%s..%s", short_number(arena, seen.low, measure->decimals),
                                 short_number(arena, seen.high, measure->decimals));
            }
        }
    }
    return table;
}
