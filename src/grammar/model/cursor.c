#include "grammar/model/cursor.h"

#include "grammar/model/expr.h"

#include <string.h>

void cursor_start(Cursor *cursor, const Input *input) {
    cursor->input = input;
    cursor->undefined = false;
    cursor->cache_count = 0;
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

// Computes a sum, a minimum, a maximum or a count over the current group.
static CachedAggregate gather(Cursor *cursor, const Expr *expr) {
    const Expr *each =
        expr->left ? expr->left : cursor->input->grammar->variables[expr->variable].expr;
    ExprKind kind = expr->kind == EXPR_COUNT ? EXPR_SUM : expr->kind;
    CachedAggregate result = {expr->key, cursor->pass[expr->scope], 0, kind != EXPR_SUM};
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
    while (slot < cursor->cache_count && cursor->cache[slot].key != expr->key) {
        slot++;
    }
    if (slot == cursor->cache_count || cursor->cache[slot].pass != cursor->pass[expr->scope]) {
        if (slot == cursor->cache_count) {
            if (slot < AGGREGATE_LIMIT) {
                cursor->cache_count++;
            } else {
                slot = expr->key % AGGREGATE_LIMIT; // the cache is full, so an entry is replaced
            }
            cursor->cache[slot] = (CachedAggregate){.key = expr->key, .pass = SIZE_MAX};
        }
        bool undefined = cursor->undefined;
        CachedAggregate result = gather(cursor, expr);
        cursor->cache[slot] = result;
        cursor->undefined = undefined;
    }
    cursor->undefined |= cursor->cache[slot].undefined;
    return cursor->cache[slot].value;
}

Wide cursor_compute(Cursor *cursor, const Expr *expr) {
    switch (expr_form(expr)) {
    case FORM_NUMBER:
        return expr->value;
    case FORM_VARIABLE:
        return cursor->input->columns[expr->variable].values[cursor->pass[expr->scope]];
    case FORM_POSITION:
        return cursor->input->grammar->scopes[expr->over].first +
               (Wide)(cursor->pass[expr->over] - present_group(cursor, expr->over).start);
    case FORM_ELEMENT:
        return evaluate_element(cursor, expr);
    case FORM_AGGREGATE:
        return evaluate_aggregate(cursor, expr);
    case FORM_OPERATION:
        break;
    }
    Wide left = cursor_evaluate(cursor, expr->left);
    return expr_apply(expr->kind, left, expr->right ? cursor_evaluate(cursor, expr->right) : 0);
}

Wide cursor_count(Cursor *cursor, int scope) {
    const Scope *declared = &cursor->input->grammar->scopes[scope];
    return cursor_passes(cursor, declared->guard) ? cursor_evaluate(cursor, declared->count) : 0;
}
