#include "grammar/validate/check.h"

#include "generators/numbers.h"
#include "grammar/model/expr.h"

size_t check_member_index(const Fact *fact, Wide value) {
    return numbers_rank(fact->members, fact->member_count, value);
}

bool check_here(Cursor *cursor, const Fact *fact) {
    if (!cursor_passes(cursor, fact->guard)) {
        return true;
    }
    cursor->undefined = false;
    Wide left = cursor_evaluate(cursor, fact->left);
    if (fact->kind == FACT_MEMBER) {
        size_t index = check_member_index(fact, left);
        return index < fact->member_count && fact->members[index] == left;
    }
    Wide right = cursor_evaluate(cursor, fact->right);
    return cursor->undefined ||
           relation_is_sure(fact->relation, range_point(left), range_point(right));
}

// Holds every value that the expression takes, judging by each column's extremes.
static Range hull(const Input *input, const Expr *expr) {
    if (expr->kind == EXPR_NUMBER) {
        return range_point(expr->value);
    }
    if (expr->kind == EXPR_VARIABLE) {
        const Column *column = &input->columns[expr->variable];
        return column->low <= column->high ? (Range){column->low, column->high} : RANGE_ALL;
    }
    if (expr->kind < EXPR_ADD || expr_is_aggregate(expr)) {
        return RANGE_ALL;
    }
    return expr_apply_to_ranges(expr->kind, hull(input, expr->left),
                                expr->right ? hull(input, expr->right) : RANGE_ALL);
}

static bool check_each_pass(Cursor *cursor, const Fact *fact, Breach *breach) {
    const Input *input = cursor->input;
    if (fact->kind == FACT_COMPARE &&
        relation_is_sure(fact->relation, hull(input, fact->left), hull(input, fact->right))) {
        return true;
    }
    for (size_t index = 0; index < input_group_count(input, fact->scope); index++) {
        Group group = cursor_enter(cursor, fact->scope, index);
        for (size_t pass = group.start; pass < group.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (!check_here(cursor, fact)) {
                breach->pass = pass;
                return false;
            }
        }
    }
    return true;
}

bool check_letters(Cursor *cursor, const Fact *fact, size_t *offset) {
    Slice text = column_text(&cursor->input->columns[fact->subjects[0]], cursor->pass[fact->scope]);
    Range places = {0, (Wide)text.size - 1};
    if (fact->left) {
        places = range_meet(places, range_point(cursor_evaluate(cursor, fact->left) - 1));
    }
    size_t end = range_is_empty(places) ? 0 : (size_t)places.high + 1;
    size_t at = end ? (size_t)places.low : 0;
    while (at < end && fact->letters->has[(unsigned char)text.data[at]]) {
        at++;
    }
    *offset = at;
    return at == end;
}

bool check_apart(Arena *arena, const Cursor *cursor, const Fact *fact, Taken *taken) {
    const Input *input = cursor->input;
    const Variable *other = &input->grammar->variables[fact->subjects[1]];
    if (!taken->values) {
        *taken =
            (Taken){arena_alloc_raw(arena, input->extents[other->scope].passes, sizeof(int64_t)), 0,
                    SIZE_MAX};
    }
    if (taken->pass != cursor->pass[fact->holder]) {
        Cursor walker;
        cursor_start(&walker, input);
        *taken = (Taken){taken->values, 0, cursor->pass[fact->holder]};
        Group group = input_passes_within(input, other->scope, fact->holder, taken->pass);
        for (size_t pass = group.start; pass < group.end; pass++) {
            cursor_seek(&walker, other->scope, pass);
            taken->values[taken->count] = cursor_value(&walker, fact->subjects[1]);
            taken->count += cursor_passes(&walker, other->guard);
        }
        numbers_sort(taken->values, taken->count);
    }
    int64_t value = cursor_value(cursor, fact->subjects[0]);
    size_t rank = numbers_rank(taken->values, taken->count, value);
    return rank == taken->count || taken->values[rank] != value;
}

static bool is_in_order(const Column *column, const Fact *fact, size_t earlier, size_t later) {
    int order = fact->descending ? column_compare(column, later, earlier)
                                 : column_compare(column, earlier, later);
    return order < 0 || (order == 0 && fact->relation == LESS_OR_EQUAL);
}

// What is kept from one group to the next.
typedef struct {
    Arena arena;
    RowSet seen;
    Taken taken;
} Memory;

static bool check_group(Cursor *cursor, const Fact *fact, Group group, Memory *memory,
                        Breach *breach) {
    const Column *column = &cursor->input->columns[fact->subjects[0]];
    size_t previous = SIZE_MAX;
    if (fact->kind == FACT_DISTINCT) {
        row_set_clear(&memory->arena, &memory->seen, group.end - group.start);
    }
    for (size_t pass = group.start; pass < group.end; pass++) {
        cursor->pass[fact->scope] = breach->pass = pass;
        if (!cursor_passes(cursor, fact->guard)) {
            continue;
        }
        if (fact->kind == FACT_LETTERS && !check_letters(cursor, fact, &breach->letter)) {
            return false;
        }
        if ((fact->kind == FACT_DISTINCT && !row_set_add(&memory->seen, pass)) ||
            (fact->kind == FACT_APART &&
             !check_apart(&memory->arena, cursor, fact, &memory->taken))) {
            breach->reason = "came before";
            return false;
        }
        if (fact->kind == FACT_ORDER && previous != SIZE_MAX &&
            !is_in_order(column, fact, previous, pass)) {
            breach->reason = "is out of order";
            return false;
        }
        previous = pass;
    }
    return true;
}

bool check_fact(const Input *input, const Fact *fact, Breach *breach) {
    Cursor cursor;
    cursor_start(&cursor, input);
    *breach = (Breach){.fact = fact, .scope = fact->scope};
    if (fact->kind == FACT_COMPARE || fact->kind == FACT_MEMBER) {
        return check_each_pass(&cursor, fact, breach);
    }
    Memory memory = {.seen = {.input = input, .fact = fact}};
    bool holds = true;
    for (size_t index = 0; holds && index < input_group_count(input, fact->scope); index++) {
        Group group = cursor_enter(&cursor, fact->scope, index);
        holds = fact_is_structure(fact)
                    ? check_structure(&memory.arena, &cursor, fact, group, breach)
                    : check_group(&cursor, fact, group, &memory, breach);
    }
    arena_free(&memory.arena);
    return holds;
}

// A structure comes after the bounds that it implies, so it is checked only if they hold.
bool check_facts(const Input *input, FactList facts, Breach *breach) {
    for (size_t i = 0; i < facts.count; i++) {
        if (!check_fact(input, facts.items[i], breach)) {
            return false;
        }
    }
    return true;
}

bool input_meets(const Input *input, const Facts *facts) {
    Breach breach;
    return !facts || check_facts(input, facts->list, &breach);
}
