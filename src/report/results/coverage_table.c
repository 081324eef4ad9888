#include "report/results/coverage_table.h"

#include "problem/units.h"

#include <string.h>

// The header and the count of tests come first.
enum { FIRST_MEASURE_ROW = 2 };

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

// The row of a measure, which is added with a dash for every subtask if it is not there yet.
static TableRow *measure_row(Table *table, const char *name, size_t subtask_count) {
    for (size_t r = FIRST_MEASURE_ROW; r < table->count; r++) {
        if (strcmp(table->rows[r].cells[0].text, name) == 0) {
            return &table->rows[r];
        }
    }
    table_row(table);
    table_cell(table, STYLE_PLAIN, "%s", name);
    for (size_t s = 0; s < subtask_count; s++) {
        table_cell(table, STYLE_PLAIN, "-");
    }
    return &table->rows[table->count - 1];
}

Table coverage_table(Arena *arena, const ProblemResult *judged) {
    size_t count = judged->problem->subtask_count;
    Table table = {.arena = arena, .pinned = 1};
    table_row(&table);
    table_cell(&table, STYLE_DIM, "subtask");
    for (size_t s = 0; s < count; s++) {
        const char *name = judged->problem->subtasks[s].name;
        table_cell(&table, STYLE_DIM, "#%zu%s%s", s + 1, name ? " " : "", name ? name : "");
    }
    table_row(&table);
    table_cell(&table, STYLE_PLAIN, "tests");
    for (size_t s = 0; s < count; s++) {
        table_cell(&table, STYLE_PLAIN, "%zu", judged->subtasks[s].test_count);
    }
    for (size_t s = 0; s < count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        for (size_t m = 0; subtask->seen && m < subtask->measure_count; m++) {
            const Measure *measure = &subtask->measures[m];
            Span seen = subtask->seen[m];
            if (seen.low <= seen.high) {
                measure_row(&table, measure->name, count)->cells[s + 1].text =
                    arena_format(arena, "%s..%s", short_number(arena, seen.low, measure->decimals),
                                 short_number(arena, seen.high, measure->decimals));
            }
        }
    }
    return table;
}
