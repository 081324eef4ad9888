#include "grammar/edit/edit.h"

#include "generators/numbers.h"
#include "grammar/validate/check.h"

#include <string.h>

// A group that grows may have this many times its passes.
enum { REPAIR_ROUNDS = 4, GROWTH_LIMIT = 4 };

// The new input, and for each of its passes the one in the edit that it comes from.
typedef struct {
    InputEdit *edit;
    Arena *arena;
    Input *input;
    Cursor cursor;
    size_t *origins[SCOPE_LIMIT];
} Rebuild;

static void *copy_of(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc_raw(arena, count, size);
    return count && size ? memcpy(copy, items, count * size) : copy;
}

InputEdit edit_new(Arena *arena, const Rules *rules, const Input *source) {
    InputEdit edit = {.arena = arena, .rules = rules, .input = *source};
    edit.input.columns =
        copy_of(arena, source->columns, (size_t)rules->grammar->variable_count, sizeof(Column));
    edit.input.extents =
        copy_of(arena, source->extents, (size_t)rules->grammar->scope_count, sizeof(Extent));
    return edit;
}

Column *edit_column(InputEdit *edit, int variable) {
    Column *column = &edit->input.columns[variable];
    if (!set_has(edit->copied, variable)) {
        size_t passes = edit->input.extents[edit->rules->grammar->variables[variable].scope].passes;
        column->values = copy_of(edit->arena, column->values, passes, sizeof *column->values);
        column->texts = column->texts
                            ? copy_of(edit->arena, column->texts, passes, sizeof *column->texts)
                            : NULL;
        edit->copied |= SET_OF(variable);
    }
    return column;
}

char *edit_text(InputEdit *edit, int variable, size_t pass) {
    Column *column = edit_column(edit, variable);
    char *text = arena_copy(edit->arena, column_text(column, pass));
    column->texts[pass] = text;
    return text;
}

void edit_mark(InputEdit *edit, int scope, size_t pass) {
    if (!edit->dropped[scope]) {
        edit->dropped[scope] = ARENA_NEW(edit->arena, bool, edit->input.extents[scope].passes);
    }
    edit->dropped[scope][pass] = true;
}

Group edit_passes(const InputEdit *edit, int scope) {
    return scope_encloses(edit->rules->grammar, edit->scope, scope)
               ? input_passes_within(&edit->input, scope, edit->scope, edit->pass)
               : (Group){0};
}

void edit_compress(InputEdit *edit, int variable, int64_t *values, size_t count, int64_t base) {
    Arena *arena = edit->arena;
    int64_t *sorted = copy_of(arena, values, count, sizeof *values);
    numbers_sort(sorted, count);
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sorted[i] != sorted[different - 1]) {
            sorted[different++] = sorted[i];
        }
    }
    int64_t *lowest = arena_alloc_raw(arena, different, sizeof *lowest);
    Wide value = base;
    for (size_t i = 0; i < different; i++, value++) {
        Range above = {value, edit->rules->ranges[variable].high};
        constraints_first_value(&edit->rules->constraints[variable], above, ASCENDING, &value);
        lowest[i] = wide_clamp(value);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = lowest[numbers_rank(sorted, different, values[i])];
    }
}

// Lowers a size that a comparison no longer allows, as `M <= N` once N has shrunk.
static void repair_size(InputEdit *edit, const Fact *fact, const Expr *size, const Expr *bound) {
    if (size->kind != EXPR_VARIABLE ||
        !(size->direct & edit->rules->sizes & ~edit->rules->structured) ||
        !(bound->direct & edit->copied) || bound->variables != bound->direct) {
        return;
    }
    Cursor cursor;
    cursor_start(&cursor, &edit->input);
    for (size_t pass = 0; pass < edit->input.extents[fact->scope].passes; pass++) {
        cursor_seek(&cursor, fact->scope, pass);
        Wide most = cursor_evaluate(&cursor, bound) - (fact->relation == LESS);
        if (most >= 0 && cursor_value(&cursor, size->variable) > most &&
            cursor_passes(&cursor, fact->guard)) {
            edit_column(edit, size->variable)->values[cursor.pass[size->scope]] = (int64_t)most;
        }
    }
}

static void repair_sizes(InputEdit *edit) {
    FactList facts = edit->rules->live;
    for (size_t i = 0; i < 2 * facts.count; i++) {
        const Fact *fact = facts.items[i % facts.count];
        if (relation_bounds(fact->relation)) {
            repair_size(edit, fact, fact->left, fact->right);
        }
        if (fact->relation == EQUAL) {
            repair_size(edit, fact, fact->right, fact->left);
        }
    }
}

// When two vertices swap their numbers, so do the rows that belong to them, such as their weights.
static void swap_origins(const InputEdit *edit, int scope, size_t *origins, size_t count) {
    const Scope *declared = &edit->rules->grammar->scopes[scope];
    Group within = edit_passes(edit, scope);
    int64_t skipped = MAX(declared->first - 1, 0);
    int64_t a = edit->cut.swapped[0] - skipped;
    int64_t b = edit->cut.swapped[1] - skipped;
    if (a != b && declared->count->direct & edit->counts &&
        (declared->count->kind == EXPR_VARIABLE || declared->first != 1) && MIN(a, b) >= 0 &&
        (size_t)MAX(a, b) < count && origins[0] >= within.start && origins[0] < within.end) {
        size_t kept = origins[a];
        origins[a] = origins[b];
        origins[b] = kept;
    }
}

// Keeps `wanted` passes of a group. Marked passes go first, and any more are taken at the cut.
static bool choose_passes(const InputEdit *edit, int scope, Group group, Wide wanted,
                          size_t *origins) {
    const bool *dropped = edit->dropped[scope];
    size_t count = 0;
    for (size_t pass = group.start; pass < group.end; pass++) {
        origins[count] = pass;
        count += !dropped || !dropped[pass];
    }
    if (wanted < 0 || wanted > (Wide)count) {
        return false;
    }
    const Scope *declared = &edit->rules->grammar->scopes[scope];
    size_t kept = (size_t)wanted;
    Wide cut = declared->count->variables & edit->counts
                   ? edit->cut.start - MAX(declared->first - 1, 0)
                   : wanted;
    size_t start = (size_t)range_nearest((Range){0, wanted}, cut);
    memmove(origins + start, origins + start + (count - kept), (kept - start) * sizeof *origins);
    swap_origins(edit, scope, origins, kept);
    return true;
}

// Fills a group up to `wanted` passes with copies of the one at the cut.
static void repeat_pass(InputEdit *edit, int scope, Group group, Group wanted, size_t *origins) {
    size_t count = group.end - group.start;
    size_t extra = wanted.end - wanted.start - count;
    size_t repeated = MIN((size_t)edit->cut.start, count - 1);
    for (size_t i = 0; i < count + extra; i++) {
        origins[wanted.start + i] =
            group.start + (i > repeated + extra ? i - extra : MIN(i, repeated));
    }
    edit->added[scope] = wanted.start + repeated + extra;
}

// How many passes the new input may have in a scope.
static size_t most_passes(const Rebuild *build, int scope) {
    const Input *old = &build->edit->input;
    if (!build->edit->grows) {
        return old->extents[scope].passes;
    }
    const size_t *parents = build->origins[old->grammar->scopes[scope].parent];
    size_t passes = 0;
    for (size_t index = 0; index < input_group_count(build->input, scope); index++) {
        Group group = input_group(old, scope, parents[index]);
        passes += GROWTH_LIMIT * (group.end - group.start);
    }
    return passes;
}

static bool build_scope(Rebuild *build, int scope) {
    if (build->origins[scope]) {
        return true;
    }
    const Input *old = &build->edit->input;
    int parent = old->grammar->scopes[scope].parent;
    if (!build_scope(build, parent)) {
        return false;
    }
    Extent *extent = &build->input->extents[scope];
    size_t groups = input_group_count(build->input, scope);
    extent->starts = ARENA_NEW(build->arena, size_t, groups + 1);
    build->origins[scope] =
        arena_alloc_raw(build->edit->arena, most_passes(build, scope) + 1, sizeof(size_t));
    for (size_t index = 0; index < groups; index++) {
        cursor_seek(&build->cursor, parent, index);
        Wide count = cursor_count(&build->cursor, scope);
        Group group = input_group(old, scope, build->origins[parent][index]);
        Wide present = (Wide)(group.end - group.start);
        if (build->edit->grows && count > present && count <= GROWTH_LIMIT * present) {
            Group wanted = {extent->passes, extent->passes + (size_t)count};
            repeat_pass(build->edit, scope, group, wanted, build->origins[scope]);
        } else if (!choose_passes(build->edit, scope, group, count,
                                  build->origins[scope] + extent->passes)) {
            return false;
        }
        extent->passes += (size_t)count;
        extent->starts[index + 1] = extent->passes;
    }
    return true;
}

static void build_column(Rebuild *build, int index) {
    const Variable *variable = &build->input->grammar->variables[index];
    const Column *old = &build->edit->input.columns[index];
    const size_t *origins = build->origins[variable->scope];
    Column *column = input_add_column(build->arena, build->input, index);
    for (size_t pass = 0; pass < build->input->extents[variable->scope].passes; pass++) {
        column->values[pass] = old->values[origins[pass]];
        if (variable->guard.branches) {
            cursor_seek(&build->cursor, variable->scope, pass);
            column->values[pass] =
                cursor_passes(&build->cursor, variable->guard) ? column->values[pass] : 0;
        }
        if (column->texts) {
            column->texts[pass] =
                copy_of(build->arena, old->texts[origins[pass]], (size_t)column->values[pass], 1);
        }
    }
}

static bool is_movable(const Rules *rules, const Expr *side) {
    return side->kind == EXPR_VARIABLE && !(side->direct & (rules->sizes | rules->structured)) &&
           rules->grammar->variables[side->variable].kind == VARIABLE_NUMBER;
}

// Mends a broken comparison such as `a <= n` by moving the variable to the bound. Values that must
// differ are compressed instead. False if nothing was changed.
static bool repair_values(Rebuild *build, const Fact *fact) {
    const Rules *rules = build->edit->rules;
    bool left = is_movable(rules, fact->left);
    const Expr *side = left ? fact->left : fact->right;
    Violation violation;
    if (!is_movable(rules, side) || check_fact(build->input, fact, &violation)) {
        return false;
    }
    Cursor *cursor = &build->cursor;
    cursor_start(cursor, build->input);
    int64_t *values = build->input->columns[side->variable].values;
    const Fact *distinct = constraints_distinct(&rules->constraints[side->variable]);
    size_t compressed = 0;
    for (size_t pass = violation.pass; pass < build->input->extents[fact->scope].passes; pass++) {
        cursor_seek(cursor, fact->scope, pass);
        if (check_here(cursor, fact)) {
            continue;
        }
        if (!distinct || distinct->subject_count > 1 || !left) {
            Wide other = cursor_evaluate(cursor, left ? fact->right : fact->left);
            int gap = fact->relation == LESS;
            values[cursor->pass[side->scope]] = wide_clamp(left ? other - gap : other + gap);
        } else if (cursor->pass[side->scope] >= compressed) {
            Group group = input_group(build->input, side->scope,
                                      cursor->pass[rules->grammar->scopes[side->scope].parent]);
            edit_compress(build->edit, side->variable, values + group.start,
                          group.end - group.start, wide_clamp(rules->ranges[side->variable].low));
            compressed = group.end;
        }
    }
    input_finish(build->input);
    return true;
}

Input *edit_build(InputEdit *edit, Arena *arena) {
    const Grammar *grammar = edit->rules->grammar;
    size_t root = 0;
    Rebuild build = {
        .edit = edit, .arena = arena, .input = input_new(arena, grammar), .origins = {&root}};
    cursor_start(&build.cursor, build.input);
    if (!edit->exact) {
        repair_sizes(edit);
    }
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        if (!build_scope(&build, grammar->variables[variable].scope)) {
            return NULL;
        }
        build_column(&build, variable);
    }
    // A block of fixed text has no variable that would have built it.
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        if (!build_scope(&build, scope)) {
            return NULL;
        }
    }
    input_finish(build.input);
    FactList facts = edit->rules->all;
    bool moved = !edit->exact;
    for (int round = 0; moved && round < REPAIR_ROUNDS; round++) {
        moved = false;
        for (size_t i = facts.count; i-- > 0;) {
            const Fact *fact = facts.items[i];
            moved |= relation_bounds(fact->relation) && repair_values(&build, fact);
        }
    }
    return build.input;
}
