#include "grammar/edit/numbers.h"

#include "grammar/edits.h"
#include "grammar/validate/check.h"

const Rules *edit_rules(const Region *region) {
    return region->within ? region->within->rules : region->grammar->facts.rules;
}

Set edit_free_numbers(const Grammar *grammar) {
    Set numbers =
        grammar_variables(grammar) & ~(grammar->strings | grammar->tags | grammar->hidden);
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        numbers &= ~grammar->scopes[scope].count->variables;
    }
    return numbers;
}

bool cell_exists(const Input *input, Cell cell) {
    const Variable *variable = &input->grammar->variables[cell.variable];
    if (!variable->guard.branches) {
        return true;
    }
    Cursor cursor;
    cursor_start(&cursor, input);
    cursor_seek(&cursor, variable->scope, cell.pass);
    return cursor_passes(&cursor, variable->guard);
}

static bool bounds_alone(const Expr *side, const Expr *bound, int variable) {
    return side->kind == EXPR_VARIABLE && side->variable == variable &&
           !set_has(bound->variables, variable) && side->decimals == bound->decimals;
}

Range cell_range(const Input *input, FactList facts, Cell cell, Range range) {
    int scope = input->grammar->variables[cell.variable].scope;
    Cursor cursor;
    cursor_start(&cursor, input);
    cursor_seek(&cursor, scope, cell.pass);
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        if (!relation_is_less(fact->relation) || fact->scope != scope ||
            !cursor_passes(&cursor, fact->guard)) {
            continue;
        }
        Range narrowed = range;
        Wide gap = fact->relation == LESS;
        cursor.undefined = false;
        if (bounds_alone(fact->left, fact->right, cell.variable)) {
            Wide most = cursor_evaluate(&cursor, fact->right) - gap;
            narrowed.high = MIN(range.high, most);
        } else if (bounds_alone(fact->right, fact->left, cell.variable)) {
            Wide least = cursor_evaluate(&cursor, fact->left) + gap;
            narrowed.low = MAX(range.low, least);
        }
        range = cursor.undefined ? range : narrowed;
    }
    return range;
}

// Counts the numbers before the k-th, and finds that one if there are enough.
static size_t walk_numbers(const Input *input, size_t k, Cell *found) {
    size_t count = 0;
    FOR_EACH(index, edit_free_numbers(input->grammar)) {
        const Variable *variable = &input->grammar->variables[index];
        size_t passes = input->extents[variable->scope].passes;
        if (!variable->guard.branches && k - count >= passes) {
            count += passes;
            continue;
        }
        for (Cell cell = {index, 0}; cell.pass < passes; cell.pass++) {
            if (cell_exists(input, cell) && count++ == k) {
                *found = cell;
                return k;
            }
        }
    }
    return count;
}

size_t input_number_count(const Input *input) {
    return walk_numbers(input, SIZE_MAX, &(Cell){0});
}

int64_t input_number_at(const Input *input, size_t k, int64_t *low, int64_t *high) {
    const Grammar *grammar = input->grammar;
    Cell cell = {0};
    walk_numbers(input, k, &cell);
    Range range =
        cell_range(input, grammar->facts.list, cell, grammar->variables[cell.variable].stated);
    *low = wide_clamp(range.low);
    *high = wide_clamp(range.high);
    return input->columns[cell.variable].values[cell.pass];
}

int input_number_variable(const Input *input, size_t k) {
    Cell cell = {0};
    walk_numbers(input, k, &cell);
    return cell.variable;
}

const Input *input_with_number(Arena *arena, const Region *region, const Input *input, size_t k,
                               int64_t value) {
    Cell cell = {.variable = NONE};
    walk_numbers(input, k, &cell);
    if (cell.variable == NONE) {
        return NULL;
    }
    SCOPED_ARENA Arena scratch = {0};
    InputEdit edit = edit_new(&scratch, edit_rules(region), input);
    edit.exact = true;
    edit_column(&edit, cell.variable)->values[cell.pass] = value;
    const Input *changed = edit_build(&edit, arena);
    return changed && !region_broken_fact(region, NULL, changed) ? changed : NULL;
}
