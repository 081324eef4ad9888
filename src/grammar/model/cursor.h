// A position within an input, at which expressions are evaluated.
#pragma once

#include "grammar/model/columns.h"

// The value of an aggregate in one pass, kept so that it is not added up again for each row.
typedef struct {
    uint64_t key;
    size_t pass;
    Wide value;
    bool undefined;
} CachedAggregate;

// A current pass for a scope, and for each scope around it.
typedef struct {
    const Input *input;
    size_t pass[SCOPE_LIMIT];
    bool undefined; // set on meeting an index out of range, or the minimum of nothing
    size_t cache_count;
    CachedAggregate cache[AGGREGATE_LIMIT];
} Cursor;

void cursor_start(Cursor *cursor, const Input *input);
// Goes to a pass. Fastest in ascending order.
void cursor_seek(Cursor *cursor, int scope, size_t pass);
// Goes to the pass that holds a group of the scope, and returns the group.
Group cursor_enter(Cursor *cursor, int scope, size_t index);
// Whether the tags pick what the guard asks for.
bool cursor_passes(const Cursor *cursor, Guard guard);
// The value of an expression at the cursor. An aggregate is remembered until cursor_start, so its
// values must be final.
Wide cursor_compute(Cursor *cursor, const Expr *expr);
// The count of a scope within the present pass of its parent.
Wide cursor_count(Cursor *cursor, int scope);

static inline int64_t cursor_value(const Cursor *cursor, int variable) {
    const Input *input = cursor->input;
    return input->columns[variable].values[cursor->pass[input->grammar->variables[variable].scope]];
}

// The same as cursor_compute, without a call in the commonest case.
static inline Wide cursor_evaluate(Cursor *cursor, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        return cursor->input->columns[expr->variable].values[cursor->pass[expr->scope]];
    }
    return cursor_compute(cursor, expr);
}
