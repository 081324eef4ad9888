#include "grammar/model/columns.h"

#include "base/pages.h"
#include "grammar/model/expr.h"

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

void cursor_start(Cursor *cursor, const Input *input) {
    cursor->input = input;
    cursor->undefined = false;
    cursor->remembered_count = 0;
    memset(cursor->pass, 0, (size_t)input->grammar->scope_count * sizeof *cursor->pass);
}

// The group that holds a pass, which is usually the one last used or the next.
static size_t group_holding(const size_t *starts, size_t count, size_t last, size_t pass) {
    for (size_t group = last; group < count && group < last + 2; group++) {
        if (starts[group] <= pass && pass < starts[group + 1]) {
            return group;
        }
    }
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        low += starts[low + half] <= pass ? half : 0;
        count -= half;
    }
    return low;
}

void cursor_seek(Cursor *cursor, int scope, size_t pass) {
    const Input *input = cursor->input;
    cursor->pass[scope] = pass;
    for (int parent = input->grammar->scopes[scope].parent; parent > ROOT;
         parent = input->grammar->scopes[scope].parent) {
        pass = group_holding(input->extents[scope].starts, input->extents[parent].passes,
                             cursor->pass[parent], pass);
        cursor->pass[parent] = pass;
        scope = parent;
    }
}

Group cursor_enter(Cursor *cursor, int scope, size_t index) {
    if (scope != ROOT) {
        cursor_seek(cursor, cursor->input->grammar->scopes[scope].parent, index);
    }
    return input_group(cursor->input, scope, index);
}

bool cursor_passes(const Cursor *cursor, Guard guard) {
    return !guard.branches || guard_allows(guard, &cursor->input->grammar->variables[guard.tag],
                                           cursor_value(cursor, guard.tag));
}

static Group present_group(const Cursor *cursor, int scope) {
    return input_group(cursor->input, scope,
                       cursor->pass[cursor->input->grammar->scopes[scope].parent]);
}

static Wide evaluate_element(Cursor *cursor, const Expr *expr) {
    const Grammar *grammar = cursor->input->grammar;
    const Variable *variable = &grammar->variables[expr->variable];
    Group group = present_group(cursor, variable->scope);
    Wide index =
        wide_add(cursor_evaluate(cursor, expr->left), -grammar->scopes[variable->scope].first);
    if (index < 0 || index >= (Wide)(group.end - group.start)) {
        cursor->undefined = true;
        return 0;
    }
    size_t kept = cursor->pass[variable->scope];
    cursor->pass[variable->scope] = group.start + (size_t)index;
    cursor->undefined |= !cursor_passes(cursor, variable->guard);
    int64_t value = cursor_value(cursor, expr->variable);
    cursor->pass[variable->scope] = kept;
    return value;
}

static Wide count_letters(const Cursor *cursor, const Expr *expr) {
    const Variable *variable = &cursor->input->grammar->variables[expr->variable];
    Slice text =
        column_text(&cursor->input->columns[expr->variable], cursor->pass[variable->scope]);
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += expr->letters->has[(unsigned char)text.data[i]];
    }
    return (Wide)count;
}

static Remembered gather(Cursor *cursor, const Expr *expr) {
    const Expr *each =
        expr->left ? expr->left : cursor->input->grammar->variables[expr->variable].expr;
    ExprKind kind = expr->kind == EXPR_COUNT ? EXPR_SUM : expr->kind;
    Remembered result = {expr->key, cursor->pass[expr->scope], 0, kind != EXPR_SUM};
    if (expr->over == NONE) {
        result.value = count_letters(cursor, expr);
        return result;
    }
    Group group = present_group(cursor, expr->over);
    size_t kept = cursor->pass[expr->over];
    for (size_t pass = group.start; pass < group.end; pass++) {
        cursor->pass[expr->over] = pass;
        cursor->undefined = false;
        if (!cursor_passes(cursor, each->guard)) {
            continue;
        }
        Wide value = expr->left ? cursor_evaluate(cursor, each) : count_letters(cursor, expr);
        if (!cursor->undefined) {
            result.value = result.undefined ? value : expr_apply(kind, result.value, value);
            result.undefined = false;
        }
    }
    cursor->pass[expr->over] = kept;
    return result;
}

static Wide evaluate_aggregate(Cursor *cursor, const Expr *expr) {
    size_t slot = 0;
    while (slot < cursor->remembered_count && cursor->remembered[slot].key != expr->key) {
        slot++;
    }
    if (slot == cursor->remembered_count ||
        cursor->remembered[slot].pass != cursor->pass[expr->scope]) {
        if (slot == cursor->remembered_count) {
            slot =
                slot < AGGREGATE_LIMIT ? cursor->remembered_count++ : expr->key % AGGREGATE_LIMIT;
            cursor->remembered[slot] = (Remembered){.key = expr->key, .pass = SIZE_MAX};
        }
        bool undefined = cursor->undefined;
        Remembered result = gather(cursor, expr);
        cursor->remembered[slot] = result;
        cursor->undefined = undefined;
    }
    cursor->undefined |= cursor->remembered[slot].undefined;
    return cursor->remembered[slot].value;
}

Wide cursor_evaluate(Cursor *cursor, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        return expr->value;
    case EXPR_VARIABLE:
        return cursor->input->columns[expr->variable].values[cursor->pass[expr->scope]];
    case EXPR_POSITION:
        return cursor->input->grammar->scopes[expr->over].first +
               (Wide)(cursor->pass[expr->over] - present_group(cursor, expr->over).start);
    case EXPR_ELEMENT:
        return evaluate_element(cursor, expr);
    default:
        break;
    }
    if (expr_is_aggregate(expr)) {
        return evaluate_aggregate(cursor, expr);
    }
    Wide left = cursor_evaluate(cursor, expr->left);
    return expr_apply(expr->kind, left, expr->right ? cursor_evaluate(cursor, expr->right) : 0);
}

Wide cursor_count(Cursor *cursor, int scope) {
    const Scope *declared = &cursor->input->grammar->scopes[scope];
    return cursor_passes(cursor, declared->guard) ? cursor_evaluate(cursor, declared->count) : 0;
}

int column_compare(const Column *column, size_t a, size_t b) {
    int64_t first = column->values[a];
    int64_t second = column->values[b];
    int order =
        column->texts ? memcmp(column->texts[a], column->texts[b], (size_t)MIN(first, second)) : 0;
    return order ? order : (first > second) - (first < second);
}

void row_set_clear(Arena *arena, RowSet *set, size_t most) {
    size_t size = 4;
    while (size < 2 * most) {
        size *= 2;
    }
    if (size > set->capacity) {
        set->slots = pages_alloc(arena, size, sizeof *set->slots);
        set->capacity = size;
    }
    set->mask = size - 1;
    memset(set->slots, 0, size * sizeof *set->slots);
}

static bool rows_equal(const RowSet *set, size_t a, size_t b) {
    for (size_t i = 0; i < set->fact->subject_count; i++) {
        if (column_compare(&set->input->columns[set->fact->subjects[i]], a, b)) {
            return false;
        }
    }
    return true;
}

bool row_set_add(RowSet *set, size_t pass) {
    uint64_t hash = 0;
    for (size_t i = 0; i < set->fact->subject_count; i++) {
        const Column *column = &set->input->columns[set->fact->subjects[i]];
        hash = random_mix(hash + (column->texts ? digest_of(column_text(column, pass)).low
                                                : (uint64_t)column->values[pass]));
    }
    size_t at = hash & set->mask;
    for (; set->slots[at]; at = (at + 1) & set->mask) {
        if (rows_equal(set, set->slots[at] - 1, pass)) {
            return false;
        }
    }
    set->slots[at] = (uint32_t)pass + 1;
    return true;
}
