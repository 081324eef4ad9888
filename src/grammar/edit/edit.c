#include "grammar/edit/edit.h"

#include "generators/numbers.h"
#include "grammar/validate/check.h"

#include <string.h>

enum { REPAIR_ROUNDS = 4 };

// The new input, and for each of its passes the one in the draft that it comes from.
typedef struct {
    Draft *draft;
    Arena *arena;
    Input *input;
    Cursor cursor;
    size_t *origins[SCOPE_LIMIT];
} Build;

static void *copy_of(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc_raw(arena, count, size);
    return count && size ? memcpy(copy, items, count * size) : copy;
}

Draft draft_new(Arena *arena, const Rules *rules, const Input *source) {
    Draft draft = {.arena = arena, .rules = rules, .input = *source};
    draft.input.columns =
        copy_of(arena, source->columns, (size_t)rules->grammar->variable_count, sizeof(Column));
    draft.input.extents =
        copy_of(arena, source->extents, (size_t)rules->grammar->scope_count, sizeof(Extent));
    return draft;
}

Column *draft_column(Draft *draft, int variable) {
    Column *column = &draft->input.columns[variable];
    if (!set_has(draft->copied, variable)) {
        size_t passes =
            draft->input.extents[draft->rules->grammar->variables[variable].scope].passes;
        column->values = copy_of(draft->arena, column->values, passes, sizeof *column->values);
        column->texts = column->texts
                            ? copy_of(draft->arena, column->texts, passes, sizeof *column->texts)
                            : NULL;
        draft->copied |= SET_OF(variable);
    }
    return column;
}

char *draft_text(Draft *draft, int variable, size_t pass) {
    Column *column = draft_column(draft, variable);
    char *text = arena_copy(draft->arena, column_text(column, pass));
    column->texts[pass] = text;
    return text;
}

void draft_mark(Draft *draft, int scope, size_t pass) {
    if (!draft->dropped[scope]) {
        draft->dropped[scope] = ARENA_NEW(draft->arena, bool, draft->input.extents[scope].passes);
    }
    draft->dropped[scope][pass] = true;
}

Group draft_passes(const Draft *draft, int scope) {
    return scope_encloses(draft->rules->grammar, draft->scope, scope)
               ? input_passes_within(&draft->input, scope, draft->scope, draft->pass)
               : (Group){0};
}

void draft_compress(Draft *draft, int variable, int64_t *values, size_t count, int64_t base) {
    Arena *arena = draft->arena;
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
        Range above = {value, draft->rules->ranges[variable].high};
        constraints_first_value(&draft->rules->roles[variable], above, ASCENDING, &value);
        lowest[i] = wide_clamp(value);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = lowest[numbers_rank(sorted, different, values[i])];
    }
}

// Lowers a size that a comparison no longer allows, as `M <= N` once N has shrunk.
static void repair_size(Draft *draft, const Fact *fact, const Expr *size, const Expr *bound) {
    if (size->kind != EXPR_VARIABLE ||
        !(size->direct & draft->rules->sizes & ~draft->rules->structured) ||
        !(bound->direct & draft->copied) || bound->variables != bound->direct) {
        return;
    }
    Cursor cursor;
    cursor_start(&cursor, &draft->input);
    for (size_t pass = 0; pass < draft->input.extents[fact->scope].passes; pass++) {
        cursor_seek(&cursor, fact->scope, pass);
        Wide most = cursor_evaluate(&cursor, bound) - (fact->relation == LESS);
        if (most >= 0 && cursor_value(&cursor, size->variable) > most &&
            cursor_passes(&cursor, fact->guard)) {
            draft_column(draft, size->variable)->values[cursor.pass[size->scope]] = (int64_t)most;
        }
    }
}

static void repair_sizes(Draft *draft) {
    FactList facts = draft->rules->live;
    for (size_t i = 0; i < 2 * facts.count; i++) {
        const Fact *fact = facts.items[i % facts.count];
        if (relation_bounds(fact->relation)) {
            repair_size(draft, fact, fact->left, fact->right);
        }
        if (fact->relation == EQUAL) {
            repair_size(draft, fact, fact->right, fact->left);
        }
    }
}

static void swap_origins(const Draft *draft, int scope, size_t *origins, size_t count) {
    const Scope *declared = &draft->rules->grammar->scopes[scope];
    Group within = draft_passes(draft, scope);
    int64_t skipped = MAX(declared->first - 1, 0);
    int64_t a = draft->cut.swapped[0] - skipped;
    int64_t b = draft->cut.swapped[1] - skipped;
    if (a != b && declared->count->direct & draft->counts &&
        (declared->count->kind == EXPR_VARIABLE || declared->first != 1) && MIN(a, b) >= 0 &&
        (size_t)MAX(a, b) < count && origins[0] >= within.start && origins[0] < within.end) {
        size_t kept = origins[a];
        origins[a] = origins[b];
        origins[b] = kept;
    }
}

// Keeps `wanted` of a group's passes: the unmarked ones, less any surplus at the cut.
static bool choose_passes(const Draft *draft, int scope, Group group, Wide wanted,
                          size_t *origins) {
    const bool *dropped = draft->dropped[scope];
    size_t count = 0;
    for (size_t pass = group.start; pass < group.end; pass++) {
        origins[count] = pass;
        count += !dropped || !dropped[pass];
    }
    if (wanted < 0 || wanted > (Wide)count) {
        return false;
    }
    const Scope *declared = &draft->rules->grammar->scopes[scope];
    size_t kept = (size_t)wanted;
    Wide cut = declared->count->variables & draft->counts
                   ? draft->cut.start - MAX(declared->first - 1, 0)
                   : wanted;
    size_t start = (size_t)range_nearest((Range){0, wanted}, cut);
    memmove(origins + start, origins + start + (count - kept), (kept - start) * sizeof *origins);
    swap_origins(draft, scope, origins, kept);
    return true;
}

static bool build_scope(Build *build, int scope) {
    if (build->origins[scope]) {
        return true;
    }
    const Input *old = &build->draft->input;
    int parent = old->grammar->scopes[scope].parent;
    if (!build_scope(build, parent)) {
        return false;
    }
    Extent *extent = &build->input->extents[scope];
    size_t groups = input_group_count(build->input, scope);
    extent->starts = ARENA_NEW(build->arena, size_t, groups + 1);
    build->origins[scope] =
        arena_alloc_raw(build->draft->arena, old->extents[scope].passes + 1, sizeof(size_t));
    for (size_t index = 0; index < groups; index++) {
        cursor_seek(&build->cursor, parent, index);
        Wide count = cursor_count(&build->cursor, scope);
        Group group = input_group(old, scope, build->origins[parent][index]);
        if (!choose_passes(build->draft, scope, group, count,
                           build->origins[scope] + extent->passes)) {
            return false;
        }
        extent->starts[index + 1] = extent->passes += (size_t)count;
    }
    return true;
}

static void build_column(Build *build, int index) {
    const Variable *variable = &build->input->grammar->variables[index];
    const Column *old = &build->draft->input.columns[index];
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

// Moves a variable that is one side of a broken comparison to the other side's value. Values that
// must differ close ranks instead.
static bool repair_values(Build *build, const Fact *fact) {
    const Rules *rules = build->draft->rules;
    bool left = is_movable(rules, fact->left);
    const Expr *side = left ? fact->left : fact->right;
    Breach breach;
    if (!is_movable(rules, side) || check_fact(build->input, fact, &breach)) {
        return false;
    }
    Cursor *cursor = &build->cursor;
    cursor_start(cursor, build->input);
    int64_t *values = build->input->columns[side->variable].values;
    const Fact *distinct = constraints_distinct(&rules->roles[side->variable]);
    size_t compressed = 0;
    for (size_t pass = breach.pass; pass < build->input->extents[fact->scope].passes; pass++) {
        cursor_seek(cursor, fact->scope, pass);
        if (check_here(cursor, fact)) {
            continue;
        }
        if (!distinct || distinct->subject_count > 1 || !left) {
            Wide other = cursor_evaluate(cursor, left ? fact->right : fact->left);
            values[cursor->pass[side->scope]] =
                wide_clamp(other + (fact->relation == LESS ? (left ? -1 : 1) : 0));
        } else if (cursor->pass[side->scope] >= compressed) {
            Group group = input_group(build->input, side->scope,
                                      cursor->pass[rules->grammar->scopes[side->scope].parent]);
            draft_compress(build->draft, side->variable, values + group.start,
                           group.end - group.start, wide_clamp(rules->ranges[side->variable].low));
            compressed = group.end;
        }
    }
    input_finish(build->input);
    return true;
}

Input *draft_build(Draft *draft, Arena *arena) {
    const Grammar *grammar = draft->rules->grammar;
    size_t root = 0;
    Build build = {
        .draft = draft, .arena = arena, .input = input_new(arena, grammar), .origins = {&root}};
    cursor_start(&build.cursor, build.input);
    repair_sizes(draft);
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        if (!build_scope(&build, grammar->variables[variable].scope)) {
            return NULL;
        }
        build_column(&build, variable);
    }
    input_finish(build.input);
    FactList facts = draft->rules->all;
    bool moved = true;
    for (int round = 0; moved && round < REPAIR_ROUNDS; round++) {
        moved = false;
        for (size_t i = facts.count; i-- > 0;) {
            const Fact *fact = facts.items[i];
            moved |= relation_bounds(fact->relation) && repair_values(&build, fact);
        }
    }
    return build.input;
}
