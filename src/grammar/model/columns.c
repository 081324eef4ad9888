#include "grammar/model/columns.h"

#include "base/pages.h"

#include <string.h>

Input *input_new(Arena *arena, const Grammar *grammar) {
    Input *input = ARENA_NEW(arena, Input, 1);
    input->grammar = grammar;
    input->columns = ARENA_NEW(arena, Column, (size_t)grammar->variable_count);
    input->extents = ARENA_NEW(arena, Extent, (size_t)grammar->scope_count);
    input->extents[ROOT] = (Extent){1, ARENA_NEW(arena, size_t, 2)};
    input->extents[ROOT].starts[1] = 1;
    return input;
}

Column *input_add_column(Arena *arena, Input *input, int variable) {
    size_t passes = input->extents[input->grammar->variables[variable].scope].passes;
    Column *column = &input->columns[variable];
    column->values = pages_alloc(arena, passes, sizeof *column->values);
    if (set_has(input->grammar->strings, variable)) {
        column->texts = pages_alloc(arena, passes, sizeof *column->texts);
    }
    return column;
}

size_t input_size(const Input *input) {
    return input->size;
}

// Takes the values in pairs, which halves the chain of comparisons that wait on each other.
static void find_ends(Column *column, size_t count) {
    const int64_t *values = column->values;
    int64_t low = count % 2 ? values[count - 1] : INT64_MAX;
    int64_t high = count % 2 ? values[count - 1] : INT64_MIN;
    for (size_t i = 0; i + 1 < count; i += 2) {
        int64_t lesser = MIN(values[i], values[i + 1]);
        int64_t greater = values[i] ^ values[i + 1] ^ lesser;
        low = MIN(low, lesser);
        high = MAX(high, greater);
    }
    column->low = low;
    column->high = high;
}

static size_t finish_column(Input *input, int index) {
    const Variable *variable = &input->grammar->variables[index];
    Column *column = &input->columns[index];
    const int64_t *tags = variable->guard.branches && !variable->is_array
                              ? input->columns[variable->guard.tag].values
                              : NULL;
    size_t end = input->extents[variable->scope].passes;
    if (!tags && !column->texts) {
        find_ends(column, end);
        return end;
    }
    const Variable *tag = &input->grammar->variables[variable->guard.tag];
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    size_t count = 0;
    size_t letters = 0;
    for (size_t pass = 0; pass < end; pass++) {
        if (!tags || guard_allows(variable->guard, tag, tags[pass])) {
            low = MIN(low, column->values[pass]);
            high = MAX(high, column->values[pass]);
            letters += (size_t)column->values[pass];
            count++;
        }
    }
    column->low = low;
    column->high = high;
    return column->texts ? letters : count;
}

void input_finish(Input *input) {
    input->size = 0;
    for (int variable = 0; variable < input->grammar->variable_count; variable++) {
        input->size += finish_column(input, variable);
    }
}

Group input_passes_within(const Input *input, int inner, int outer, size_t pass) {
    if (inner == outer) {
        return (Group){pass, pass + 1};
    }
    Group around = input_passes_within(input, input->grammar->scopes[inner].parent, outer, pass);
    return (Group){input->extents[inner].starts[around.start],
                   input->extents[inner].starts[around.end]};
}

int column_compare(const Column *column, size_t a, size_t b) {
    int64_t first = column->values[a];
    int64_t second = column->values[b];
    int order =
        column->texts ? memcmp(column->texts[a], column->texts[b], (size_t)MIN(first, second)) : 0;
    return order ? order : (first > second) - (first < second);
}
